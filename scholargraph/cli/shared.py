"""Options that several commands take, declared once."""

import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scholargraph.errors import UsageError

if TYPE_CHECKING:
    from scholargraph.api.graph import Graph


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


GraphName = Annotated[
    str | None,
    typer.Option("--graph", "-g", metavar="NAME", envvar="SCHOLARGRAPH_GRAPH", help="Which named graph."),
]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print tables.")]
NameOrId = Annotated[str, typer.Argument(help="A name, words of a title, an id, a DOI or an ORCID.")]
Kind = Annotated[str | None, typer.Option(help="author, paper, venue or topic, where a name fits several.")]
Among = Annotated[
    Path | None, typer.Option(metavar="ROSTER", help="Only those in this file of names or ids.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to share the work with.")
]


def open_graph(name: str | None) -> "Graph":
    _import_driver_alone()
    from scholargraph.api.graph import open as open_named

    return open_named(name)


def _import_driver_alone() -> None:
    """The driver imports these if it can, which takes longer than a whole `top`.

    We send it only plain lists.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import scholargraph.graph.store  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]


def parse_years(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*(\d{4})(?:\s*(?:[-–—:]|\.\.|to)\s*(\d{4}))?\s*", text)):
        raise UsageError(f"{text!r} is not a period. Write it as 1992-1994, or one year as 1992.")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise UsageError(f"The period {text} ends before it starts. Swap the years.")
    return first, last
