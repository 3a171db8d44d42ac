"""`holder.member`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from chesslangc.analysis.checking import advice
from chesslangc.analysis.checking.conversions import area, army, member
from chesslangc.analysis.checking.scope import is_stuck
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, Kind, Term, constant, variable
from chesslangc.diagnostics import nearest
from chesslangc.syntax import nodes, unclear

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

_OF_PIECES = {
    "type": Kind.TYPE,
    "base_type": Kind.TYPE,
    "owner": Kind.SIDE,
    "pos": Kind.SQUARE,
    "startPos": Kind.SQUARE,
    "value": Kind.NUMBER,
    "hasMoved": Kind.TRUTH,
}
_OF_SQUARES = ("file", "rank")
_OF_SIDES = {
    "checks": (Op.CHECKS, Kind.NUMBER),
    "captures": (Op.CAPTURES, Kind.NUMBER),
    "moves": (Op.MOVES, Kind.NUMBER),
    "in_check": (Op.IN_CHECK, Kind.TRUTH),
    "checkmated": (Op.CHECKMATED, Kind.TRUTH),
    "stalemated": (Op.STALEMATED, Kind.TRUTH),
    "perpetual_check": (Op.PERPETUAL_CHECK, Kind.TRUTH),
    "lost_royals": (Op.LOST_ROYALS, Kind.TRUTH),
    "opponent": (Op.OPPONENT, Kind.SIDE),
}
# A piece type of the same name wins over these.
_NEWER_OF_SIDES = {
    "moves_made": (Op.MOVES_MADE, Kind.NUMBER),
    "to_move": (Op.TO_MOVE, Kind.TRUTH),
    "recent_checks": (Op.RECENT_CHECKS, Kind.NUMBER),
    "perpetual_chase": (Op.PERPETUAL_CHASE, Kind.TRUTH),
    "castling_rights": (Op.CASTLING_RIGHTS, Kind.GROUP),
}
_OF_SIDES |= _NEWER_OF_SIDES
_OF_MOVES = {
    **dict.fromkeys(("piece", "captured", "partner"), Kind.PIECE),
    **dict.fromkeys(("origin", "target"), Kind.SQUARE),
    "player": Kind.SIDE,
    "promotion": Kind.TYPE,
    "action": Kind.TEXT,
}
GAME_MEMBERS = {
    "turn_number": Term(Op.TURN_NUMBER, Kind.NUMBER),
    "halfmove_clock": Term(Op.HALFMOVE_CLOCK, Kind.NUMBER),
    "position_count": Term(Op.POSITION_COUNT, Kind.NUMBER),
}
# In these places no move is merely being tried.
_OF_REAL_PLAY = ("a victory", "a draw", "'expect'", "'def ")
_OF_THE_GAME = GAME_MEMBERS | {  # These two are never written bare.
    "counted": Term(Op.COUNTED, Kind.NUMBER),
    "count_limit": Term(Op.COUNT_LIMIT, Kind.NUMBER),
}


def access(checker: "Checker", node: nodes.Member, wanted: Kind | None) -> Term:
    name = node.member.name
    if is_name(node.holder, "zone") and "zone" not in checker.scope.names:
        zones = checker.world.board.zones
        found = checker.world.reader.one_of(node.member, "zone", zones)
        return area(zones[found], found) if found else ERROR
    holder = checker.infer(node.holder, Kind.SQUARE if name in _OF_SQUARES else Kind.PIECE)
    if holder.kind is Kind.ERROR:
        return ERROR
    if "game" not in checker.scope.names and holder.kind is not Kind.SQUARE:
        return checker.fail(node, f"'{node.span.text}' means nothing in {checker.scope.place}")
    if holder.kind is Kind.STATE:
        return Term(Op.FIELD, Kind.ANY, (_holder(checker, holder, name),), name, holder.nullable)
    if holder.kind is Kind.MOVE:
        part = checker.world.reader.one_of(node.member, "part of a move", _OF_MOVES)
        return Term(Op.OF_MOVE, _OF_MOVES[part], (holder,), part, True) if part else ERROR
    if holder.op is Op.HAND and name in checker.world.pieces:
        hint = f"write count({name} in {node.holder.span.text})"
        return checker.fail(node, "a hand is a list of types, and has no members", hint)
    if holder.kind is Kind.GAME:
        return _of_game(checker, holder, node.member)
    is_of_side = name in _OF_SIDES or name in ("pieces", "hand") or name in checker.world.pieces
    if holder.kind is Kind.SIDE or (holder.kind is Kind.ANY and is_of_side):
        return _of_side(checker, checker.convert(holder, Kind.SIDE, node.holder), node.member)
    if name in _OF_SQUARES:
        return member(checker.convert(holder, Kind.SQUARE, node.holder), name, Kind.NUMBER)
    if name != "state" and name not in _OF_PIECES:
        known = _OF_SQUARES if holder.kind is Kind.SQUARE else (*_OF_PIECES, "state", *_OF_SQUARES)
        return _unknown(checker, node, known)
    piece = checker.convert(holder, Kind.PIECE, node.holder)
    if name == "type" and checker.scope.mover and piece == checker.scope.names["piece"]:
        return checker.scope.mover
    return state_of(piece) if name == "state" else member(piece, name, _OF_PIECES[name])


def _holder(checker: "Checker", state: Term, field: str) -> Term:
    """A value known only in play is a piece, unless only the sides declare this field."""
    (holder,), world = state.args, checker.world
    if holder.op is Op.PIECE and field in world.side_state:
        if not any(field in world.state_of(piece) for piece in world.pieces.values()):
            return Term(Op.SIDE, Kind.SIDE, holder.args, nullable=True)
    return holder


def state_of(holder: Term) -> Term:
    return Term(Op.STATE, Kind.STATE, (holder,), nullable=holder.nullable)


def candidate_names(candidate: Term) -> dict[str, Term]:
    names = {
        name: member(candidate, name, _OF_PIECES[name])
        for name in ("type", "owner", "value", "pos")
    }
    return names | {"state": state_of(candidate)}


def of_known_side(side: Term, build: Callable[[Term], Term]) -> Term:
    """A member of null is null."""
    if not side.nullable:
        return build(side)
    known = variable("side", Kind.SIDE)
    body = build(known)
    return Term(Op.UNLESS_NULL, body.kind, (side, known, body), nullable=True)


def _of_game(checker: "Checker", game: Term, name: nodes.Name) -> Term:
    if name.name == "state":
        return state_of(game)
    if name.name in _OF_THE_GAME:
        return _OF_THE_GAME[name.name]
    if name.name == "move_count":
        return checker.scope.words[name.name]
    if name.name in checker.world.state:
        return checker.fail(name, f"the game has no '{name.name}'", f"write game.state.{name.name}")
    checker.report.unknown(name.span, "member of game", name.name, ("state", *_OF_THE_GAME))
    return ERROR


def _of_side(checker: "Checker", side: Term, node: nodes.Name) -> Term:
    name = node.name
    if name == "pieces":
        return Term(Op.ARMY, Kind.GROUP, (side,))
    if name in checker.world.pieces and (name not in _OF_SIDES or name in _NEWER_OF_SIDES):
        return army(side, constant(name, Kind.TYPE))
    if name == "perpetual_chase" and not checker.scope.place.startswith(_OF_REAL_PLAY):
        message = (
            f"'{name}' looks at the moves played, so it means nothing in {checker.scope.place}"
        )
        return checker.fail(node, message, "use it in a victory or a draw")
    if name == "castling_rights":
        return Term(*_OF_SIDES[name], (side,))
    if name in _OF_SIDES:
        return of_known_side(side, lambda known: Term(*_OF_SIDES[name], (known,)))
    if name == "no_legal_moves":
        return of_known_side(side, is_stuck)
    if name == "move_count":
        return of_known_side(side, lambda known: Term(*_OF_SIDES["moves"], (known,)))
    if name == "state":
        return state_of(side)
    if name == "hand":
        has_hands = checker.world.has_hands
        return (
            Term(Op.HAND, Kind.LIST, (side,)) if has_hands else checker.fail(node, *advice.NO_HANDS)
        )
    if name in checker.world.side_state:
        return checker.fail(node, f"a side has no '{name}'", f"write '.state.{name}'")
    if hint := advice.MEMBERS_OF_SIDES.get(name):
        return checker.fail(node, f"unknown member of a side '{name}'", hint)
    known = ("pieces", "state", "hand", *_OF_SIDES, "can_move", *checker.world.pieces)
    checker.report.unknown(node.span, "member of a side", name, known)
    return ERROR


def _unknown(checker: "Checker", node: nodes.Member, known: tuple[str, ...]) -> Term:
    name, world = node.member.name, checker.world
    if name == "length":
        hint = f"write count({node.holder.span.text})"
        return checker.fail(node.member, f"unknown member '{name}'", hint)
    is_declared = any(name in world.state_of(piece) for piece in world.pieces.values())
    if name in ("color", "colour", "side") and "owner" in known and not is_declared:
        return checker.fail(node.member, f"unknown member '{name}'", "did you mean 'owner'?")
    if name in unclear.WORDS and not is_declared:
        return checker.fail(node.member, f"unknown member '{name}'", unclear.WORDS[name])
    if is_declared or ("state" in known and not nearest(name, known)):
        hint = f"did you mean '{node.holder.span.text}.state.{name}'?"
        return checker.fail(node.member, f"unknown member '{name}'", hint)
    checker.report.unknown(node.member.span, "member", name, known)
    return ERROR
