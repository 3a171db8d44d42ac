"""Expands a movement pattern into its alternatives."""

from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Literal

from chesslang.board.directions import EXACTLY, OUTWARD, WORDS, Offset
from chesslang.board.geometry import MAX_SIDE
from chesslang.board.patterns import Leg
from chesslangc.analysis.checking.betza import betza_parts
from chesslangc.analysis.checking.conversions import member
from chesslangc.analysis.checking.directions import read_direction
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.masks import as_mask, both, pieces_where
from chesslangc.analysis.checking.scope import Scope, game_scope, route_names
from chesslangc.analysis.checking.selections import testing_piece
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    IN_THE_WAY,
    OPPONENT,
    PLAYER,
    Kind,
    Term,
    negation,
    variable,
)
from chesslangc.syntax import nodes, unclear

MOST_LEGS = 32
MOST_ALTERNATIVES = 500
MOST_WHERES = 32
DEEPEST_PATTERNS = 32
MOST_SHAPES_IN_A_GAME = 100_000

_UNCLEAR = unclear.WORDS | unclear.NOT_PATTERNS
_MOTIONS = ("step", "slide", "leap", "hop", "offset", "betza")
_SEEN_BY_THROUGH = ("piece", "origin", "from")
_VICTIMS = (Kind.PIECE, Kind.GROUP, Kind.PIECES, Kind.SQUARE, Kind.AREA, Kind.LIST, Kind.ANY)


@dataclass(frozen=True)
class Where:
    """A `where` or a `through` on the legs from `first` to `last`."""

    first: int
    last: int
    term: Term


@dataclass(frozen=True)
class Path:
    legs: tuple[Leg, ...]
    wheres: tuple[Where, ...] = ()
    throughs: tuple[Where, ...] = ()  # Each term is the pieces that may be passed.
    takes: tuple[Term, ...] = ()  # Each is the squares of some victims.
    stays: bool = False
    only: Literal["", "move", "capture"] = ""  # Betza's m and c.
    needs_en_passant: bool = False  # Betza's e.

    def then(self, other: "Path") -> "Path":
        def later(parts: tuple[Where, ...]) -> tuple[Where, ...]:
            shift = len(self.legs)
            return tuple(Where(each.first + shift, each.last + shift, each.term) for each in parts)

        wheres, throughs = self.wheres + later(other.wheres), self.throughs + later(other.throughs)
        return replace(other, legs=self.legs + other.legs, wheres=wheres, throughs=throughs)

    @property
    def terms(self) -> list[Term]:
        return [*(each.term for each in self.wheres + self.throughs), *self.takes]


def _movement_scope() -> Scope:
    names = route_names()
    names |= {
        word: Term(Op.OCCUPANT, Kind.TRUTH, value=word) for word in ("empty", "enemy", "friend")
    }
    names["clear"] = Term(Op.CLEAR, Kind.TRUTH)
    names["first_move"] = negation(member(names["piece"], "hasMoved", Kind.TRUTH))
    names["check"] = Term(Op.IN_CHECK, Kind.TRUTH, (PLAYER,))
    return game_scope("a movement").with_names(names)


class Movement:
    """A pattern with an error expands to nothing."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._report = world.report
        self._checker = Checker(world, _movement_scope())
        self._named: dict[str, list[Path]] = {}
        self._expanding: list[str] = []
        self.shapes_left = MOST_SHAPES_IN_A_GAME

    def expand(self, node: nodes.Pattern) -> list[Path]:
        if direction := self._bare_direction(node):
            return self.expand(nodes.Motion(node.span, nodes.Name(node.span, "step"), (direction,)))
        if isinstance(node, nodes.Name):
            return self.named(node)
        if isinstance(node, nodes.Motion) and node.name.name == "betza":
            return self._betza(node)
        if isinstance(node, nodes.Motion):
            legs, board = self._legs(node), self._world.board
            if not board.is_from_before(node):  # An inherited type is judged if it can occur.
                legs = [leg for leg in legs if board.allows(leg.direction, node.span)]
            return [Path((leg,)) for leg in legs]
        if isinstance(node, nodes.Modified):
            return self.modified(node, self.expand(node.pattern))
        if isinstance(node, nodes.Repeat):
            times = self._world.reader.whole(node.times, 1, MOST_LEGS)
            return self._chain(node, [self.expand(node.pattern)] * times) if times else []
        parts = [self.expand(part) for part in node.parts]
        if node.operator == "+":
            return self._chain(node, parts)
        return self._bounded(node, list(dict.fromkeys(path for part in parts for path in part)))

    def _bare_direction(self, node: nodes.Pattern) -> nodes.Name | None:
        """`forward`, or `forward + diagonal`, is one step that way."""
        is_sum = isinstance(node, nodes.Compound) and node.operator == "+"
        parts = node.parts if isinstance(node, nodes.Compound) and is_sum else (node,)
        words = [each.name if isinstance(each, nodes.Name) else "" for each in parts]
        if all(word in WORDS and word not in self._world.patterns for word in words):
            return nodes.Name(node.span, "-".join(words))
        return None

    def modified(self, node: nodes.Modified, paths: list[Path]) -> list[Path]:
        where = self._checker.check(node.condition, Kind.TRUTH) if node.condition else None
        through = self._passable(node.through) if node.through else None
        takes = self._victims(node.takes) if node.takes else None

        def over(path: Path, term: Term | None) -> tuple[Where, ...]:
            return (Where(0, len(path.legs) - 1, term),) if term else ()

        found = [
            replace(
                path,
                wheres=path.wheres + over(path, where),
                throughs=path.throughs + over(path, through),
                takes=(*path.takes, takes) if takes else path.takes,
                stays=path.stays or node.stays,
            )
            for path in paths
        ]
        if any(path.takes and path.stays for path in found):
            self._report.error(node.span, "a line cannot have both 'takes' and 'stays'")
            return []
        return self._bounded(node, found)

    def _betza(self, node: nodes.Motion) -> list[Path]:
        board = self._world.board
        if board.is_hexagonal and not board.is_from_before(node):
            hint = "write its steps, slides and leaps out"
            self._report.error(node.span, "Betza notation means nothing on a hexagonal board", hint)
            return []
        paths = [
            replace(path, only=part.only, needs_en_passant=part.needs_en_passant)
            for part in betza_parts(node, self._report)
            for path in self.expand(part.pattern)
        ]
        return self._bounded(node, paths)

    def _passable(self, node: nodes.Expression) -> Term:
        names = {name: term for name, term in route_names().items() if name in _SEEN_BY_THROUGH}
        candidate = variable("other", Kind.PIECE)
        scope = testing_piece(game_scope("'through'").with_names(names), candidate, PLAYER)
        return pieces_where(
            candidate, IN_THE_WAY, Checker(self._world, scope).check(node, Kind.TRUTH)
        )

    def _victims(self, node: nodes.Expression) -> Term:
        checker = Checker(self._world, game_scope("'takes'").with_names(route_names()))
        term = checker.infer(node, Kind.PIECE)
        if term.kind not in (*_VICTIMS, Kind.ERROR):
            hint = "as in 'takes pieces in between(origin, target)' or 'takes piece_at(…)'"
            return checker.fail(node, f"'takes' needs pieces, but this is {term.kind.value}", hint)
        if term.op is Op.FILTER and term.args[1].op is Op.PIECES_ON:
            candidate, listed, condition = term.args  # Only an enemy is worth asking about.
            enemies = Term(Op.ARMY, Kind.GROUP, (OPPONENT,))
            return pieces_where(candidate, both(listed.args[0], enemies), condition)
        return as_mask(checker, term, node)

    def named(self, node: nodes.Name) -> list[Path]:
        name, patterns = node.name, self._world.patterns
        if name in (nodes.SAME_AS_MOVE, "none") and name not in patterns:
            self._report.error(
                node.span, f"'{name}' cannot be used here", "it belongs on a 'capture:' line"
            )
        elif name not in patterns and name in self._world.pieces:
            hint = "write its moves out, or name them once, as in 'pattern horse = leap(2, 1)'"
            self._report.error(node.span, f"'{name}' is a piece, not a pattern", hint)
        elif name not in patterns:
            self._report.unknown(
                node.span, "pattern", name, [*patterns, *_MOTIONS], hint=_UNCLEAR.get(name, "")
            )
        elif name in self._expanding:
            self._report.error(node.span, f"pattern '{name}' is defined in terms of itself")
        elif len(self._expanding) > DEEPEST_PATTERNS:
            self._report.error(
                node.span, f"patterns refer to others more than {DEEPEST_PATTERNS} deep"
            )
        elif name not in self._named:
            self._expanding.append(name)
            self._named[name] = self.expand(patterns[name].pattern)
            self._expanding.pop()
        return self._named.get(name, [])

    def expand_capture(self, node: nodes.Pattern, moves: list[Path]) -> list[Path]:
        """Like `expand`, where `=move` is a name too."""
        patterns = self._world.patterns
        patterns[nodes.SAME_AS_MOVE] = nodes.NamedPattern(
            node.span, nodes.Name(node.span, ""), node
        )
        self._named[nodes.SAME_AS_MOVE] = moves
        try:
            return self.expand(node)
        finally:
            del patterns[nodes.SAME_AS_MOVE], self._named[nodes.SAME_AS_MOVE]

    def _chain(self, node: nodes.Node, parts: list[list[Path]]) -> list[Path]:
        if len(parts) > 1 and any(path.takes or path.stays for part in parts for path in part):
            message = "'takes' and 'stays' belong to a whole move, not to one of its legs"
            self._report.error(
                node.span, message, "write them after the last leg, with no brackets"
            )
            return []
        if any(path.only == "capture" for part in parts[:-1] for path in part):
            self._report.error(node.span, "only the last leg of a move can capture")
            return []
        paths = parts[0]
        for part in parts[1:]:
            pairs = islice(product(paths, part), MOST_ALTERNATIVES + 1)
            paths = self._bounded(node, [first.then(second) for first, second in pairs])
        return paths

    def _bounded(self, node: nodes.Node, paths: list[Path]) -> list[Path]:
        if len(paths) > MOST_ALTERNATIVES:
            self._report.error(
                node.span, f"this pattern has more than {MOST_ALTERNATIVES} alternatives"
            )
        elif any(len(path.legs) > MOST_LEGS for path in paths):
            self._report.error(node.span, f"this pattern has more than {MOST_LEGS} legs")
        elif any(len(path.terms) > MOST_WHERES for path in paths):
            self._report.error(node.span, f"this pattern has more than {MOST_WHERES} 'where's")
        else:
            return paths
        return []

    def _legs(self, node: nodes.Motion) -> list[Leg]:
        name = node.name.name
        if name not in _MOTIONS:
            self._report.unknown(
                node.name.span, "movement", name, _MOTIONS, hint=_UNCLEAR.get(name, "")
            )
            return []
        if name in ("leap", "offset"):
            jump = self._heading(node)
            return [Leg("step", jump[1], jump[0], 1)] if jump else []
        first, rest = node.arguments[:1], node.arguments[1:]
        if not first or len(rest) > 1 or isinstance(first[0], nodes.Literal):
            hint = f"as in {name}(forward) or {name}(orthogonal, 2)"
            self._report.error(
                node.span, f"'{name}' takes a direction, and then perhaps a number", hint
            )
            return []
        count = self._world.reader.whole(rest[0], 1) if rest else None
        heading = self._heading(first[0])
        if heading is None or (rest and count is None):
            return []
        leap, direction = heading
        if name == "step":
            return [Leg("step", direction, leap, count or 1)]
        mode = Leg("slide", clear=True) if name == "slide" else Leg("hop")
        # Two small tables serve a queen better than one large one, and rooks and bishops share them.
        parts = ("orthogonal", "diagonal") if direction == "any" and not leap else (direction,)
        return [mode._replace(direction=part, leap=leap, length=count) for part in parts]

    def _heading(self, node: nodes.Motion | nodes.Name) -> tuple[Offset | None, str] | None:
        if isinstance(node, nodes.Name):
            direction = read_direction(node, self._report)
            return (None, direction) if direction else None
        if node.name.name == "offset":
            return self._offset(node)
        if node.name.name != "leap":
            self._world.reader.expected(node, "a direction or a leap")
            return None
        return self._leap(node)

    def _offset(self, node: nodes.Motion) -> tuple[Offset, str] | None:
        if len(node.arguments) != 2:
            hint = "as in offset(-1, 2): one file to the left, and two ranks forward"
            self._report.error(node.span, "'offset' takes two numbers", hint)
            return None
        files, ranks = (self._world.reader.whole(e, -MAX_SIDE, MAX_SIDE) for e in node.arguments)
        if files == ranks == 0:
            self._report.error(node.span, "this offset goes nowhere")
            return None
        return None if files is None or ranks is None else ((files, ranks), EXACTLY)

    def _leap(self, node: nodes.Motion) -> tuple[Offset, str] | None:
        numbers, rest = node.arguments[:2], node.arguments[2:]
        if (
            len(numbers) < 2
            or len(rest) > 1
            or not all(isinstance(each, nodes.Name) for each in rest)
        ):
            hint = "as in leap(2, 1) or leap(2, 1, forward)"
            self._report.error(
                node.span, "'leap' takes two numbers, and then perhaps a direction", hint
            )
            return None
        a, b = (self._world.reader.whole(each, 0, MAX_SIDE) for each in numbers)
        direction = (
            read_direction(rest[0], self._report)
            if rest and isinstance(rest[0], nodes.Name)
            else ""
        )
        if a is None or b is None or direction is None:
            return None
        if a == b == 0:
            self._report.error(node.span, "this leap goes nowhere")
            return None
        return (max(a, b), min(a, b)), direction


def starts_outward(path: Path) -> bool:
    return OUTWARD in path.legs[0].direction
