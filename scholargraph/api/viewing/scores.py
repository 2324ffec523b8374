"""Which scores a page may show."""

from typing import TYPE_CHECKING

from scholargraph.api.registry import ANALYSES
from scholargraph.cypher import query
from scholargraph.errors import GraphError
from scholargraph.graph.schema import NODES
from scholargraph.graph.state import Run, State

if TYPE_CHECKING:
    from scholargraph.api.graph import Graph

_COLOURS = ("own_clock_inspiration", "h_index", "mentorship_sum")
_NOT_SCORES = ("_rank", "_low", "_high")


def finished(state: State, name: str) -> Run | None:
    run = state.runs.get(name)
    return run if run and run.finished else None


def is_computed(state: State, label: str, name: str) -> bool:
    run = state.run_that_wrote(label, name)
    return bool(run and run.finished and run.ranked[f"{label}.{name}"])


def score_names(graph: "Graph", state: State, label: str) -> list[str]:
    """The numbers to rank or colour by: the finished runs', the loaded ones and users' own."""
    declared = NODES[label].computed
    [sample] = graph.store.rows(query("internal/numeric_properties", label=label))
    names = [
        *(
            name
            for name in declared
            if declared[name].type in ("long", "double") and is_computed(state, label, name)
        ),
        *(name for name in state.runs if is_computed(state, label, name)),
        *(
            name
            for name in sample["names"]
            if not state.run_that_wrote(label, name) or is_computed(state, label, name)
        ),
    ]
    return sorted({name for name in names if not name.endswith(_NOT_SCORES)})


def colouring(state: State, asked: str = "") -> str:
    """The author's score that colours a map."""
    if (run := state.run_that_wrote("Author", asked)) and not run.finished:
        raise GraphError(run.unfinished_message)
    usual = (name for name in _COLOURS if is_computed(state, "Author", name))
    return asked or next(usual, "papers")


def why_missing(state: State, name: str) -> str:
    """For an analysis that has no finished run."""
    if name in state.runs:
        return state.runs[name].unfinished_message
    return state.why_skipped(name) or (
        f"Not computed. It needs {ANALYSES[name].needs}: `scholargraph analyse {name}` runs it, or says what "
        "this graph lacks."
    )
