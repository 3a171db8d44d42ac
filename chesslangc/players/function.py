"""A player that is a Python function of the user's, named as `package.module:function`."""

import inspect
import pkgutil
import random
import traceback
from collections.abc import Callable

from chesslang import Game, IllegalMoveError, Move, tooling
from chesslang.chance import Seed
from chesslangc.players.errors import PlayerError


class FunctionPlayer:
    def __init__(self, name: str, seed: Seed) -> None:
        self._name = name
        self._function = _imported(name)
        self._rng = random.Random(seed)
        wants_rng = "rng" in inspect.signature(self._function).parameters
        self._extras = {"rng": random.Random(self._rng.random())} if wants_rng else {}

    def choose(self, game: Game) -> Move:
        # A pickle or a saved copy keeps the seed alone, so that must not be the game's either.
        seed = self._rng.getrandbits(48)
        position = game.lookahead(random.Random(self._rng.random()))
        tooling.reseed(position, seed)
        try:
            answer = self._function(position, **self._extras)
        except (Exception, SystemExit) as error:
            raise PlayerError(f"{self._name} failed at {game.fen()}\n{_cause(error)}") from None
        try:
            return game.parse_move(answer if isinstance(answer, str) else _uci(answer))
        except IllegalMoveError as error:
            raise PlayerError(
                f"{self._name} chose an illegal move at {game.fen()}\n{error}"
            ) from None


def _imported(name: str) -> Callable[..., object]:
    try:
        function: object = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise PlayerError(f"cannot load the player {name}\n{_cause(error)}") from None
    if not callable(function):
        raise PlayerError(f"the player {name} is not a function")
    return function


def _uci(answer: object) -> str:
    if not hasattr(answer, "uci"):
        raise IllegalMoveError(f"{answer!r} is not a move: return a Move, or text in UCI or SAN")
    return str(answer.uci())


def _cause(error: BaseException) -> str:
    """The error, after the places in the user's own code that led to it."""
    ours = (__file__, pkgutil.__file__, "<frozen ")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [f for f in frames if not f.filename.startswith(ours) and f.name != "import_module"]
    return "".join(
        [*traceback.format_list(theirs), *traceback.format_exception_only(error)]
    ).rstrip()
