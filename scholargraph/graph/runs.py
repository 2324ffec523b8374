"""Keep the `Run` node that says whether an analysis's results are whole."""

import json
import platform
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from scholargraph.cypher import query
from scholargraph.graph.store import Store

_LIBRARIES = ("scholargraph", "numpy", "numba", "pandas", "scipy", "gensim", "lightgbm")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def begin(
    store: Store,
    name: str,
    command: str,
    started: str,
    generation: int,
    uses: Iterable[str],
    writes: Iterable[str],
) -> None:
    """Call before the first write. `writes` must include the previous run's, which this one removes."""
    versions = {library: version(library) for library in _LIBRARIES} | {"python": platform.python_version()}
    _update(
        store,
        name,
        status="unfinished",
        command=command,
        started=started,
        finished=None,
        generation=generation,
        uses=list(uses),
        writes=sorted(writes),
        versions=json.dumps(versions),
        notes=[],
        parameters="{}",
        ranked="{}",
        tables="{}",
    )


def finish(
    store: Store,
    name: str,
    changed: bool,
    ranked: dict[str, int],
    parameters: dict[str, Any],
    notes: list[str],
    tables: dict[str, Any],
) -> None:
    _update(
        store,
        name,
        status="finished",
        finished=now(),
        writes=sorted(ranked),
        notes=notes,
        ranked=json.dumps(ranked),
        parameters=json.dumps(parameters, default=lambda number: number.tolist()),
        tables=json.dumps(tables),
        **({"changed": now()} if changed else {}),
    )


def _update(store: Store, name: str, **properties: Any) -> None:
    store.write(query("internal/update_run"), id=name, properties=properties | {"name": name})
