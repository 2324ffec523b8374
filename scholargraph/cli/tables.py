"""A section laid out for reading in a terminal."""

import math
import sys
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from scholargraph.sections import Row, Section
from scholargraph.text import for_terminal

_PIPED_WIDTH = 200
_PROSE_WIDTH = 110


def print_table(section: Section) -> None:
    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH, highlight=False)
    if section.title:
        console.print(Text(for_terminal(section.title), "bold"))
    if section.rows:
        console.print(_table(*_with_ranges(section.columns, section.rows)))
    elif section.columns:
        console.print("No rows.")
    if section.text:
        console.print(Text(for_terminal(section.text)), width=min(console.width, _PROSE_WIDTH))


def _table(columns: list[str], rows: list[Row]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in columns:
        numeric = all(isinstance(row.get(name), int | float | None) for row in rows)
        heading = Text(for_terminal(_heading(name, columns)))
        table.add_column(
            heading, justify="right" if numeric else "left", overflow="fold", max_width=_PROSE_WIDTH
        )
    for row in rows:
        table.add_row(*(Text(for_terminal(cell(row.get(name)))) for name in columns))
    return table


def _with_ranges(columns: list[str], rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Show `x_low` and `x_high` as one column."""
    for stem in [name.removesuffix("_low") for name in columns if name.endswith("_low")]:
        low, high = f"{stem}_low", f"{stem}_high"
        if high in columns:
            columns = [f"{stem}_range" if name == low else name for name in columns if name != high]
            rows = [
                row
                | {
                    f"{stem}_range": None
                    if row.get(low) is None
                    else f"{cell(row[low])}–{cell(row.get(high))}"
                }
                for row in rows
            ]
    return columns, rows


def _heading(name: str, columns: list[str]) -> str:
    """`inspiration_reach` beside `inspiration` is just `reach`. Long names break at their underscores."""
    stem = next(
        (other for other in columns if name.startswith(f"{other}_") and not name.endswith("_id")), None
    )
    short = name.removeprefix(f"{stem}_") if stem and name.removeprefix(f"{stem}_") not in columns else name
    return short.replace("_", "\n") if len(short) > 12 and short.isidentifier() else short


def cell(value: Any) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.1f}" if abs(value) >= 100 else f"{value:.3g}"
    if isinstance(value, list):
        return ("; " if any(isinstance(item, str | dict) for item in value) else " ").join(map(cell, value))
    if isinstance(value, dict):
        caption = value.get("name") or value.get("title")
        return (
            str(caption)
            if caption and "id" in value
            else ", ".join(f"{key}: {cell(item)}" for key, item in value.items())
        )
    return str(value)
