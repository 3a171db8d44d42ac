"""The language server's answers after an edit, against a warm compile with black, by the clock."""

import asyncio
import itertools
import statistics
import tempfile
import time
from pathlib import Path

from lsprotocol import types

from chesslangc import compile_source
from tests.benchmarks.pairs import Row
from tests.benchmarks.programs import program
from tests.editor.desk import CURSOR, SERVER, Desk, start

GAME = program(200)
ROUNDS = 9
EDITS = itertools.count()


def edited():
    """The game with one trigger as the server has never seen it."""
    return GAME.replace("+= 1d6", f"+= 1d6 + {next(EDITS)}", 1)


def at(word):
    return edited().replace(word, CURSOR + word, 1)


async def diagnostics(desk):
    desk.type(edited())
    await desk.diagnostics()


async def semantic_tokens(desk):
    desk.type(edited())
    await desk.client.text_document_semantic_tokens_full_async(
        types.SemanticTokensParams(desk.here)
    )


async def outline(desk):
    desk.type(edited())
    await desk.client.text_document_document_symbol_async(types.DocumentSymbolParams(desk.here))


async def quick_fix(desk):
    """An editor asks for it once the fault is shown, so the time is counted from then."""
    desk.type(edited().replace("== Scout", "= Scout", 1))
    shown = await desk.diagnostics()
    desk.began = time.perf_counter()
    assert await desk.fixes_of(shown)


JOBS = {
    "diagnostics": diagnostics,
    "completion": lambda desk: desk.completions(at("captured.value")),
    "hover on a piece": lambda desk: desk.hover(at("Scout and")),
    "definition": lambda desk: desk.definition(at("Pawn")),
    "outline": outline,
    "semantic tokens": semantic_tokens,
    "quick fix": quick_fix,
    "rename": lambda desk: desk.rename(at("Scout and"), "Ranger"),
}


async def cost(job, desk):
    desk.began = time.perf_counter()
    await job(desk)
    ours = time.perf_counter() - desk.began
    await asyncio.sleep(0.5)  # the server finishes checking the edit
    began = time.perf_counter()
    compile_source(GAME)
    return ours / (time.perf_counter() - began)


async def measure(folder):
    client = await SERVER.start()
    await start(client, "visual-studio-code")
    desk = Desk(client, folder)
    await cost(diagnostics, desk)  # warms both
    found = []
    for name, job in JOBS.items():
        ratio = statistics.median([await cost(job, desk) for _ in range(ROUNDS)])
        found.append(Row(f"editor: {name}", "a warm compile", ratio, 0.5, at_most=True))
    await client.shutdown_session()
    await client.stop()
    return found


def rows():
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(measure(Path(folder)))
