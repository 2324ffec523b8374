"""What a file may hold. Each limit is well above real data, and stops a bad file before memory runs out."""

MB = 1 << 20

RECORD_BYTES = 32 * MB
NESTING = 100
BYLINE = 50_000
ARCHIVE_LAYERS = 5
# An archive may unpack to EXPANSION_ALLOWANCE, and beyond that to EXPANSION times its own size.
EXPANSION = 200
EXPANSION_ALLOWANCE = 40 * MB
# Workbooks, and zip archives inside other archives, cannot be streamed.
UNSTREAMED_BYTES = 256 * MB
WORKBOOK_CELLS = 10_000_000

RECORD_TOO_LARGE = f"a record is larger than the limit of {RECORD_BYTES // MB} MB"
WORKBOOK_TOO_LARGE = (
    f"it is larger than the limit of {WORKBOOK_CELLS:,} cells or {UNSTREAMED_BYTES // MB} MB. Save it as CSV"
)
BYLINE_TOO_LONG = f"its byline is longer than the limit of {BYLINE:,} authors"
NESTED_TOO_DEEPLY = f"it is nested deeper than the limit of {NESTING} levels"
