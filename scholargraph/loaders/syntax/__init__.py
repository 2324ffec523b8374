"""Readers of the syntaxes that formats share. They know nothing of papers."""
