"""The game as programs see it."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

from chesslang import arguments as given
from chesslang.chance import Chance, Fork, Seed
from chesslang.engine import Engine
from chesslang.engine.start import StartingState
from chesslang.errors import IllegalMoveError
from chesslang.locate import RULE_FAILURES, located
from chesslang.moves import Move
from chesslang.notation import fen_writer, san
from chesslang.notation.refusal import refusal
from chesslang.pieces import Effect, Piece, PieceType, ReadOnly
from chesslang.playing import Playing
from chesslang.sides import SIDES, Side

if TYPE_CHECKING:
    from chesslang.trace import Trace

_Answer = TypeVar("_Answer")
_Finder = Callable[[Engine, str, list[Move]], Move | None]


class Decision(NamedTuple):
    """What the player is being asked. The answers are in `legal_moves`."""

    trigger: str
    description: str


class Opening(NamedTuple):
    """With the moves, all it takes to play a game again."""

    fen: str | None
    seed: Seed
    rolls: tuple[int, ...] | None
    state: StartingState
    forks: tuple[Fork, ...] = ()


class Game(Playing):
    """One game of a compiled variant. A call that raises leaves it unchanged."""

    name: ClassVar[str]
    _rules: ClassVar[type[Engine]]
    _state_fields: ClassVar[Mapping[str, tuple[str, ...]] | None] = {}  # None: there may be any
    _numeric_fields: ClassVar[Mapping[str, tuple[str, ...]]] = {}

    def __init_subclass__(cls) -> None:
        if "_rules" in vars(cls):
            for piece_type in cls._rules.piece_types:
                piece_type._square_names = cls._rules.board.names

    def __init__(
        self,
        fen: str | None = None,
        *,
        seed: Seed | None = None,
        rolls: Iterable[int] | None = None,
        state: StartingState | None = None,
    ) -> None:
        if seed is None:
            seed = random.SystemRandom().getrandbits(48)
        given.check_fen(fen)
        given.check_seed(seed)
        state = given.starting_state(state, self._state_fields)
        self._start(Opening(fen, seed, given.faces(rolls), state))

    def _start(self, opening: Opening, moves: Sequence[Move] | None = None) -> None:
        given.check_numbers(opening.state, self._numeric_fields)
        self._opening = opening
        engine = self._rules(Chance(opening.seed, opening.rolls, opening.forks))
        self._attach(engine)
        engine.replaying = moves is not None
        _in_play(engine.start, opening.fen, opening.state)
        for move in moves or ():
            self.push(move)
        engine.replaying = False

    def push_uci(self, text: str) -> Move:
        move = self._find(text, san.find_uci)
        self.push(move)
        return move

    def push_san(self, text: str) -> Move:
        move = self._find(text, san.find_san)
        self.push(move)
        return move

    def parse_move(self, text: str) -> Move:
        """The legal move that `text` spells in UCI or SAN."""
        return self._find(text, san.find_uci, san.find_san)

    def _find(self, text: str, *finders: _Finder) -> Move:
        if not isinstance(text, str):
            raise IllegalMoveError(f"{text!r} is not text; only push() and san() take a Move")
        legal, text = self._legal(), text.strip()
        for find in finders:
            if move := _in_play(find, self._engine, text, legal):
                return move
        raise _in_play(refusal, self._engine, text, legal)

    def _resolve(self, move: Any) -> Move:
        if isinstance(move, str):
            return self.parse_move(move)
        if isinstance(move, Move) and move in self._legal():
            return move
        if not hasattr(move, "uci"):
            raise IllegalMoveError(f"{move!r} is not a move: give a Move, or text in UCI or SAN")
        return self._find(move.uci(), san.find_uci)

    def san(self, move: Move | str) -> str:
        return _in_play(san.san, self._engine, self._resolve(move), self._legal())

    @property
    def move_stack(self) -> list[Move]:
        return [frame[0] for frame in self._engine.history]

    @property
    def turn(self) -> Side:
        return SIDES[self._engine.side]

    @property
    def pending(self) -> Decision | None:
        pending = self._engine.pending
        return Decision(pending.question.name, pending.question.description) if pending else None

    def is_game_over(self) -> bool:
        return self.outcome() is not None

    def result(self) -> str:
        outcome = self.outcome()
        return outcome.result() if outcome else "*"

    def is_check(self) -> bool:
        return _in_play(self._engine.in_check, self.turn)

    @property
    def state(self) -> Mapping[str, Any]:
        return ReadOnly(self._engine.fields)

    @property
    def status(self) -> str | None:
        """The line that a script's `game.getStatus` gives, if it has one."""
        return _in_play(self._engine.status)

    def piece_at(self, square: int | str) -> Piece | None:
        return self._engine.piece_at(self._square(square))

    def pieces(
        self, *, owner: str | None = None, type: str | PieceType | None = None
    ) -> list[Piece]:
        """The pieces on the board, in board order."""
        engine, found = self._engine, -1
        if owner is not None:
            found &= engine.army(given.side(owner))
        if type is not None:
            name = getattr(type, "type", type)
            if not isinstance(name, str) or name not in engine.types:
                known = ", ".join(engine.types)
                raise ValueError(f"{self.name} has no piece type {name!r}; it has {known}")
            found &= engine.every(engine.types[name])
        return engine.pieces_on(found)

    def effects_at(self, square: int | str) -> list[Effect]:
        return list(self._engine.marks.get(self._square(square), ()))

    def hand(self, side: str) -> Mapping[str, int]:
        engine, number = self._engine, given.side(side).number
        counts = {each.type: engine.hands[2 * each.kind + number] for each in engine.piece_types}
        return {name: count for name, count in counts.items() if count}

    def _square(self, square: int | str) -> int:
        board = self._engine.board
        found = board.find(square) if isinstance(square, str) else square
        if found is None or not hasattr(found, "__index__") or not 0 <= found < board.size:
            raise ValueError(f"the {board.width}x{board.height} board has no square {square!r}")
        return found

    def fen(self) -> str:
        return _in_play(fen_writer.fen, self._engine)

    def board_fen(self) -> str:
        return fen_writer.board_fen(self._engine)

    def svg(self, *, flipped: bool = False, size: int | None = None) -> str:
        """A picture of the position, `size` pixels wide. `flipped` puts Black at the bottom."""
        from chesslang.svg import game_svg  # most programs never draw

        return _in_play(game_svg, self._engine, self.name, flipped, size)

    def _repr_svg_(self) -> str:
        return self.svg()

    @property
    def seed(self) -> Seed:
        opening = self._opening
        return opening.forks[-1].seed if opening.forks else opening.seed

    def copy(self, seed: Seed | None = None) -> Self:
        """An independent game with the same past. With a seed, its future rolls are others."""
        opening, chance = self._opening, self._engine.chance
        if seed is not None:
            given.check_seed(seed)
            past = [fork for fork in opening.forks if fork.drawn < chance.drawn]
            opening = opening._replace(forks=(*past, Fork(chance.drawn, chance.used, seed)))
        return _replayed(type(self), opening, self.move_stack)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (type(self), self._opening, self.move_stack)

    # These tools are imported on first use, so that a game which only plays starts quickly.

    def trace(self) -> "Trace":
        """What the last move did; before the first, what starting the game did."""
        from chesslang.trace import trace

        return trace(self)

    def to_json(self) -> str:
        from chesslang.saved import to_json

        return to_json(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        from chesslang.saved import from_json

        return from_json(cls, text)

    def to_pgn(self, tags: Mapping[str, str] | None = None) -> str:
        from chesslang.pgn import to_pgn

        return to_pgn(self, tags)

    @classmethod
    def from_pgn(cls, text: str, index: int | None = None) -> Self:
        from chesslang.pgn import from_pgn

        return from_pgn(cls, text, index)

    def __str__(self) -> str:
        return fen_writer.diagram(self._engine)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.fen()}>"


_Game = TypeVar("_Game", bound=Game)


def _replayed(variant: type[_Game], opening: Opening, moves: Sequence[Move]) -> _Game:
    """Copies and pickles are replays, since scripts hold closures, which cannot be copied."""
    game = variant.__new__(variant)
    game._start(opening, moves)
    return game


def _in_play(call: Callable[..., _Answer], *arguments: Any) -> _Answer:
    try:
        return call(*arguments)
    except RULE_FAILURES as failure:
        raise located(failure) from None
