"""`make bench`: runs every `bench_*.py` here, or those named, and prints the rows it yields."""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    found = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*")
    )
    for name in sys.argv[1:] or found:
        for row in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
            print(row, flush=True)
