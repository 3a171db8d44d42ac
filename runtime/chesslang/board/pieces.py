"""What stands on the board: the bases of a module's piece and effect classes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from operator import or_
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from chesslang.board.move_table import MovesByTargets
from chesslang.board.reach import Pattern
from chesslang.board.routes import Route
from chesslang.lazy import Lazy
from chesslang.sides import SIDES, Side

if TYPE_CHECKING:
    from chesslang.engine.position.state import State


class Fields(dict[str, Any]):
    """State as the rules see it: a field never set reads as 0."""

    __slots__ = ()

    __missing__ = ().count  # It gives 0 for any name, without the cost of a call in Python.


class ReadOnly(Mapping[str, Any]):
    """State as a program sees it: a plain mapping, where a wrong name is a `KeyError`."""

    def __init__(self, fields: Fields) -> None:
        self._fields = MappingProxyType(fields)

    def __getitem__(self, name: str) -> Any:
        if name not in self._fields:
            raise KeyError(name)
        return self._fields[name]

    def __iter__(self) -> Any:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        return repr(dict(self))


class Piece:
    """A piece in one game. It follows that game: moves change its `pos`, and `pop` undoes them."""

    __slots__ = ("fields", "id", "moved", "pos", "promoted_from", "side", "start")

    type: ClassVar[str]
    symbol: ClassVar[str]  # in FEN and SAN
    aliases: ClassVar[tuple[str, ...]] = ()  # other programs' letters for it, which are only read
    display: ClassVar[str] = ""  # a declared symbol that is no letter
    value: ClassVar[float] = 0
    traits: ClassVar[frozenset[str]] = frozenset()

    # All that the type might reach. Methods narrow these where a rule looks at the game.
    move_patterns: ClassVar[tuple[Pattern, ...]] = ()
    capture_patterns: ClassVar[tuple[Pattern, ...]] = ()
    taking_patterns: ClassVar[tuple[Pattern, ...]] = ()  # Those of its `takes` lines.
    rolled_state: ClassVar[Mapping[str, Callable[[Any], object]]] = {}  # beside `starting_state`
    takes_only_on_its_moves: ClassVar[bool] = (
        False  # Those lines lead nowhere that `moves` does not.
    )
    promotes_by_square: ClassVar[bool] = False  # `promotions` does not look at the game
    demotes_to: ClassVar[str | None] = None  # what it was, if a FEN says that it is promoted
    demotes: ClassVar[bool] = False  # A move can turn it back into that.
    promotes_in_place: ClassVar[bool] = False  # Its own square counts as a target of `promotions`.
    drops_as: ClassVar[tuple[str, ...]] = ()  # From the hand, it may be dropped as these types too.
    is_endless: ClassVar[bool] = False  # Each side always has one in hand.

    kind: ClassVar[int]  # where its bitboard is; the rules number their types
    letters: ClassVar[tuple[str, str]]  # its symbol, by side
    royal: ClassVar[bool]
    en_passant: ClassVar[bool]
    resets_clock: ClassVar[bool]
    promoting: ClassVar[dict[Pattern, Pattern]]  # if `promotes_by_square`
    arrivals: ClassVar[tuple[Mapping[int, MovesByTargets], ...]]  # likewise; by side and origin
    # By side and origin: all that its move, capture and taking patterns could lead to.
    ranges: ClassVar[list[Lazy[int, tuple[int, ...]]]]
    has_state: ClassVar[bool]
    is_simple: ClassVar[bool]  # It moves and captures alike, and in no other way.
    takes_afar: ClassVar[bool]  # It has a `takes` line.
    shoots: ClassVar[bool]  # It has a `stays` line.
    takes_friends: ClassVar[bool]
    promotes: ClassVar[bool]
    square_names: ClassVar[Sequence[str]]

    def __init_subclass__(cls) -> None:
        cls.letters = (cls.symbol.upper(), cls.symbol.lower())
        cls.ranges = [Lazy(partial(cls._range, side)) for side in (0, 1)]
        cls.royal = "royal" in cls.traits
        cls.en_passant = "en_passant" in cls.traits
        cls.resets_clock = "promote" in cls.traits
        cls.has_state = bool(cls.rolled_state) or cls.starting_state is not Piece.starting_state
        cls.takes_afar, cls.shoots = "takings" in vars(cls), "shots" in vars(cls)
        cls.takes_friends, cls.promotes = "friendly_captures" in vars(cls), "promotions" in vars(
            cls
        )
        cls.is_simple = (
            cls.move_patterns == cls.capture_patterns
            and vars(cls).get("moves") is vars(cls).get("attacks")
            and vars(cls).keys().isdisjoint(("friendly_captures", "takings", "shots"))
        )

    def __init__(self, number: int, side: int, square: int, fields: Fields) -> None:
        self.id = number
        self.side = side
        self.pos = self.start = square
        self.fields = fields
        self.moved = False
        self.promoted_from: str | None = None

    def __repr__(self) -> str:
        return f"<{self.owner} {self.type} on {self.square_names[self.pos]}>"

    @property
    def owner(self) -> Side:
        return SIDES[self.side]

    @property
    def state(self) -> Mapping[str, Any]:
        return ReadOnly(self.fields)

    @property
    def base_type(self) -> str:
        return self.promoted_from or self.type

    @staticmethod
    def starting_state(game: Any) -> dict[str, Any]:
        return {}

    def moves(self, game: Any, wanted: int = -1) -> int:
        """The squares it can move to, if they are empty. Those not `wanted` may be left out."""
        return self.reach(game, *self.move_patterns)

    def attacks(self, game: Any, wanted: int = -1) -> int:
        """The squares where it can capture an enemy."""
        return self.reach(game, *self.capture_patterns)

    def friendly_captures(self, game: Any) -> int:
        """The squares where it can capture a friend."""
        return 0

    def shots(self, game: Any) -> int:
        """Of the squares where it can capture, those that it captures on without moving."""
        return 0

    def takings(self, game: Any, wanted: int = -1) -> Iterable[tuple[int, int, bool]]:
        """For each route of a `takes` line onto a `wanted` square: its target, the squares that it takes from, and
        whether the move exists only if it takes something."""
        return ()

    def threatens(self, game: Any, victim: "Piece") -> int:
        """The only targets from which a `takes` line can take this victim. They stay the same
        while the two pieces, and the royals of this one's side, stay as they are."""
        return -1

    def has_support(self, game: Any, victim: "Piece", target: int) -> bool:
        """False if taking the victim from this target needs a friend on a square that has none."""
        return True

    def passes(self, game: Any) -> int:
        """The squares of the pieces that it may pass when it castles."""
        return 0

    def promotions(self, game: Any, target: int) -> list[str | None]:
        """What it may become on reaching `target`. None is staying as it is."""
        return [None]

    @staticmethod
    def drops(game: Any, player: Side, free: int) -> int:
        """Which of the free squares it may be dropped on."""
        return free

    def reach(self, game: "State", *patterns: Pattern) -> int:
        side, origin, reached = self.side, self.pos, 0
        occupied, blocked = game.boards[0] | game.boards[1], game.blocked[side]
        for pattern in patterns:
            reached |= pattern[side].squares(origin, occupied, blocked)
        return reached

    def in_the_way(self, game: "State", pattern: Pattern, wanted: int = -1) -> int:
        """The pieces that a pattern would have to pass over, to reach the squares `wanted`."""
        return pattern[self.side].passed(self.pos, wanted) & (game.boards[0] | game.boards[1])

    def taking_targets(self) -> int:
        """All that its `takes` lines could lead to from where it stands."""
        return self.ranges[self.side][self.pos][2]

    @classmethod
    def _range(cls, side: int, origin: int) -> tuple[int, ...]:
        kinds = cls.move_patterns, cls.capture_patterns, cls.taking_patterns
        return tuple(reduce(or_, [p[side].targets_of[origin] for p in each], 0) for each in kinds)

    def reach_through(self, game: "State", pattern: Pattern, passed: int) -> int:
        """Like `reach`, as if the pieces on the squares `passed` were not in the way."""
        occupied = (game.boards[0] | game.boards[1]) & ~passed
        return pattern[self.side].squares(self.pos, occupied, game.blocked[self.side])

    def routes(self, game: "State", pattern: Pattern, passed: int = 0) -> list[Route]:
        occupied = game.occupied & ~passed
        return pattern[self.side].open_routes(self.pos, occupied, game.blocked[self.side])

    def is_clear(self, game: "State", squares: int, passed: int = 0) -> bool:
        return not squares & (game.occupied & ~passed | game.blocked[self.side])


PieceType = type[Piece]


class Effect:
    """A mark on a square."""

    __slots__ = ("last_turn", "owner")

    name: ClassVar[str]
    blocks: ClassVar[Literal["none", "enemy", "friend", "all"]] = "none"
    visual: ClassVar[str | None] = None
    opacity: ClassVar[float] = 0.62
    duration: ClassVar[int | None] = None
    symbol: ClassVar[str] = ""  # Its sign in a FEN.
    aliases: ClassVar[tuple[str, ...]] = ()

    def __init__(self, owner: Side | None, turn_number: int) -> None:
        self.owner = owner  # A mark that comes from a FEN has none.
        self.last_turn = None if self.duration is None else turn_number + self.duration

    def __repr__(self) -> str:
        return f"<{self.name}>" if self.owner is None else f"<{self.owner} {self.name}>"

    def stops(self, side: Side) -> bool:
        return self.blocks in ("all", "friend" if side is self.owner else "enemy")
