"""Messages and progress bars, on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from scholargraph import progress
from scholargraph.text import for_terminal

if TYPE_CHECKING:
    from rich.progress import Progress


def say(message: str) -> None:
    print(for_terminal(message), file=sys.stderr)


class _Sayer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


class _Bars:
    """Shown while any task is open, and wiped afterwards."""

    def __init__(self) -> None:
        self._display: Progress | None = None

    @contextmanager
    def __call__(self, description: str, total: float | None) -> Iterator[progress.Advance]:
        from rich import progress as rich
        from rich.console import Console

        if self._display is None:
            columns = (
                rich.TextColumn("{task.description}", markup=False),
                rich.BarColumn(),
                rich.TaskProgressColumn(),
                rich.TimeElapsedColumn(),
            )
            self._display = rich.Progress(
                *columns,
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                refresh_per_second=4,
            )
            self._display.start()
        display = self._display
        task = display.add_task(for_terminal(description), total=total)
        try:
            yield lambda amount: display.advance(task, amount)
        finally:
            display.remove_task(task)
            if not display.tasks:
                display.stop()
                self._display = None


@contextmanager
def reporting() -> Iterator[None]:
    handler = _Sayer()
    progress.log.addHandler(handler)
    progress.log.setLevel(logging.INFO)
    try:
        if sys.stderr.isatty():
            with progress.listening(_Bars()):
                yield
        else:
            yield
    finally:
        progress.log.removeHandler(handler)
