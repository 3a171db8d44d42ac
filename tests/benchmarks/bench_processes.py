"""Start-up and compiling, each as a whole process with its bytecode cached."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.pairs import Row, speedup
from tests.benchmarks.programs import WIDEST, program


def process(folder, *arguments):
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def run(_=None):
        command = [sys.executable, *arguments]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
        return 1

    run()
    return run


def cost(ours, peer):
    return 1 / speedup(ours, peer, pairs=15, clock=time.perf_counter)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.cl").write_text(program(200))
        Path(folder, "widest.cl").write_text(WIDEST)
        process(folder, "-m", "chesslangc", "widest.cl")
        process(folder, "-m", "chesslangc", "chess", "-o", "standard.py")
        peer = process(folder, "-c", "import chess")
        for name, module in (("chess", "standard"), ("26x26", "widest")):
            ours = process(folder, "-c", f"import {module}; {module}.Game().push('e2e4')")
            yield Row(
                f"{name}, import and first move",
                "import chess",
                cost(ours, peer),
                1.5,
                at_most=True,
            )
        ours = process(folder, "-m", "chesslangc", "sample.cl")
        peer = process(folder, "-m", "black", "--no-cache", "--quiet", "sample.py")
        yield Row("compiling 200 lines", "black", cost(ours, peer), 2.5, at_most=True)
