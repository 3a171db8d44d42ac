"""Games with no `.py` file, in processes that start afresh."""

import subprocess
import sys

import pytest

PROGRAM = """
import multiprocessing, os, sys
from concurrent.futures import ProcessPoolExecutor

def played(game):
    game.push("e5")
    return game

def started(game_class):
    return game_class(seed=1).fen()

if __name__ == "__main__":
    import chesslangc
    chesslangc.install_import_hook()
    from games import hooked
    loaded = chesslangc.load("loaded.cl")
    os.remove("loaded.cl")
    for module in (loaded, hooked):
        game = module.Game(rolls=[3, 4])
        game.push("e4")
        for task, given in ((played, game), (started, module.Game)):
            with ProcessPoolExecutor(1, multiprocessing.get_context(sys.argv[1])) as pool:
                answer = pool.submit(task, given).result(100)
            if task is played:
                print(type(answer) is module.Game, answer.state["n"])
            else:
                print(answer == module.Game().fen())
"""


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_games_and_their_classes_cross_to_a_fresh_process(method, write):
    source = "state: { n: 0 }\ntrigger t { do: set game.state.n += 1d6 }"
    write({"loaded.cl": source, "games/hooked.cl": source, "program.py": PROGRAM})
    done = subprocess.run([sys.executable, "program.py", method], capture_output=True, text=True)
    assert done.stdout.split() == ["True", "7", "True"] * 2, done.stderr
