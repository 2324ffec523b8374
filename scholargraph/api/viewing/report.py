"""One HTML file that holds everything it needs."""

import os
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from scholargraph import progress
from scholargraph.api.viewing import chapters
from scholargraph.errors import UsageError
from scholargraph.graph.state import State
from scholargraph.views.pages import render

if TYPE_CHECKING:
    from scholargraph.api.graph import Graph

_CHAPTERS = (
    chapters.data,
    chapters.rankings,
    chapters.inspiration,
    chapters.topics,
    chapters.people,
    chapters.mentorship,
    chapters.reliability,
    chapters.methods,
)


def write_report(graph: "Graph", output: str | Path | None = None) -> Path:
    """By default to GRAPH-report.html in the current folder."""
    path = report_path(graph, output)
    graph.require_papers()
    with progress.task("Drawing the report"):
        page = report(graph)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, "utf-8")
    return path


def report_path(graph: "Graph", output: str | Path | None) -> Path:
    path = Path(output or "").expanduser()
    if path.is_dir():
        return path / f"{graph.name}-report.html"
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{path} exists and is not a report, so it was left alone. Name an .html file.")
    return path


def report(graph: "Graph") -> str:
    def page(state: State) -> str:
        return render(
            "report",
            linked=False,
            graph=graph.name,
            date=date.today().isoformat(),
            notices=state.notices(state.runs.values()),
            tiles=chapters.totals(graph),
            chapters=[chapter(graph, state) for chapter in _CHAPTERS],
        )

    # The load's file names would tell a colleague where the sender's home folder is.
    return graph.settled(page).replace(f"{Path.home()}{os.sep}", f"~{os.sep}")
