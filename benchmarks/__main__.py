"""Run the benchmarks, or the named ones, and rewrite their sections of docs/performance.md."""

import os
import platform
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import psutil

from benchmarks.harness import Result

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
NAMES = ("stages", "loading", "reading", "identity", "cascades", "measures", "topics", "mentorship")
INTRO = """# Performance

<!-- Written by `make bench`. -->

Each section is the output of `make bench ARGS=NAME`. Times are wall-clock seconds. A ratio is the baseline's
time over ours, in the same run, so above 1 we are faster. For planning, see [sizing](sizing.md).

"""


def section(name: str) -> str:
    module = import_module(f"benchmarks.{name}")
    lines = [f"## {name}", "", module.__doc__.strip(), "", f"Measured on {_machine()}.", ""]
    lines += [
        "| job | seconds | baseline | its seconds | ratio | peak MB | note |",
        "|---|--:|---|--:|--:|--:|---|",
    ]
    for result in module.run():
        lines.append(_row(result))
        print(lines[-1], flush=True)
    return "\n".join(lines) + "\n\n"


def _row(result: Result) -> str:
    other = result.baseline_seconds
    ratio = _number(other / result.seconds) if other else ""
    peak = f"{result.peak_mb:,.0f}" if result.peak_mb else ""
    cells = (
        result.job,
        _number(result.seconds),
        result.baseline,
        _number(other) if other else "",
        ratio,
        peak,
        result.note,
    )
    return f"| {' | '.join(cells)} |"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    software = f"{platform.system()}, Python {platform.python_version()}"
    return f"{os.cpu_count()} {platform.machine()} cores with {memory:.0f} GB, {software}"


def main(names: list[str]) -> None:
    if len(names) != 1:
        # A process for each, so that one's imports and memory do not count against the next.
        for name in names or NAMES:
            subprocess.run([sys.executable, "-m", "benchmarks", name], check=True)
        return
    fresh = section(names[0])
    earlier = (
        re.findall(r"(?ms)^(## (\w+)\n.*?)(?=^## |\Z)", PAGE.read_text("utf-8") + "\n")
        if PAGE.exists()
        else []
    )
    sections = {name: text for text, name in earlier} | {names[0]: fresh}
    PAGE.write_text(
        (INTRO + "".join(sections[name] for name in NAMES if name in sections)).rstrip() + "\n", "utf-8"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
