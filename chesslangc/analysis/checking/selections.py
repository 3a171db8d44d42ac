"""Selectors, `any`, and the regions that narrow them."""

from dataclasses import replace
from typing import TYPE_CHECKING

from chesslang.board.directions import OUTWARD
from chesslang.board.geometry import FILE_NAMES
from chesslangc.analysis.checking.conversions import area, is_type_name, member
from chesslangc.analysis.checking.directions import read_direction
from chesslangc.analysis.checking.members import candidate_names
from chesslangc.analysis.checking.names import random_square
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, PLAYER, TRUE, Kind, Term, negation, variable
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker


def select(checker: "Checker", node: nodes.Selection, wanted: Kind | None) -> Term:
    if is_name(node.subject, "random_empty_square"):
        return _random_square(checker, node)
    found = matches(checker, node)
    if not node.is_any:
        return found
    return Term(Op.ANY if found.op is Op.FILTER else Op.TRUTHY, Kind.TRUTH, (found,))


def matches(checker: "Checker", node: nodes.Selection, *aliases: str) -> Term:
    """The pieces selected. In the `where`, `aliases` are further names for the candidate."""
    group, viewer = _subject(checker, node), PLAYER
    if node.region:
        side = group.args[0] if group.op is Op.ARMY else PLAYER
        within, viewer = region(checker, node.operator, node.region, node.anchor, side)
        group = within if within is ERROR else Term(Op.INTERSECT, Kind.GROUP, (group, within))
    if node.where is None:
        return group
    type_name = matched_type(checker, node)
    candidate = variable(type_name.lower() if type_name else "other", Kind.PIECE)
    is_friend = Term(Op.EQUAL, Kind.TRUTH, (member(candidate, "owner", Kind.SIDE), viewer))
    names = candidate_names(candidate) | {"friend": is_friend, "enemy": negation(is_friend)}
    scope = checker.scope.with_names(names | dict.fromkeys(aliases, candidate))
    scope = replace(
        scope.matching(type_name, candidate) if type_name else scope, candidate=candidate
    )
    condition = checker.within(scope).check(node.where, Kind.TRUTH)
    pieces = checker.convert(group, Kind.PIECES, node.subject)
    if ERROR in (pieces, condition):
        return ERROR
    return (
        pieces
        if condition == TRUE
        else Term(Op.FILTER, Kind.PIECES, (candidate, pieces, condition))
    )


def matched_type(checker: "Checker", node: nodes.Selection) -> str | None:
    """The `T` of `any T` or `any side.T`."""
    subject = node.subject.member if isinstance(node.subject, nodes.Member) else node.subject
    is_type = isinstance(subject, nodes.Name) and subject.name in checker.world.pieces
    return subject.name if node.is_any and is_type and isinstance(subject, nodes.Name) else None


def _subject(checker: "Checker", node: nodes.Selection) -> Term:
    if node.is_any and is_name(node.subject, "piece"):
        return Term(Op.EVERYONE, Kind.GROUP)
    term = checker.infer(node.subject, Kind.TYPE)
    if is_type_name(term):
        return Term(Op.EVERY, Kind.GROUP, (Term(Op.CLASS, Kind.TYPE, value=term.value),))
    return checker.convert(term, Kind.GROUP, node.subject)


def _random_square(checker: "Checker", node: nodes.Selection) -> Term:
    if node.where:
        return checker.fail(node.where, "'random_empty_square' takes no 'where'")
    among = (
        [region(checker, node.operator, node.region, node.anchor, PLAYER)[0]] if node.region else []
    )
    return random_square(checker, node.subject, *among)


def region(
    checker: "Checker",
    operator: str,
    node: nodes.Expression,
    anchor: nodes.Expression | None,
    owner: Term,
) -> tuple[Term, Term]:
    """The squares that `operator node from anchor` names, and the side they are seen from."""
    if operator == "adjacent to" and anchor is None:
        centre, viewer = _centre(checker, node)
        return _area(Op.AROUND, centre), viewer
    if (
        operator == "in"
        and isinstance(node, nodes.Call)
        and node.function.name in ("radius", "line")
    ):
        return _from_anchor(checker, node, anchor)
    if anchor:
        return checker.fail(anchor, "only 'in radius(…)' and 'in line(…)' take a 'from'"), PLAYER
    if operator == "on file":
        return file_area(checker, node), PLAYER
    found = _rank_area(checker, node) if operator.endswith("rank") else _zone(checker, node)
    return _own(checker, found, owner, node) if "own" in operator else found, PLAYER


def _area(op: Op, *args: Term, value: object = None) -> Term:
    return ERROR if ERROR in args else Term(op, Kind.AREA, args, value)


def _centre(checker: "Checker", node: nodes.Expression) -> tuple[Term, Term]:
    term = checker.infer(node, Kind.SQUARE)
    piece = None if term.kind in (Kind.ANY, Kind.NULL) else checker.attempt(term, Kind.PIECE, node)
    viewer = member(piece, "owner", Kind.SIDE) if piece else PLAYER
    return checker.convert(term, Kind.SQUARE, node), viewer


def _from_anchor(
    checker: "Checker", call: nodes.Call, anchor: nodes.Expression | None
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
    words = nodes.Name(argument.span, "".join(argument.span.text.split()))
    direction = read_direction(words, checker.report)
    if direction and OUTWARD in direction:
        return checker.fail(argument, f"'{OUTWARD}' means nothing outside a movement"), viewer
    seen_from = Term(Op.OR_ELSE, Kind.SIDE, (viewer, PLAYER)) if viewer.nullable else viewer
    return _area(Op.LINE, centre, seen_from, value=direction) if direction else ERROR, viewer


def _zone(checker: "Checker", node: nodes.Expression) -> Term:
    zones = checker.world.board.zones
    if isinstance(node, nodes.Name) and (
        node.name in zones or node.name not in checker.scope.names
    ):
        name = checker.world.reader.one_of(node, "zone", zones)
        return area(zones[name], name) if name else ERROR
    return checker.check(node, Kind.AREA)


def _rank_area(checker: "Checker", node: nodes.Expression) -> Term:
    geometry = checker.world.board.geometry
    if not isinstance(node, nodes.Literal):
        return _area(Op.RANK, checker.check(node, Kind.NUMBER))
    is_inherited = checker.world.board.is_from_before(node)
    number = checker.world.reader.whole(node, 1, None if is_inherited else geometry.height)
    return area(geometry.rank_mask(number - 1), f"rank {number}") if number else ERROR


def file_area(checker: "Checker", node: nodes.Expression) -> Term:
    board = checker.world.board
    letter = node.name if isinstance(node, nodes.Name) else getattr(node, "value", None)
    if (
        isinstance(letter, str)
        and letter.lower() in FILE_NAMES
        and letter not in checker.scope.names
    ):
        mask = board.geometry.file_mask(FILE_NAMES.index(letter.lower()))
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
    side = Term(Op.OR_ELSE, Kind.SIDE, (owner, PLAYER)) if owner.nullable else owner
    if squares.op is Op.AREA:
        checker.world.board.mirrored_zones.add(squares.value[1])
        return Term(Op.OWN_AREA, Kind.AREA, (side,), squares.value)
    if squares.op is Op.RANK:
        return replace(squares, args=(*squares.args, side))
    return checker.fail(node, "'own' needs a zone, a list of squares or a rank")
