"""Whether a term can stop play with an error. One that cannot may be worked out early, or not at all."""

from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Kind, Term, field_key, is_coordinate, is_number

NumericFields = frozenset[tuple[str, str]]

_SUMS = (Op.PLUS, Op.MINUS, Op.ADD, Op.NEGATE, Op.ABS, Op.MIN, Op.MAX, Op.NUMBER)
_COUNTED = (Op.DISTANCE, Op.COUNT, Op.TURN_NUMBER, Op.MOVES_MADE, Op.HALFMOVE_CLOCK)
_TAKE_WHOLE_NUMBERS = (Op.TIMES, Op.SQUARE_AT, Op.RADIUS, Op.RANK, Op.FILE, Op.OFFSET, Op.SCALED)


def may_fail(term: Term, numeric: NumericFields) -> bool:
    return _fails_itself(term, numeric) or any(may_fail(arg, numeric) for arg in term.args)


def _fails_itself(term: Term, numeric: NumericFields) -> bool:
    op, args = term.op, term.args
    if not op.can_fail or op is Op.FIELD:
        return False
    if op in _SUMS:
        return not all(is_number(arg, numeric) for arg in args)
    if op is Op.ORDERED:
        return not all(_is_number_or_null(arg, numeric) for arg in args)
    if op in (Op.DIVIDE, Op.REMAINDER):
        return not (args[1].op is Op.CONSTANT and args[1].value and abs(args[1].value) >= 1)
    if op in _TAKE_WHOLE_NUMBERS:
        return not all(_is_whole(arg) for arg in args if arg.kind in (Kind.NUMBER, Kind.ANY))
    if op is Op.SQUARES_IN:
        return args[0].kind not in (Kind.PIECE, Kind.PIECES)
    if op in (Op.TABLED, Op.SIFTED):
        return may_fail(term.value.body, numeric)
    return True


def _is_number_or_null(term: Term, numeric: NumericFields) -> bool:
    if term.op is Op.FIELD:
        return field_key(term) in numeric
    return term.kind is Kind.NUMBER or is_number(term, numeric)


def _is_whole(term: Term) -> bool:
    """It is also too small to overflow."""
    if term.op is Op.CONSTANT:
        return type(term.value) is int and abs(term.value) < 2**20
    if term.op in (*_SUMS, Op.TIMES, Op.REMAINDER):
        return all(map(_is_whole, term.args))
    if term.op is Op.TABLED:
        return _is_whole(term.value.body)
    return term.op in _COUNTED or is_coordinate(term)
