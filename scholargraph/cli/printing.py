"""Results on standard output, as tables, CSV or JSON."""

import csv
import json
import math
import sys
from collections.abc import Sequence
from typing import Any

from scholargraph.cli.messages import say
from scholargraph.cli.shared import Format
from scholargraph.sections import Section
from scholargraph.text import for_spreadsheet, for_terminal


def print_section(section: Section, format: Format = Format.table) -> None:
    """In CSV and JSON only the rows go to standard output; the text goes to standard error."""
    if format == Format.table:
        from scholargraph.cli.tables import print_table

        print_table(section)
        return
    if section.text:
        say(section.text)
    if format == Format.json:
        _print_json(section.rows)
    else:
        _print_csv(section)


def print_sections(sections: Sequence[Section], format: Format = Format.table) -> None:
    """JSON is a list of objects with `title`, `text` and `rows`. CSV has a title line above each table."""
    if format == Format.json:
        _print_json(
            [{"title": section.title, "text": section.text, "rows": section.rows} for section in sections]
        )
        return
    for section in sections:
        if format == Format.csv:
            _print_csv(Section("", columns=[section.title]))
        print_section(section, format)
        print()


def _print_json(rows: list[dict[str, Any]]) -> None:
    text = json.dumps(
        _finite(rows), indent=1, ensure_ascii=sys.stdout.encoding.lower() != "utf-8", default=str
    )
    print(for_terminal(text))


def _finite(value: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(value, dict):
        return {name: _finite(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _print_csv(section: Section) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_csv_cell, section.columns))
    writer.writerows([_csv_cell(row.get(name)) for name in section.columns] for row in section.rows)


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return for_terminal(for_spreadsheet(value)) if isinstance(value, str) else _finite(value)
