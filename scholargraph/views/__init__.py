"""The report, the explorer and exports."""
