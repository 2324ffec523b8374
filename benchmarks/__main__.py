"""Run benchmarks: `python -m benchmarks [NAME…]`."""

import sys
from importlib import import_module

for name in sys.argv[1:]:
    for result in import_module(f"benchmarks.{name}").run():
        print(result, flush=True)
