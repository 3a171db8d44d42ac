"""Using a term of one kind where another is needed."""

from collections.abc import Callable
from dataclasses import replace

from chesslang.board.geometry import bitboard_of
from chesslang.sides import SIDES
from chesslangc.analysis.checking.scope import Scope
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, PLAYER, Kind, Term, constant
from chesslangc.source import Span

_USE_A_SELECTOR = "write a selector, as in 'opponent.pieces adjacent to target where Pawn'"
_HINTS = {
    (Kind.TRUTH, Kind.PIECE): _USE_A_SELECTOR,
    (Kind.TRUTH, Kind.PIECES): _USE_A_SELECTOR,
    (Kind.TRUTH, Kind.SQUARE): _USE_A_SELECTOR,
    (Kind.PIECE, Kind.TYPE): "add '.type' to the piece",
    (Kind.PIECE, Kind.SIDE): "add '.owner' to the piece",
    (Kind.PIECE, Kind.NUMBER): "add '.value' to the piece",
    (
        Kind.GROUP,
        Kind.SQUARE,
    ): "name one piece, or write as in 'count(player.pieces adjacent to e4) > 0'",
    (Kind.SQUARE, Kind.PIECE): "use piece_at(…) for the piece on a square",
    (Kind.SQUARE, Kind.NUMBER): "a square has a '.file' and a '.rank'; a die is written 1d6",
    (Kind.TYPE, Kind.TRUTH): "write 'piece.type == …', or 'any …' to ask whether there is one",
    (Kind.TYPE, Kind.NUMBER): "use count(…) for how many there are",
    (Kind.MOVE, Kind.ANY): "name one of its parts, as in 'last_move.target'",
    (Kind.LIST, Kind.DIRECTION): "name one direction, as in forward-left or NE",
    (Kind.STATE, Kind.ANY): "name one of its fields",
}


def hint_for(found: Kind, wanted: Kind) -> str:
    return _HINTS.get((found, wanted), "")


def army(side: Term, piece_type: Term) -> Term:
    return Term(Op.ARMY, Kind.GROUP, (side, Term(Op.CLASS, Kind.TYPE, value=piece_type.value)))


def area(bitboard: int, label: str = "") -> Term:
    return Term(Op.AREA, Kind.AREA, value=(bitboard, label))


def member(holder: Term, name: str, kind: Kind) -> Term:
    return Term(Op.MEMBER, kind, (holder,), name, holder.nullable)


def scaled(times: Term, direction: Term) -> Term:
    return Term(Op.SCALED, Kind.DIRECTION, (times, direction), nullable=True)


def is_type_name(term: Term) -> bool:
    return term.op is Op.CONSTANT and term.kind is Kind.TYPE


class Converter:
    def __init__(self, world: World, scope: Scope, span: Span) -> None:
        self._world = world
        self._scope = scope
        self._span = span

    def to(self, term: Term, wanted: Kind) -> Term:
        if term.kind is Kind.ERROR:
            return ERROR
        if converted := self.attempt(term, wanted):
            return converted
        shown = self._span.text.split("\n")[0]
        message = f"expected {wanted.value}, but '{shown}' is {term.kind.value}"
        self._world.report.error(self._span, message, hint_for(term.kind, wanted))
        return ERROR

    def attempt(self, term: Term, wanted: Kind) -> Term | None:
        if term.kind is wanted and not (wanted is Kind.NUMBER and term.nullable):
            return self._value(term) if wanted is Kind.ANY else term
        ways: dict[Kind, Callable[[Term], Term | None]] = {
            Kind.TRUTH: self._truth,
            Kind.NUMBER: self._number,
            Kind.SQUARE: self._square,
            Kind.PIECE: self._piece,
            Kind.SIDE: self._side,
            Kind.TYPE: self._type,
            Kind.DIRECTION: self._direction,
            Kind.AREA: self._area,
            Kind.PIECES: self._pieces,
            Kind.ANY: self._value,
        }
        return ways[wanted](term) if wanted in ways else None

    def _truth(self, term: Term) -> Term | None:
        if is_type_name(term):
            if self._scope.candidate is None:
                return None
            return Term(
                Op.EQUAL, Kind.TRUTH, (member(self._scope.candidate, "type", Kind.TYPE), term)
            )
        if term.kind in (Kind.SQUARE, Kind.PIECE, Kind.MOVE, Kind.DIRECTION):
            return Term(Op.EXISTS, Kind.TRUTH, (term,))
        is_never_false = term.op in (Op.AREA, Op.OWN_AREA) or term.kind in (Kind.GAME, Kind.STATE)
        if is_never_false or (term.kind is Kind.SIDE and not term.nullable):
            return None
        return Term(Op.TRUTHY, Kind.TRUTH, (term,))

    def _number(self, term: Term) -> Term | None:
        if term.op is Op.EVERYONE:
            term = Term(Op.ARMY, Kind.GROUP, (PLAYER,))
        if term.kind in (Kind.GROUP, Kind.PIECES):
            return Term(Op.COUNT, Kind.NUMBER, (term,))
        return (
            Term(Op.NUMBER, Kind.NUMBER, (term,)) if term.kind in (Kind.ANY, Kind.NUMBER) else None
        )

    def _square(self, term: Term) -> Term | None:
        if term.op is Op.LIST and len(term.args) == 1:
            return self.attempt(without_square_name(term.args[0]), Kind.SQUARE)
        if term.op is Op.CONSTANT and term.kind is Kind.TEXT:
            square = self._world.board.geometry.find(term.value)
            return None if square is None else constant(square, Kind.SQUARE)
        if term.kind in (Kind.ANY, Kind.NULL):
            return Term(Op.SQUARE, Kind.SQUARE, (term,), nullable=True)
        piece = self.attempt(term, Kind.PIECE)
        return piece and member(piece, "pos", Kind.SQUARE)

    def _piece(self, term: Term) -> Term | None:
        if is_type_name(term) and "player" in self._scope.names:
            term = army(PLAYER, term)
        if term.op is Op.ARMY and len(term.args) == 2:
            return Term(Op.FIRST, Kind.PIECE, (term,), nullable=True)
        if term.kind in (Kind.ANY, Kind.NULL):
            return Term(Op.PIECE, Kind.PIECE, (term,), nullable=True)
        return None

    def _side(self, term: Term) -> Term | None:
        if term.op is Op.CONSTANT and term.kind is Kind.TEXT:
            return self._named(term, "side", [str(side) for side in SIDES], Kind.SIDE)
        return Term(Op.SIDE, Kind.SIDE, (term,), nullable=True) if term.kind is Kind.ANY else None

    def _type(self, term: Term) -> Term | None:
        if term.op is Op.CONSTANT and term.kind is Kind.TEXT:
            return self._named(term, "piece", list(self._world.pieces), Kind.TYPE)
        return replace(term, kind=Kind.TYPE) if term.kind in (Kind.ANY, Kind.TEXT) else None

    def _named(self, term: Term, what: str, known: list[str], kind: Kind) -> Term:
        if term.value in known:
            return constant(term.value, kind)
        self._world.report.unknown(self._span, what, term.value, known)
        return ERROR

    def _direction(self, term: Term) -> Term | None:
        """`2 * piece.state.facing` looks like a number until a square is moved by it."""
        if term.kind in (Kind.ANY, Kind.NULL):
            return Term(Op.DIRECTION, Kind.DIRECTION, (term,), nullable=True)
        if term.op is Op.NUMBER:
            return self._direction(term.args[0])
        if term.op in (Op.TIMES, Op.NEGATE) and (step := self._direction(term.args[-1])):
            return scaled(term.args[0] if term.op is Op.TIMES else constant(-1, Kind.NUMBER), step)
        return None

    def _area(self, term: Term) -> Term | None:
        squares = [without_square_name(item) for item in term.args]
        if term.op is Op.LIST and all(
            s.op is Op.CONSTANT and s.kind is Kind.SQUARE for s in squares
        ):
            return area(bitboard_of(square.value for square in squares))
        return None

    def _pieces(self, term: Term) -> Term | None:
        return Term(Op.PIECES_ON, Kind.PIECES, (term,)) if term.kind is Kind.GROUP else None

    def _value(self, term: Term) -> Term | None:
        """What state and lists hold, where a square goes by its name."""
        if term.op is Op.LIST and len(term.args) == 1 and term.args[0].op is Op.SQUARE_NAME:
            return term.args[0]
        if term.kind is Kind.SQUARE:
            return Term(Op.SQUARE_NAME, Kind.TEXT, (term,), nullable=term.nullable)
        if term.kind is Kind.AREA:
            return Term(Op.SQUARE_NAMES, Kind.LIST, (term,))
        if term.kind in (Kind.GROUP, Kind.PIECES):
            counted = term.op is Op.EVERYONE or (term.op is Op.ARMY and len(term.args) == 1)
            if counted:
                return self._number(term)
            return self._piece(term) or Term(Op.TUPLE, Kind.LIST, (self._pieces(term) or term,))
        return None if term.kind in (Kind.GAME, Kind.STATE, Kind.MOVE) else term


def without_square_name(term: Term) -> Term:
    return term.args[0] if term.op is Op.SQUARE_NAME else term
