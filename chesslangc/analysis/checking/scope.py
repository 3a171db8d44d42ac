"""The names that are bound at a place in a rule."""

from dataclasses import dataclass, field, replace

from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import GAME, OPPONENT, PLAYER, Kind, Term, joined

MOVE_EVENTS = ("move", "capture", "promotion", "settled", "check")
TURN_EVENTS = ("turn_start", "turn_end")
EVENTS = (*MOVE_EVENTS, *TURN_EVENTS, "game_start", "game_end")

# Names that mean something only in some places, so that a misplaced one is not called unknown.
PLACED_NAMES = (
    *("piece", "origin", "from", "target", "destination", "to", "distance", "captured", "king"),
    *("capture", "drop", "into", "empty", "enemy", "friend", "clear", "first_move", "check"),
    *("type", "owner", "state", "value", "pos", "player", "opponent", "game"),
    *("promotion", "action", "last_move", "moves_made", "hand", "squares"),
    *("castling", "partner", "passes", "it"),
)


@dataclass(frozen=True)
class Scope:
    place: str  # Messages use this, as in "a turn_end trigger".
    names: dict[str, Term] = field(default_factory=dict)
    may_roll: bool = False
    candidate: Term | None = None  # This is the piece that a selector's `where` is testing.
    matched_types: frozenset[str] = frozenset()  # An `any` has bound these names to a piece.
    mover: Term | None = None  # In a rule about a move, `piece.type` is the type before promoting.
    words: dict[str, Term] = field(default_factory=dict)  # A zone or a type of that name wins.
    definition: str = ""  # The `def` that this is inside.

    def binding(self, **names: Term) -> "Scope":
        return self.with_names(names)

    def with_names(self, names: dict[str, Term]) -> "Scope":
        return replace(self, names=self.names | names)

    def with_words(self, **words: Term) -> "Scope":
        return replace(self, words=self.words | words)

    def matching(self, type_name: str, piece: Term) -> "Scope":
        return replace(
            self.with_names({type_name: piece}), matched_types=self.matched_types | {type_name}
        )


ARMIES = {"enemies": OPPONENT, "friends": PLAYER, "allies": PLAYER}
GAME_WORDS = {
    "last_move": Term(Op.LAST_MOVE, Kind.MOVE, nullable=True),
    "moves_made": Term(Op.MOVES_MADE, Kind.NUMBER, (PLAYER,)),
    "passes": Term(Op.PASSES, Kind.NUMBER),
    "hand": Term(Op.HAND, Kind.LIST, (PLAYER,)),
    "move_count": Term(
        Op.PLUS, Kind.NUMBER, tuple(Term(Op.MOVES, Kind.NUMBER, (e,)) for e in (PLAYER, OPPONENT))
    ),
    **{name: Term(Op.ARMY, Kind.GROUP, (side,)) for name, side in ARMIES.items()},
}


def game_scope(place: str, *, may_roll: bool = False) -> Scope:
    names = {"game": GAME, "player": PLAYER, "opponent": OPPONENT}
    return Scope(place, names, may_roll, words=GAME_WORDS)


def ending_scope(place: str, sides: tuple[Term, ...]) -> Scope:
    """`check` and `no_legal_moves` hold if they do for one of these sides."""
    scope = game_scope(place)
    words = {
        "check": joined(Op.OR, (Term(Op.IN_CHECK, Kind.TRUTH, (side,)) for side in sides)),
        "no_legal_moves": joined(Op.OR, map(is_stuck, sides)),
    }
    return scope.with_words(**words)


def is_stuck(side: Term) -> Term:
    return joined(Op.OR, (Term(op, Kind.TRUTH, (side,)) for op in (Op.CHECKMATED, Op.STALEMATED)))


def event_name(name: str, kind: Kind, *move: Term, nullable: bool = False) -> Term:
    """A name of the function's own event, or of `move` if that is given."""
    return Term(Op.EVENT, kind, move, name, nullable)


def route_names(*move: Term, may_drop: bool = False, may_act: bool = False) -> dict[str, Term]:
    """A drop has no origin. An action has no target either, and perhaps no piece."""
    origin = event_name("origin", Kind.SQUARE, *move, nullable=may_drop or may_act)
    target = event_name("target", Kind.SQUARE, *move, nullable=may_act)
    return {
        "piece": event_name("piece", Kind.PIECE, *move, nullable=may_act),
        **dict.fromkeys(("origin", "from"), origin),
        **dict.fromkeys(("target", "destination", "to"), target),
        "distance": Term(Op.DISTANCE, Kind.NUMBER, (origin, target), nullable=origin.nullable),
    }


def in_event(scope: Scope, event: str, world: World, *move: Term, may_act: bool = False) -> Scope:
    """With the names of a move. The command `capture` can raise its event when nothing moves."""
    may_drop = world.has_hands and event in ("move", "settled", "check")
    may_act = may_act or (event == "capture" and world.uses_capture)
    names = route_names(*move, may_drop=may_drop, may_act=may_act)
    has_victim = event in ("capture", "en_passant")
    names["captured"] = event_name("captured", Kind.PIECE, *move, nullable=not has_victim)
    names["first_move"] = event_name("first_move", Kind.TRUTH, *move)
    if event == "check":
        names["king"] = event_name("king", Kind.PIECE, *move)
    partner = event_name("partner", Kind.PIECE, *move, nullable=True)
    is_drop = [Term(Op.IS_DROP, Kind.TRUTH, (names["origin"],))]
    is_drop += [Term(Op.EXISTS, Kind.TRUTH, (names["target"],))] * may_act
    words = {
        "capture": Term(Op.IS_CAPTURE, Kind.TRUTH, (names["captured"],)),
        "drop": joined(Op.AND, is_drop),
        "partner": partner,
        "castling": Term(Op.EXISTS, Kind.TRUTH, (partner,)),
        "promotion": event_name("promotion", Kind.TYPE, *move, nullable=True),
        "action": event_name("action", Kind.TEXT, *move, nullable=True),
    }
    return before_this_move(scope.with_names(names).with_words(**words), *move)


def before_this_move(scope: Scope, *move: Term) -> Scope:
    """In a rule about a move, `last_move` is the one before it."""
    previous = event_name("previous", Kind.MOVE, *move, nullable=True)
    return scope.with_words(last_move=previous)


def judging_moves(scope: Scope, world: World, *move: Term, sees_actions: bool = True) -> Scope:
    """For `must`, `forbid`, `restrict`, `progress`, `again` and `can_move`."""
    may_act = sees_actions and bool(world.actions)
    scope = in_event(scope, "move", world, *move, may_act=may_act)
    scope = scope.binding(capture=scope.words["capture"], drop=scope.words["drop"])
    mover = event_name("mover", Kind.TYPE, *move, nullable=may_act)
    return replace(scope, may_roll=False, mover=mover)
