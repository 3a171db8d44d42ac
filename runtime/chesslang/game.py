"""The game as programs see it."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, SupportsIndex, TypeVar

import chess

from chesslang import arguments as given
from chesslang.abi import variant_of_module
from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.moves import ANSWER, CASTLING, EN_PASSANT, PASS, Move
from chesslang.board.pieces import Effect, Piece, PieceType, ReadOnly
from chesslang.chance import Fork, Seed
from chesslang.engine.cloning import clone
from chesslang.engine.history import calls, foresight, perft, play
from chesslang.engine.history.repetition import position_key
from chesslang.engine.moves import check, steps
from chesslang.engine.position import queries
from chesslang.engine.position.state import MOST_STEPS, State
from chesslang.engine.rule_api import RuleApi
from chesslang.engine.rules.ruleset import FieldNames
from chesslang.engine.start import start
from chesslang.engine.variant import Variant
from chesslang.errors import IllegalMoveError
from chesslang.formats import fen_writer, san
from chesslang.locate import RULE_FAILURES, located
from chesslang.opening import Opening, StartingState
from chesslang.sides import SIDES, Side
from chesslang.spec import Spec, spec_of

if TYPE_CHECKING:
    from chesslang.engine.history.chances import Possibility
    from chesslang.trace import Trace
    from chesslang.view import View

_Answer = TypeVar("_Answer")
_Finder = Callable[[State, str, list[Move]], Move | None]


class Decision(NamedTuple):
    """What the player is being asked. The answers are in `legal_moves`."""

    trigger: str
    description: str


class Game:
    """One game of a compiled variant. A call that raises leaves it unchanged."""

    name: ClassVar[str]
    spec: ClassVar[Spec]

    # A module's `Game` declares these.
    _rules: ClassVar[Any]
    _state_fields: ClassVar[FieldNames | None] = {}  # None means that there may be any.
    _numeric_fields: ClassVar[FieldNames] = {}
    _pgn_variant: ClassVar[str | None] = None

    _variant: ClassVar[Variant]
    _state: RuleApi
    _opening: Opening
    _past: tuple[list[Any], ...] = ()  # Each history that `copy(stack=False)` left behind.
    _recorded: tuple[Sequence[Move], str] | None = None  # A PGN's moves, and the result it gave.
    _fog = 0  # In a game that stands for a view, the squares that are not seen.

    def __init_subclass__(cls) -> None:
        if "_rules" in vars(cls):
            cls._variant = variant_of_module(cls._rules)
            cls.spec = spec_of(cls._variant.rules, cls._state_fields)

    def __init__(
        self,
        fen: str | None = None,
        *,
        seed: Seed | SupportsIndex | None = None,
        rolls: Iterable[int] | None = None,
        state: StartingState | None = None,
    ) -> None:
        if seed is None:
            seed = random.SystemRandom().getrandbits(48)
        given.check_fen(fen)
        state = given.starting_state(state, self._state_fields)
        self._start(Opening(fen, given.seed(seed), given.faces(rolls), state))

    def _start(self, opening: Opening, *, quiet: bool = False) -> Self:
        given.check_numbers(opening.state, self._numeric_fields)
        try:
            self._state, self._opening = start(self._variant, opening, quiet=quiet), opening
        except RULE_FAILURES as failure:
            raise located(failure) from None
        return self

    def _ask(self, question: Callable[..., _Answer], *arguments: Any) -> _Answer:
        """Calls a function that runs rules, within one budget of steps."""
        self._state.steps, plies = MOST_STEPS, len(self._state.history)
        try:
            return question(*arguments)
        except BaseException as error:
            raise calls.failure_of(self, error, plies) from None

    # Playing. A search calls these millions of times, so they are the engine's own functions.

    push = play.push
    pop = play.pop
    outcome = calls.outcome
    perft = perft.perft

    if TYPE_CHECKING:

        @property
        def legal_moves(self) -> Sequence[Move]: ...

    else:
        legal_moves = property(calls.legal_moves)

    def push_uci(self, text: str) -> Move:
        move = self._find(text, san.find_uci)
        self.push(move)
        return move

    def push_san(self, text: str) -> Move:
        move = self._find(text, san.find_san)
        self.push(move)
        return move

    # Moves.

    def parse_move(self, text: str) -> Move:
        """The legal move that `text` spells in UCI or SAN."""
        return self._find(text, san.find_uci, san.find_san)

    def _find(self, text: str, *finders: _Finder) -> Move:
        if not isinstance(text, str):
            raise IllegalMoveError(f"{text!r} is not text; only push() and san() take a Move")
        legal, text = self.legal_moves, text.strip()
        for find in finders:
            if move := self._ask(find, self._state, text, legal):
                return move
        from chesslang.formats.refusal import refusal  # Most programs never get this far.
        from chesslang.formats.whole_turns import find_whole_turn

        if turn := self._ask(find_whole_turn, self, text, lambda head: self._find(head, *finders)):
            return turn
        raise self._ask(refusal, self._state, text, legal)

    def _resolve(self, move: Any) -> Move:
        if isinstance(move, str):
            return self.parse_move(move)
        if isinstance(move, Move) and (move.sequence or [move])[0] in self.legal_moves:
            return move
        if not hasattr(move, "uci"):
            raise IllegalMoveError(f"{move!r} is not a move: give a Move, or text in UCI or SAN")
        return self._find(move.uci(), san.find_uci)

    def san(self, move: Move | chess.Move | str) -> str:
        return self._ask(san.san, self, self._resolve(move), self._state.legal)

    def victims(self, move: Move | chess.Move | str) -> list[Piece]:
        """The pieces that a legal move sets out to capture, in board order."""
        move = self._resolve(move)
        if move.kind is ANSWER or move is PASS:
            return []
        event = self._ask(steps.describe, self._state, move)
        return [*(event.victims or filter(None, [event.captured]))]

    def is_capture(self, move: Move | chess.Move | str) -> bool:
        return bool(self.victims(move))

    def is_castling(self, move: Move | chess.Move | str) -> bool:
        return self._resolve(move).kind is CASTLING

    def is_en_passant(self, move: Move | chess.Move | str) -> bool:
        return self._resolve(move).kind is EN_PASSANT

    def gives_check(self, move: Move | chess.Move | str) -> bool:
        return self._ask(foresight.gives_check, self, self._resolve(move))

    # The game so far.

    @property
    def move_stack(self) -> list[Move]:
        return play.moves_of(self._state.history)

    def peek(self) -> Move:
        """The last move."""
        if not self._state.history:
            raise IndexError("no move has been made")
        return play.moves_of(self._state.history[-1:])[0]

    def ply(self) -> int:
        """How many turns have been played, counting those before the starting position."""
        return self._state.turn_number - 1

    @property
    def fullmove_number(self) -> int:
        return (self._state.turn_number + 1) // 2

    @property
    def halfmove_clock(self) -> int:
        return self._state.clock

    @property
    def turn(self) -> Side:
        return SIDES[self._state.side]

    @property
    def pending(self) -> Decision | None:
        pending = self._state.pending
        return Decision(pending.question.name, pending.question.description) if pending else None

    def is_game_over(self, *, claim_draw: bool = True) -> bool:
        return self.outcome(claim_draw=claim_draw) is not None

    def result(self, *, claim_draw: bool = True) -> str:
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def is_check(self) -> bool:
        return self._ask(self._state.in_check, self.turn)

    def is_checkmate(self) -> bool:
        return not self.legal_moves and self.is_check()

    def is_stalemate(self) -> bool:
        return not self.legal_moves and self._ask(self._state.stalemated, self.turn)

    @property
    def status(self) -> str | None:
        """The line that a script's `game.getStatus` gives, if it has one."""
        return self._ask(script.status) if (script := self._state.script) else None

    # The position.

    @property
    def state(self) -> Mapping[str, Any]:
        return ReadOnly(self._state.fields)

    def side_state(self, side: str | bool) -> Mapping[str, Any]:
        return ReadOnly(self._state.sides[given.side(side).number].fields)

    def piece_at(self, square: SupportsIndex | str) -> Piece | None:
        return queries.piece_at(self._state, self.spec.square(square))

    def bitboard(
        self, *, owner: str | bool | None = None, type: str | PieceType | None = None
    ) -> int:
        """The squares of some pieces, as an int with one bit for each square."""
        boards = self._state.boards
        found = boards[0] | boards[1] if owner is None else boards[given.side(owner).number]
        if type is None:
            return found
        name, types = getattr(type, "type", type), self.spec.piece_types
        if not isinstance(name, str) or name not in types:
            raise ValueError(f"{self.name} has no piece type {name!r}; it has {', '.join(types)}")
        return found & boards[types[name].kind]

    def pieces(
        self, *, owner: str | bool | None = None, type: str | PieceType | None = None
    ) -> list[Piece]:
        """The pieces on the board, in board order."""
        return queries.pieces_on(self._state, self.bitboard(owner=owner, type=type))

    def piece_map(self) -> dict[int, Piece]:
        return {piece.pos: piece for piece in self.pieces()}

    def king(self, side: str | bool) -> int | None:
        """The square of the side's one royal; in a game without royals, of its one K."""
        has_royals, army = self._state.rules.royal_kinds, self.pieces(owner=side)
        kings = [piece for piece in army if (piece.royal if has_royals else piece.symbol == "K")]
        return kings[0].pos if len(kings) == 1 else None

    def royals_in_check(self) -> list[Piece]:
        state = self._state
        checked = self._ask(lambda: state.cuts.checked(state, 0) | state.cuts.checked(state, 1))
        return queries.pieces_on(state, checked)

    def attackers(
        self, side: str | bool, square: SupportsIndex | str
    ) -> chess.SquareSet | list[int]:
        """The squares of the side's pieces that attack a square."""
        number, target = given.side(side).number, self.spec.square(square)
        pieces = self._ask(check.unrestricted_attackers, self._state, number, target)
        found = bitboard_of(piece.pos for piece in pieces)
        return chess.SquareSet(found) if self.spec.board.is_standard else squares_of(found)

    def has_castling_rights(self, side: str | bool) -> bool:
        return bool(self._state.castles.kept[given.side(side).number][self._state.castling])

    def effects_at(self, square: SupportsIndex | str) -> list[Effect]:
        return list(self._state.marks.get(self.spec.square(square), ()))

    def hand(self, side: str | bool) -> Mapping[str, int]:
        counts = self._state.hands[4 + given.side(side).number :: 2]
        return {name: n for name, n in zip(self.spec.piece_types, counts, strict=True) if n}

    def key(self) -> int:
        """A number that is equal for positions that count as repeats."""
        return self._ask(position_key, self._state)

    def fen(self) -> str:
        return self._ask(fen_writer.fen, self._state)

    def board_fen(self) -> str:
        return fen_writer.board_fen(self._state)

    def __str__(self) -> str:
        return fen_writer.diagram(self._state)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.fen()}>"

    # Copies.

    @property
    def seed(self) -> Seed:
        opening = self._opening
        return opening.forks[-1].seed if opening.forks else opening.seed

    def copy(self, seed: Seed | SupportsIndex | None = None, *, stack: bool = True) -> Self:
        """An independent game. With a seed, its future rolls are others."""
        state = self._state
        if stack or state.script:
            game = self._played_again(len(state.history))
        else:
            game = object.__new__(type(self))
            game._state, game._opening = clone(state, state.chance.copy()), self._opening
        if not stack:
            play.forget_history(game._state)
            game._past = (*self._past, state.history[:]) if state.history else self._past
        game._state.quiet = state.quiet
        if seed is not None:
            game._reseed(given.seed(seed))
        return game

    def _reseed(self, seed: Seed) -> None:
        opening, chance = self._opening, self._state.chance
        earlier = [fork for fork in opening.forks if fork.drawn < chance.drawn]
        forks = (*earlier, Fork(chance.drawn, chance.used, seed))
        self._opening = opening._replace(forks=forks)
        chance.reseed(opening.seed, forks)

    def lookahead(self, rng: random.Random, *, stack: bool = True) -> Self:
        """A copy to search in. Its dice come from `rng`, afresh after each `pop`, and it logs nothing."""
        game = self.copy(stack=stack)
        game._state.quiet, game._state.chance.guesser = True, rng
        return game

    def root(self) -> Self:
        """A copy with every move taken back."""
        game = self._played_again(0)
        game._state.quiet = self._state.quiet
        return game

    def replay(self) -> Iterator[tuple[Self, Move]]:
        """Each move so far, with one copy of the game that stands just before it."""
        game = self._played_again(0)
        for frame in self._state.history[:]:
            yield game, play.moves_of([frame])[0]
            play.play_again(game, [frame])

    def _played_again(self, plies: int) -> Self:
        """A quiet copy with the first moves of the stack. Scripts can be copied in no other way."""
        game = object.__new__(type(self))._start(self._opening, quiet=True)
        for history in self._past:
            play.play_again(game, history)
            game._forget_history()
        play.play_again(game, self._state.history[:plies])
        game._state.chance.guesser = self._state.chance.guesser
        return game

    def _forget_history(self) -> None:
        self._past += (self._state.history,)
        play.forget_history(self._state)

    def _rebuild(self, plies: int) -> None:
        while True:
            try:
                state = self._played_again(plies)._state
            except KeyboardInterrupt:
                continue  # The caller is about to raise the first one.
            state.quiet, state.probes = self._state.quiet, self._state.probes
            self._state = state
            return

    def _record(self) -> tuple[Opening, list[Move]]:
        """The whole game from its very start, in the form that a `Replay` takes."""
        frames: list[Any] = []
        fresh_starts = []
        for history in self._past:
            frames += history
            fresh_starts.append(len(frames))
        frames += self._state.history
        rolls = ((n, faces) for n, frame in enumerate(frames) if (faces := play.faces_given(frame)))
        opening = self._opening._replace(given_rolls=tuple(rolls), fresh_starts=tuple(fresh_starts))
        return opening, play.moves_of(frames)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (type(self), *self._record())

    # These tools are imported on first use, so that a game which only plays starts quickly.

    def chances(self, move: Move | chess.Move | str) -> "list[Possibility]":
        """Each position that the dice can make of a move, with its exact probability."""
        from chesslang.engine.history.chances import chances

        return self._ask(chances, self, self._resolve(move))

    def view(self, side: str | bool) -> "View":
        """What a side sees now. The game itself is the referee, and knows everything."""
        from chesslang.view import View

        return View(self, given.side(side))

    def trace(self) -> "Trace":
        """What the last move did; before the first, what starting the game did."""
        from chesslang.trace import trace

        return trace(self)

    def svg(self, *, flipped: bool = False, size: int | None = None) -> str:
        """A picture of the position, `size` pixels wide. `flipped` puts Black at the bottom."""
        from chesslang.formats.svg import game_svg

        return game_svg(self, flipped, size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def to_json(self) -> str:
        from chesslang.formats.saved import to_json

        return to_json(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        from chesslang.formats.saved import from_json

        return from_json(cls, text)

    def to_pgn(self, tags: Mapping[str, str] | None = None) -> str:
        from chesslang.formats.pgn import to_pgn

        return to_pgn(self, tags)

    @classmethod
    def from_pgn(cls, text: str, index: int | None = None) -> Self:
        from chesslang.formats.pgn import from_pgn

        return from_pgn(cls, text, index)


_Game = TypeVar("_Game", bound=Game)


def _replayed(game_class: type[_Game], opening: Opening, moves: Sequence[Move]) -> _Game:
    """Pickles call this by name, those of the first release too."""
    from chesslang.replay import Replay

    replay = Replay(game_class, opening)
    for move in moves:
        replay.push(move)
    return replay.finish()
