"""Selectors of pieces and of squares, and `any`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from chesslangc.analysis.checking.conversions import is_type_name, member
from chesslangc.analysis.checking.masks import (
    EVERYONE,
    all_squares,
    both,
    occupant_of,
    squares_where,
)
from chesslangc.analysis.checking.members import candidate_names
from chesslangc.analysis.checking.names import random_square
from chesslangc.analysis.checking.places import known_side, region
from chesslangc.analysis.checking.scope import ARMIES, Scope
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    ERROR,
    OPPONENT,
    PLAYER,
    TRUE,
    Kind,
    Term,
    negation,
    variable,
)
from chesslangc.syntax import nodes
from chesslangc.syntax.precedence import REGIONS

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

CANDIDATE_WORDS = ("type", "owner", "state", "value", "pos", "friend", "enemy", "empty")


def select(checker: "Checker", node: nodes.Selection, wanted: Kind | None, *aliases: str) -> Term:
    if is_name(node.subject, "random_empty_square"):
        return _random_square(checker, node)
    if selects_squares(checker, node):
        found = _squares(checker, node, *aliases)
    elif _is_own_word(checker, node.subject) and not node.is_any:
        return checker.infer(as_test(node), wanted)
    else:
        found = matches(checker, node, *aliases)
    if not node.is_any:
        return found
    return Term(Op.ANY if found.op is Op.FILTER else Op.TRUTHY, Kind.TRUTH, (found,))


def _is_own_word(checker: "Checker", node: nodes.Expression) -> bool:
    name = node.name if isinstance(node, nodes.Name) else ""
    is_own = name in checker.scope.names or checker.world.is_own_name(name)
    return is_own and name in ("squares", *ARMIES)


def empty_squares(checker: "Checker", node: nodes.Expression) -> Term | None:
    """`empty adjacent to X`, or `empty` before any other place. None if the node is no such thing."""
    anchor = None
    if isinstance(node, nodes.Operation) and node.operator == "from":
        node, anchor = node.operands
    if not (isinstance(node, nodes.Operation) and node.operator in REGIONS):
        return None
    if not is_name(node.operands[0], "empty") or _has_meaning(checker, "empty"):
        return None
    within, _ = region(checker, node.operator, node.operands[1], anchor, PLAYER, of_squares=True)
    free = both(all_squares(checker.world), Term(Op.COMPLEMENT, Kind.AREA, (EVERYONE,)))
    return ERROR if within is ERROR else both(free, within)


def _has_meaning(checker: "Checker", name: str) -> bool:
    """As something that can stand in a place, which the test `empty` cannot."""
    bound = checker.scope.names.get(name)
    return checker.world.is_own_name(name) or (bound is not None and bound.kind is not Kind.TRUTH)


def selects_squares(checker: "Checker", node: nodes.Selection) -> bool:
    name = node.subject.name if isinstance(node.subject, nodes.Name) else ""
    if node.is_any:
        return name in ("square", "squares") and name not in checker.world.pieces
    return name == "squares" and not (
        name in checker.scope.names or checker.world.is_own_name(name)
    )


def as_test(node: nodes.Selection) -> nodes.Expression:
    """What the same words mean where the program has a `squares` or `enemies` of its own."""
    found = node.subject
    parts = (node.operator, node.region), ("from", node.anchor), ("where", node.where)
    for operator, part in parts:
        if part:
            found = nodes.Operation(found.span.through(part.span), operator, (found, part))
    return found


def _squares(checker: "Checker", node: nodes.Selection, *aliases: str) -> Term:
    if "game" not in checker.scope.names:
        return checker.fail(node.subject, f"'squares' means nothing in {checker.scope.place}")
    squares, viewer = all_squares(checker.world), PLAYER
    if node.region:
        within, viewer = region(
            checker, node.operator, node.region, node.anchor, PLAYER, of_squares=True
        )
        squares = ERROR if within.kind is Kind.ERROR else both(squares, within)
    if node.where is None:
        return squares
    candidate = variable("square", Kind.SQUARE)
    scope = testing_square(checker.scope, candidate, known_side(viewer))
    scope = scope.with_names(dict.fromkeys(("square", *aliases), candidate))
    condition = checker.within(scope).check(node.where, Kind.TRUTH)
    return ERROR if ERROR in (squares, condition) else squares_where(candidate, squares, condition)


def testing_square(scope: Scope, square: Term, viewer: Term) -> Scope:
    """With `empty`, `friend`, `enemy` and the names of types as tests of what stands there."""
    occupant = occupant_of(square)
    owner = member(occupant, "owner", Kind.SIDE)
    scope = scope.binding(
        empty=negation(Term(Op.EXISTS, Kind.TRUTH, (occupant,))),
        friend=Term(Op.EQUAL, Kind.TRUTH, (owner, viewer)),
        enemy=Term(Op.EQUAL, Kind.TRUTH, (owner, Term(Op.OPPONENT, Kind.SIDE, (viewer,)))),
    )
    return replace(scope.with_words(it=square), candidate=occupant)


def testing_piece(scope: Scope, candidate: Term, viewer: Term) -> Scope:
    is_friend = Term(Op.EQUAL, Kind.TRUTH, (member(candidate, "owner", Kind.SIDE), viewer))
    names = candidate_names(candidate) | {"friend": is_friend, "enemy": negation(is_friend)}
    return replace(scope.with_names(names).with_words(it=candidate), candidate=candidate)


def matches(checker: "Checker", node: nodes.Selection, *aliases: str) -> Term:
    """The pieces selected. In the `where`, `aliases` are further names for the candidate."""
    group, viewer = _subject(checker, node), PLAYER
    if node.region:
        side = group.args[0] if group.op is Op.ARMY else PLAYER
        within, viewer = region(checker, node.operator, node.region, node.anchor, side)
        group = ERROR if ERROR in (group, within) else both(group, within)
    if node.where is None:
        return group
    type_name = matched_type(checker, node)
    candidate = variable(type_name.lower() if type_name else "other", Kind.PIECE)
    scope = testing_piece(checker.scope, candidate, viewer)
    scope = scope.with_names(dict.fromkeys(aliases, candidate))
    scope = scope.matching(type_name, candidate) if type_name else scope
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
        return EVERYONE
    if node.is_any and is_name(node.subject, "enemy", "friend"):
        if not _has_meaning(checker, word := node.subject.span.text):
            return Term(Op.ARMY, Kind.GROUP, (OPPONENT if word == "enemy" else PLAYER,))
    term = checker.infer(node.subject, Kind.TYPE)
    if is_type_name(term):
        return Term(Op.EVERY, Kind.GROUP, (Term(Op.CLASS, Kind.TYPE, value=term.value),))
    if term.kind is Kind.TYPE:
        sides = (Term(Op.ARMY_OF_TYPE, Kind.GROUP, (side, term)) for side in (PLAYER, OPPONENT))
        return Term(Op.UNION, Kind.GROUP, tuple(sides))
    return checker.convert(term, Kind.GROUP, node.subject)


def _random_square(checker: "Checker", node: nodes.Selection) -> Term:
    if node.where:
        return checker.fail(node.where, "'random_empty_square' takes no 'where'")
    among = (
        [region(checker, node.operator, node.region, node.anchor, PLAYER)[0]] if node.region else []
    )
    return random_square(checker, node.subject, *among)
