"""The places that narrow a selector, or that a square is tested against."""

from dataclasses import replace
from typing import TYPE_CHECKING

from chesslang.board.directions import OUTWARD, WORDS
from chesslang.board.geometry import FILE_NAMES
from chesslangc.analysis.checking import advice
from chesslangc.analysis.checking.conversions import area, member, without_square_name
from chesslangc.analysis.checking.directions import read_direction
from chesslangc.analysis.checking.masks import COLOURS, as_mask
from chesslangc.analysis.checking.scope import ARMIES
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, PLAYER, Kind, Term
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker


_BY_REACH = {"attacking": Op.ATTACKING, "attacked by": Op.ATTACKED_BY, "in reach of": Op.REACH_OF}


def region(
    checker: "Checker",
    operator: str,
    node: nodes.Expression,
    anchor: nodes.Expression | None,
    owner: Term,
    *,
    of_squares: bool = False,
) -> tuple[Term, Term]:
    """The squares that `operator node from anchor` names, and the side they are seen from."""
    if operator == "adjacent to" and anchor is None:
        centre, viewer = _centre(checker, node)
        return _area(Op.AROUND, centre), viewer
    if operator == "in reach of" and anchor:
        return _reach_from(checker, node, anchor)
    if operator in _BY_REACH and anchor is None:
        return _by_reach(checker, _BY_REACH[operator], node)
    if operator == "in" and isinstance(node, nodes.Call) and needs_anchor(node):
        return _from_anchor(checker, node, anchor, of_squares)
    if anchor:
        return checker.fail(anchor, advice.TAKES_NO_FROM), PLAYER
    if operator == "on file":
        return file_area(checker, node), PLAYER
    found = _rank_area(checker, node) if operator.endswith("rank") else _zone(checker, node)
    return _own(checker, found, owner, node) if "own" in operator else found, PLAYER


def needs_anchor(node: nodes.Expression) -> bool:
    return isinstance(node, nodes.Call) and node.function.name in ("radius", "line")


def _by_reach(checker: "Checker", op: Op, node: nodes.Expression) -> tuple[Term, Term]:
    term = checker.infer(node, Kind.SQUARE)
    if term.kind is Kind.PIECE and op is Op.ATTACKING:  # A captured piece keeps its square.
        squares = Term(Op.BIT, Kind.AREA, (member(term, "pos", Kind.SQUARE),))
    elif term.kind is Kind.PIECE and op is Op.REACH_OF:
        op, squares = Op.REACH_OF_PIECE, term
    else:
        squares = as_mask(checker, term, node)
    return _area(op, squares), _viewer(checker, term, node)


def _reach_from(
    checker: "Checker", node: nodes.Expression, anchor: nodes.Expression
) -> tuple[Term, Term]:
    mover = checker.infer(node, Kind.PIECE)
    if mover.kind not in (Kind.TYPE, Kind.ANY):
        mover = checker.convert(mover, Kind.PIECE, node)
    square, viewer = _centre(checker, anchor)
    return _area(Op.REACH_FROM, mover, square, PLAYER), viewer


def known_side(side: Term) -> Term:
    return Term(Op.OR_ELSE, Kind.SIDE, (side, PLAYER)) if side.nullable else side


def _area(op: Op, *args: Term, value: object = None) -> Term:
    return ERROR if ERROR in args else Term(op, Kind.AREA, args, value)


def _centre(checker: "Checker", node: nodes.Expression) -> tuple[Term, Term]:
    term = checker.infer(node, Kind.SQUARE)
    return checker.convert(term, Kind.SQUARE, node), _viewer(checker, term, node)


def _viewer(checker: "Checker", term: Term, node: nodes.Expression) -> Term:
    piece = None if term.kind in (Kind.ANY, Kind.NULL) else checker.attempt(term, Kind.PIECE, node)
    return member(piece, "owner", Kind.SIDE) if piece else PLAYER


def _from_anchor(
    checker: "Checker", call: nodes.Call, anchor: nodes.Expression | None, of_squares: bool
) -> tuple[Term, Term]:
    name = call.function.name
    if anchor is None or len(call.arguments) != 1:
        example = f"{name}({'1' if name == 'radius' else 'orthogonal'}) from target"
        return (
            checker.fail(call, f"'{name}' needs one argument and a 'from'", f"as in {example}"),
            PLAYER,
        )
    centre, viewer = _centre(checker, anchor)
    argument = call.arguments[0]
    if name == "radius":
        return _area(Op.RADIUS, checker.check(argument, Kind.NUMBER), centre), viewer
    if _is_computed(checker, argument):
        steps = Term(Op.LIST, Kind.LIST, (checker.check(argument, Kind.DIRECTION),))
        return _area(Op.SIGHT, centre, ERROR if ERROR in steps.args else steps), viewer
    words = nodes.Name(argument.span, "".join(argument.span.text.split()).replace("+", "-"))
    direction = read_direction(words, checker.report)
    if direction is None or not checker.world.board.allows(direction, argument.span):
        return ERROR, viewer
    if OUTWARD in direction:
        return checker.fail(argument, f"'{OUTWARD}' means nothing outside a movement"), viewer
    if of_squares:
        steps = Term(Op.HEADING, Kind.LIST, (known_side(viewer),), direction)
        return _area(Op.SIGHT, centre, steps), viewer
    return _area(Op.LINE, centre, known_side(viewer), value=direction), viewer


def _is_computed(checker: "Checker", direction: nodes.Expression) -> bool:
    """Whether the argument of `line` is a value, and not the words of a direction."""
    if isinstance(direction, nodes.Name):
        return direction.name in checker.scope.names and direction.name not in WORDS
    if isinstance(direction, nodes.Operation) and direction.operator in ("-", "+"):
        return False
    return not isinstance(direction, nodes.Literal)


def _zone(checker: "Checker", node: nodes.Expression) -> Term:
    zones = checker.world.board.zones
    if isinstance(node, nodes.Name) and (
        node.name in zones or node.name not in (*checker.scope.names, "squares", *ARMIES, *COLOURS)
    ):
        name = checker.world.reader.one_of(node, "zone", zones)
        return area(zones[name], name) if name else ERROR
    term = checker.infer(node, Kind.AREA)
    if term.kind in (Kind.GROUP, Kind.PIECES, Kind.ANY) or _lists_places(term):
        return replace(as_mask(checker, term, node), kind=Kind.AREA)
    return checker.convert(term, Kind.AREA, node)


def _lists_places(term: Term) -> bool:
    kinds = {without_square_name(each).kind for each in term.args} if term.op is Op.LIST else set()
    return term.kind is Kind.LIST and kinds <= {Kind.SQUARE, Kind.PIECE, Kind.ANY}


def _rank_area(checker: "Checker", node: nodes.Expression) -> Term:
    geometry = checker.world.board.geometry
    if not isinstance(node, nodes.Literal):
        return _area(Op.RANK, checker.check(node, Kind.NUMBER))
    is_inherited = checker.world.board.is_from_before(node)
    number = checker.world.reader.whole(node, 1, None if is_inherited else geometry.height)
    return area(geometry.rank_mask(number - 1), f"rank {number}") if number else ERROR


def lines_area(checker: "Checker", node: nodes.Call) -> Term:
    """`rank(4)` or `file(a, h)`."""
    name, arguments = node.function.name, node.arguments
    if len(arguments) != 1 or _is_span(arguments[0]):
        return area(checker.world.board.area(node), node.span.text)
    if is_name(arguments[0], "target", "origin", "piece", "destination"):
        hint = f"for the {name} of a square, write '{arguments[0].span.text}.{name}', which counts from 0"
        return checker.fail(node, f"'{name}(…)' names the squares of a {name}", hint)
    return (_rank_area if name == "rank" else file_area)(checker, arguments[0])


def _is_span(node: nodes.Expression) -> bool:
    """`rank(1-2)` is two ranks, as `a1-c2` is a rectangle, and `rank(n - 1)` is one."""
    if not (isinstance(node, nodes.Operation) and node.operator in ("-", "..")):
        return False
    return all(len(each.span.text) == 1 or each.span.text.isdigit() for each in node.operands) and (
        len({type(each) for each in node.operands}) == 1
    )


def file_area(checker: "Checker", node: nodes.Expression) -> Term:
    board = checker.world.board
    letter = node.name if isinstance(node, nodes.Name) else getattr(node, "value", None)
    if (
        isinstance(letter, str)
        and letter.lower() in FILE_NAMES
        and letter not in checker.scope.names
    ):
        masks = dict(zip(board.geometry.file_letters, board.geometry.files, strict=True))
        mask = masks.get(letter.lower(), 0)
        if mask or board.is_from_before(node):
            return area(mask, f"file {letter.lower()}")
        return checker.fail(node, f"file '{letter}' is off {board}")
    if isinstance(node, nodes.Literal):
        number = checker.world.reader.whole(node, 0, board.geometry.width - 1)
        return ERROR if number is None else area(board.geometry.file_mask(number))
    return _area(Op.FILE, checker.check(node, Kind.NUMBER))


def _own(checker: "Checker", squares: Term, owner: Term, node: nodes.Expression) -> Term:
    if squares is ERROR:
        return ERROR
    side = known_side(owner)
    if squares.op is Op.AREA:
        checker.world.board.mirrored_zones.add(squares.value[1])
        return Term(Op.OWN_AREA, Kind.AREA, (side,), squares.value)
    if squares.op is Op.RANK:
        return replace(squares, args=(*squares.args, side))
    return checker.fail(node, "'own' needs a zone, a list of squares or a rank")
