"""What every benchmark shares: where the data is, how to time, and the shape of a result."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DATA = Path(os.environ.get("SCHOLARGRAPH_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


@dataclass
class Result:
    """One timing, beside a baseline from the same run where there is one."""

    job: str
    seconds: float
    baseline: str = ""
    baseline_seconds: float | None = None
    peak_mb: float | None = None
    note: str = ""


def timed(work: Callable[[], Any], repeat: int = 1) -> tuple[float, Any]:
    """The shortest wall time of `repeat` calls, and the last call's value."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        value = work()
        times.append(time.perf_counter() - start)
    return min(times), value
