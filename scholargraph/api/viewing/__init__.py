"""The report and the explorer. These modules gather plain data, and `views` draws it."""

from scholargraph.api.viewing.report import write_report

__all__ = ["write_report"]
