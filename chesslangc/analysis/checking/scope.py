"""The names that are bound at a place in a rule."""

from dataclasses import dataclass, field, replace

from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import GAME, OPPONENT, PLAYER, Kind, Term

MOVE_EVENTS = ("move", "capture", "promotion", "check")
TURN_EVENTS = ("turn_start", "turn_end")
EVENTS = (*MOVE_EVENTS, *TURN_EVENTS, "game_start", "game_end")

# Names that mean something only in some places, so that a misplaced one is not called unknown.
PLACED_NAMES = (
    *("piece", "origin", "from", "target", "destination", "to", "distance", "captured", "king"),
    *("capture", "drop", "into", "empty", "enemy", "friend", "clear", "first_move", "check"),
    *("type", "owner", "state", "value", "pos", "player", "opponent", "game"),
)


@dataclass(frozen=True)
class Scope:
    place: str  # Messages use this, as in "a turn_end trigger".
    names: dict[str, Term] = field(default_factory=dict)
    may_roll: bool = False
    candidate: Term | None = None  # This is the piece that a selector's `where` is testing.
    matched_types: frozenset[str] = frozenset()  # An `any` has bound these names to a piece.
    mover: Term | None = None  # In a rule about a move, `piece.type` is the type before promoting.

    def binding(self, **names: Term) -> "Scope":
        return self.with_names(names)

    def with_names(self, names: dict[str, Term]) -> "Scope":
        return replace(self, names=self.names | names)

    def matching(self, type_name: str, piece: Term) -> "Scope":
        return replace(
            self.with_names({type_name: piece}), matched_types=self.matched_types | {type_name}
        )


def game_scope(place: str, *, may_roll: bool = False) -> Scope:
    return Scope(place, {"game": GAME, "player": PLAYER, "opponent": OPPONENT}, may_roll)


def event_name(name: str, kind: Kind, *move: Term, nullable: bool = False) -> Term:
    """A name of the function's own event, or of `move` if that is given."""
    return Term(Op.EVENT, kind, move, name, nullable)


def route_names(*move: Term, may_drop: bool = False) -> dict[str, Term]:
    origin = event_name("origin", Kind.SQUARE, *move, nullable=may_drop)
    target = event_name("target", Kind.SQUARE, *move)
    return {
        "piece": event_name("piece", Kind.PIECE, *move),
        **dict.fromkeys(("origin", "from"), origin),
        **dict.fromkeys(("target", "destination", "to"), target),
        "distance": Term(Op.DISTANCE, Kind.NUMBER, (origin, target), nullable=may_drop),
    }


def move_names(event: str, has_hands: bool, *move: Term) -> dict[str, Term]:
    names = route_names(*move, may_drop=has_hands and event in ("move", "check"))
    names["captured"] = event_name("captured", Kind.PIECE, *move, nullable=event != "capture")
    names["first_move"] = event_name("first_move", Kind.TRUTH, *move)
    if event == "check":
        names["king"] = event_name("king", Kind.PIECE, *move)
    return names


def judging_moves(scope: Scope, has_hands: bool, *move: Term) -> Scope:
    """For `must`, `forbid` and `can_move`."""
    names = move_names("move", has_hands, *move)
    names["capture"] = Term(Op.IS_CAPTURE, Kind.TRUTH, (names["captured"],))
    names["drop"] = Term(Op.IS_DROP, Kind.TRUTH, (names["origin"],))
    return replace(
        scope.with_names(names), may_roll=False, mover=event_name("mover", Kind.TYPE, *move)
    )
