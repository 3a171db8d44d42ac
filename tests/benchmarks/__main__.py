"""`make bench`: runs every `bench_*.py` here, or those named, and prints the rows it yields."""

import importlib
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    found = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*")
    )
    names = sys.argv[1:] or found
    if len(names) == 1:
        for row in importlib.import_module(f"tests.benchmarks.bench_{names[0]}").rows():
            print(row, flush=True)
    else:
        for name in names:  # each in its own process, so that none inherits another's heap
            subprocess.run([sys.executable, "-m", __package__, name], check=True)
