"""Corpus → DataFrames. No database, files or printing."""
