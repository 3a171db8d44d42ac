"""How each operation of an expression is written in Python."""

from enum import Enum, auto
from typing import NamedTuple

from chesslangc.analysis.model.operations import Op


class Result(Enum):
    """What a type checker makes of the code, which decides where `bool(…)` is needed."""

    BOOL = auto()
    TRUTHY = auto()  # The code serves as a test, but its value is not a bool.
    UNTYPED = auto()
    TYPED = auto()


class Form(NamedTuple):
    """In a template, `{g}` is the game, `{v}` the term's value, and the rest its arguments."""

    template: str | None
    result: Result


# `Expressions` writes these in a method named after the operation, such as `_on_not`.
BY_METHOD = None

# The analysis replaces or refuses these, so they never reach the emitter.
NEVER_WRITTEN = (Op.ERROR, Op.STATE, Op.OCCUPANT)

FORMS = {
    Op.NOT: Form(BY_METHOD, Result.BOOL),
    Op.ANY: Form(BY_METHOD, Result.BOOL),
    Op.CONSTANT: Form(BY_METHOD, Result.BOOL),
    Op.CAN_MOVE: Form(BY_METHOD, Result.BOOL),
    Op.EXISTS: Form("{0} is not None", Result.BOOL),
    Op.IS_CAPTURE: Form("{0} is not None", Result.BOOL),
    Op.IS_DROP: Form("{0} is None", Result.BOOL),
    Op.NONE_LEFT: Form("not {0}", Result.BOOL),
    Op.FACING: Form("{g}.facing({all})", Result.BOOL),
    Op.HAS_MARK: Form("{g}.has_mark({all})", Result.BOOL),
    Op.ATTACKED: Form("{g}.attacked({all})", Result.BOOL),
    Op.IN_CHECK: Form("{g}.in_check({all})", Result.BOOL),
    Op.CHECKMATED: Form("{g}.checkmated({all})", Result.BOOL),
    Op.STALEMATED: Form("{g}.stalemated({all})", Result.BOOL),
    Op.LOST_ROYALS: Form("{g}.lost_royals({all})", Result.BOOL),
    Op.TO_MOVE: Form("{g}.to_move({all})", Result.BOOL),
    Op.CONNECTED: Form("{g}.connected({all})", Result.BOOL),
    Op.SAME: Form("{g}.same({all})", Result.BOOL),
    Op.AND: Form(BY_METHOD, Result.TRUTHY),
    Op.OR: Form(BY_METHOD, Result.TRUTHY),
    Op.WITHIN: Form(BY_METHOD, Result.TRUTHY),
    Op.TRUTHY: Form("{0}", Result.TRUTHY),
    Op.OVERLAPS: Form("{0} & {1}", Result.TRUTHY),
    Op.FIELD: Form(BY_METHOD, Result.UNTYPED),
    Op.MEMBER: Form(BY_METHOD, Result.UNTYPED),
    Op.EVENT: Form(BY_METHOD, Result.UNTYPED),
    Op.VARIABLE: Form(BY_METHOD, Result.UNTYPED),
    Op.ADD: Form(BY_METHOD, Result.UNTYPED),
    Op.UNLESS_NULL: Form(BY_METHOD, Result.UNTYPED),
    Op.DISTANCE: Form(BY_METHOD, Result.UNTYPED),
    Op.ITEM: Form("kit.item({all})", Result.UNTYPED),
    Op.OF_MOVE: Form("{g}.part({0}, {v})", Result.UNTYPED),
    Op.CONDITIONAL: Form(BY_METHOD, Result.UNTYPED),
    Op.GIVEN: Form(BY_METHOD, Result.UNTYPED),
    Op.TABLED: Form(BY_METHOD, Result.UNTYPED),
    Op.SIFTED: Form(BY_METHOD, Result.TYPED),
    Op.MARKED: Form("{g}.marked({0})", Result.TYPED),
    Op.HEADING: Form(BY_METHOD, Result.TYPED),
    Op.PROCEDURE: Form(BY_METHOD, Result.TYPED),
    Op.POOL: Form(BY_METHOD, Result.TYPED),
    Op.SQUARES_WHERE: Form(BY_METHOD, Result.TYPED),
    Op.PLAYER: Form(BY_METHOD, Result.TYPED),
    Op.CLASS: Form(BY_METHOD, Result.TYPED),
    Op.EFFECT: Form(BY_METHOD, Result.TYPED),
    Op.AREA: Form(BY_METHOD, Result.TYPED),
    Op.OWN_AREA: Form(BY_METHOD, Result.TYPED),
    Op.LIST: Form(BY_METHOD, Result.TYPED),
    Op.ROLL: Form(BY_METHOD, Result.TYPED),
    Op.HAS_TRAIT: Form(BY_METHOD, Result.TYPED),
    Op.NUMBER: Form(BY_METHOD, Result.TYPED),
    Op.ORDERED: Form(BY_METHOD, Result.TYPED),
    Op.COUNT: Form(BY_METHOD, Result.TYPED),
    Op.FILTER: Form(BY_METHOD, Result.TYPED),
    Op.CLEAR: Form(BY_METHOD, Result.TYPED),
    Op.POSITION_COUNT: Form(BY_METHOD, Result.TYPED),
    Op.PERPETUAL_CHECK: Form(BY_METHOD, Result.TYPED),
    Op.PLUS: Form("{0} + {1}", Result.TYPED),
    Op.MINUS: Form("{0} - {1}", Result.TYPED),
    Op.TIMES: Form("{0} * {1}", Result.TYPED),
    Op.DIVIDE: Form("{0} / {1}", Result.TYPED),
    Op.REMAINDER: Form("{0} % {1}", Result.TYPED),
    Op.INTERSECT: Form("{0} & {1}", Result.TYPED),
    Op.UNION: Form("{0} | {1}", Result.TYPED),
    Op.COMPLEMENT: Form("~{0}", Result.TYPED),
    Op.COPIES: Form("{1}.count({0})", Result.TYPED),
    Op.EQUAL: Form("{0} == {1}", Result.TYPED),
    Op.UNEQUAL: Form("{0} != {1}", Result.TYPED),
    Op.IN: Form("{0} in {1}", Result.TYPED),
    Op.IS_NULL: Form("{0} is None", Result.TYPED),
    Op.NEGATE: Form("-{0}", Result.TYPED),
    Op.OR_ELSE: Form("{0} or {1}", Result.TYPED),
    Op.OPPONENT: Form("{0}.opponent", Result.TYPED),
    Op.MIN: Form("min({all})", Result.TYPED),
    Op.MAX: Form("max({all})", Result.TYPED),
    Op.ABS: Form("abs({all})", Result.TYPED),
    Op.TUPLE: Form("tuple({all})", Result.TYPED),
    Op.FLOOR: Form("kit.floor({0})", Result.TYPED),
    Op.STORABLE: Form("kit.storable({0})", Result.TYPED),
    Op.BIT: Form(BY_METHOD, Result.TYPED),
    Op.ITEMS: Form("kit.items({0})", Result.TYPED),
    Op.PIECE: Form("kit.piece({0})", Result.TYPED),
    Op.SIDE: Form("kit.side({0})", Result.TYPED),
    Op.GAME: Form("{g}", Result.TYPED),
    Op.INTO: Form("into", Result.TYPED),
    Op.STOP: Form("route.stop({v})", Result.TYPED),
    Op.EVERYONE: Form("{g}.occupied", Result.TYPED),
    Op.EVERY: Form("{g}.boards[{0}.kind]", Result.TYPED),
    Op.TURN_NUMBER: Form("{g}.turn_number", Result.TYPED),
    Op.HALFMOVE_CLOCK: Form("{g}.clock", Result.TYPED),
    Op.ARMY: Form(BY_METHOD, Result.TYPED),
    Op.ARMY_OF_TYPE: Form("{g}.army_of_type({all})", Result.TYPED),
    Op.COUNT_VALUE: Form("{g}.count({all})", Result.TYPED),
    Op.CLASS_NAMED: Form("{g}.piece_type({0})", Result.TYPED),
    Op.FIRST: Form("{g}.first({all})", Result.TYPED),
    Op.PIECE_AT: Form(BY_METHOD, Result.UNTYPED),
    Op.PIECES_ON: Form("{g}.pieces_on({all})", Result.TYPED),
    Op.PLAYABLE: Form("{g}.playable({all})", Result.TYPED),
    Op.RADIUS: Form("{g}.radius({all})", Result.TYPED),
    Op.AROUND: Form(BY_METHOD, Result.TYPED),
    Op.RANK: Form("{g}.rank({all})", Result.TYPED),
    Op.FILE: Form("{g}.file({all})", Result.TYPED),
    Op.LINE: Form("{g}.line({v}, {all})", Result.TYPED),
    Op.SQUARE: Form("{g}.square({all})", Result.TYPED),
    Op.SQUARE_AT: Form("{g}.square_at({all})", Result.TYPED),
    Op.SQUARE_NAME: Form("{g}.square_name({all})", Result.TYPED),
    Op.SQUARE_NAMES: Form("tuple(map({g}.square_name, {g}.playable({0})))", Result.TYPED),
    Op.RANDOM_SQUARE: Form("{g}.random_empty_square({all})", Result.TYPED),
    Op.DIRECTION: Form("{g}.as_direction({all})", Result.TYPED),
    Op.SQUARES_IN: Form("{g}.squares_in({all})", Result.TYPED),
    Op.RANGE: Form("{g}.numbers({all})", Result.TYPED),
    Op.TOWARD: Form("{g}.toward({all})", Result.TYPED),
    Op.SCALED: Form("{g}.scaled({all})", Result.TYPED),
    Op.OFFSET: Form("{g}.offset({all})", Result.TYPED),
    Op.BEARING: Form("{g}.direction({all})", Result.TYPED),
    Op.BETWEEN: Form("{g}.between({all})", Result.TYPED),
    Op.SIGHT: Form("{g}.sight({all})", Result.TYPED),
    Op.GROUPS: Form("{g}.groups({all})", Result.TYPED),
    Op.IN_A_ROW: Form("{g}.in_a_row({all})", Result.TYPED),
    Op.ALIGNED: Form("{g}.aligned({all})", Result.TYPED),
    Op.ENCLOSED: Form("{g}.enclosed({all})", Result.TYPED),
    Op.CASTLING_RIGHTS: Form("{g}.castling_rights({all})", Result.TYPED),
    Op.PASSES: Form("{g}.passes()", Result.TYPED),
    Op.HAND: Form("{g}.hand({all})", Result.TYPED),
    Op.MOVES_MADE: Form("{g}.moves_made({all})", Result.TYPED),
    Op.ATTACKING: Form("{g}.attacking({all})", Result.TYPED),
    Op.ATTACKED_BY: Form("{g}.attacked_by({all})", Result.TYPED),
    Op.REACH_OF_PIECE: Form("{g}.reach_of_piece({all})", Result.TYPED),
    Op.REACH_OF: Form("{g}.reach_of({all})", Result.TYPED),
    Op.LAST_MOVE: Form("{g}.last_move", Result.TYPED),
    Op.CHECKS: Form("{g}.checks({all})", Result.TYPED),
    Op.CAPTURES: Form("{g}.captures({all})", Result.TYPED),
    Op.MOVES: Form("{g}.moves({all})", Result.TYPED),
}
