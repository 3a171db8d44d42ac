"""Fuzzes one parser with atheris: `python -m tests.fuzz cl|dice|fen|move [SECONDS]`.

It carries on after a failure, and saves one input for each place that fails under build/fuzz/.
"""

import logging
import os
import random
import re
import signal
import sys
import time
import traceback

import atheris

with atheris.instrument_imports(include=["chesslangc" if sys.argv[1] == "cl" else "chesslang"]):
    from chesslangc.loading import LIBRARY
    from tests.fuzz import rules, targets
    from tests.fuzz.slips import slip
    from tests.support import EXAMPLES, ROOT, load

SLOWEST = 20  # seconds of CPU for one input, which instrumenting makes several times slower


def programs():
    faulty = sorted((ROOT / "tests/compiler/diagnostics/snapshots").glob("*.txt"))
    for path in [*EXAMPLES, *sorted(LIBRARY.glob("*.cl"))]:
        text = path.read_text(encoding="utf-8")
        yield re.sub(r"(?ms)^test .*|^#[^\n]*\n", "", text)  # so that more slips fall on rules
    for path in faulty:
        for case in path.read_text(encoding="utf-8").split("=== ")[1::3]:
            yield case.partition("\n")[2].partition("\n---\n")[0]


def rolls():
    return ["4d6dl1+2", "d20 adv", "3d6!>5*(2-d%)", "2d6ro<2/4dF", "5d10>=7", "8d8r1kh3"]


def _played():
    for index, name in enumerate(targets.GAMES):
        game, rng = load(name).Game(seed=0), random.Random(0)
        while game.legal_moves and len(game.move_stack) < 60:
            move = rng.choice(game.legal_moves)
            yield index, game, move
            game.push(move)


def fens():
    return [f"{index}{game.fen()}" for index, game, _ in _played()][::5]


def moves():
    return [f"{n}a{text}" for n, game, move in _played() for text in (game.san(move), move)][::7]


FUZZERS = {
    "cl": (targets.program, programs, 3000),
    "dice": (targets.roll, rolls, 200),
    "fen": (targets.fen, fens, 300),
    "move": (targets.moves, moves, 16),
}


def mutate(data, longest, seed):
    """Slips of whole words get past the parser far more often than changed bytes do."""
    rng = random.Random(seed)
    if rng.random() < 0.2:
        return atheris.Mutate(data, longest)
    if rng.random() < 0.4:
        return (rules.PRELUDE + rules.rule(rng)).encode()[:longest]
    return slip(data.decode(errors="replace"), rng).encode()[:longest]


def too_slow(*_):
    raise TimeoutError


class Run:
    def __init__(self, target, folder, seconds):
        self.target, self.folder, self.deadline = target, folder, time.monotonic() + seconds
        self.inputs, self.failures = 0, set()

    def __call__(self, data):
        self.inputs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOWEST)
        try:
            self.target(data.decode(errors="replace"))
        except Exception as error:
            self.save(data, error)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.monotonic() > self.deadline:
            summary = f"{self.inputs} inputs, {len(self.failures)} failures"
            print(f"{self.folder.name}: {summary}, {time.process_time():.0f} s of CPU", flush=True)
            os._exit(bool(self.failures))  # libFuzzer takes any other way out for a crash

    def save(self, data, error):
        frame = traceback.extract_tb(error.__traceback__)[-1]
        name = f"{type(error).__name__}-{frame.name.strip('<>')}-{frame.lineno}"
        if name not in self.failures:
            self.failures.add(name)
            (self.folder / f"{name}.input").write_bytes(data)
            (self.folder / f"{name}.log").write_text(traceback.format_exc(-12), encoding="utf-8")
            print(f"failed: {self.folder / name}.input", flush=True)


def main(name, seconds="600"):
    target, samples, longest = FUZZERS[name]
    folder = ROOT / "build" / "fuzz" / name
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for index, sample in enumerate(samples()):
        (corpus / f"sample-{index}").write_text(sample, encoding="utf-8")
    logging.disable()  # scripts may log
    signal.signal(signal.SIGVTALRM, too_slow)
    options = [sys.argv[0], str(corpus), f"-max_len={longest}", "-len_control=0", "-verbosity=0"]
    options += ["-mutate_depth=2", f"-artifact_prefix={folder}/", "-report_slow_units=600"]
    extras = {"custom_mutator": mutate} if name == "cl" else {}
    atheris.Setup(options, Run(target, folder, float(seconds)), **extras)
    atheris.Fuzz()


main(*sys.argv[1:])
