"""Spread independent pieces of work over this machine's cores or a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from scholargraph.errors import ServerError

Shared = TypeVar("Shared")
Piece = TypeVar("Piece")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(
    work: Callable[[Shared, Piece], Result],
    shared: Shared,
    pieces: Iterable[Piece],
    scheduler: str | None = None,
) -> Iterator[Result]:
    """Yield `work(shared, piece)` for each piece, in order.

    Without a scheduler this uses threads, so `work` should release the GIL (numba's `nogil`, numpy, Arrow).
    With the address of a Dask scheduler, each worker receives `shared` once.
    """
    if scheduler is None:
        with ThreadPoolExecutor(cores()) as pool:
            yield from pool.map(partial(work, shared), pieces)
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise ServerError("--scheduler needs Dask. Install scholargraph with its `dask` extra.") from error
    try:
        client = Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ServerError(
            f"No Dask scheduler answers at {scheduler}. Start one, or drop --scheduler."
        ) from error
    with client:
        # Unlike scattered data, a task's result is made again when its worker dies.
        everywhere = client.submit(_Parcel(shared).open, pure=False)
        futures = [client.submit(work, everywhere, piece, pure=False) for piece in pieces]
        while futures:
            yield futures.pop(0).result()


class _Parcel:
    """Keeps Dask from searching the shared value for tasks."""

    def __init__(self, content: object) -> None:
        self.content = content

    def open(self) -> object:
        return self.content
