"""Files and services → records → Corpus. No database."""
