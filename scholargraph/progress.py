"""How library code reports on long work. Silent unless a listener is set, as the commands do."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

Advance = Callable[[float], None]
Listener = Callable[[str, float | None], AbstractContextManager[Advance]]

log = logging.getLogger("scholargraph")
_listeners: list[Listener] = []


def task(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """Mark a stretch of work: `with task("Scoring", total=n) as advance: ...; advance(1)`."""
    return _listeners[-1](description, total) if _listeners else nullcontext(lambda _amount: None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
