"""Terms to Python expressions."""

from collections.abc import Callable
from dataclasses import replace

from chesslangc.analysis.deductions.facts import Facts
from chesslangc.analysis.deductions.move_rules import split_question
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    Kind,
    Table,
    Term,
    Variable,
    factors,
    is_number,
    is_random,
    steady_questions,
    walk,
)
from chesslangc.emit.constants import BARE_BOARD, Constants
from chesslangc.emit.forms import FORMS, Result

_READ_IN_PLACE = ("promotion", "action", "previous", "partner")  # They get no variable.
# These take a last argument, and give only those of its squares that they find.
_TOLD_WHAT_IS_WANTED = (Op.LINE, Op.ATTACKING, Op.ATTACKED_BY, Op.REACH_OF)
PLAYER_IN_GENERATE = "kit.SIDES[side]"
_IDENTITY = {Op.EQUAL: "{0} is {1}", Op.UNEQUAL: "{0} is not {1}"}
_TABLE_NAMES = {
    Kind.TRUTH: "holds",
    Kind.NUMBER: "number",
    Kind.SQUARE: "square",
    Kind.AREA: "area",
    Kind.DIRECTION: "direction",
}
_ATTRIBUTES = {"hasMoved": "moved", "startPos": "start"}


class Expressions:
    """Writes the expressions of one function. `aliases` spells the game, `player` and event names."""

    def __init__(
        self,
        game: GameModel,
        facts: Facts,
        constants: Constants,
        /,
        *,
        is_mid_move: bool = False,
        **aliases: str,
    ) -> None:
        self._model, self._facts = game, facts
        self._board = game.board
        self._numeric = facts.numeric_fields
        self.constants = constants
        self._aliases = aliases
        self._is_mid_move = is_mid_move
        self.game = aliases.get("game", "game")
        self._names = constants.names.inner()
        self._variables: dict[Variable, str] = {}
        self._answers: dict[Term, str] = {}  # to what the selectors being written ask only once

    def local(self, wanted: str) -> str:
        return self._names.claim(wanted.lower())

    def name(self, variable: Term, spelling: str) -> None:
        self._variables[variable.value] = spelling

    def test(self, term: Term) -> str:
        """Code that is truthy when the term is."""
        template = FORMS[term.op].template
        if template is None:
            write: Callable[[Term], str] = getattr(self, f"_on_{term.op.name.lower()}")
            return write(term)
        parts = [self.value(arg) for arg in term.args]
        if term.op in (Op.EQUAL, Op.UNEQUAL, Op.IN) and all(
            arg.op in (Op.CONSTANT, Op.LIST) for arg in term.args
        ):
            parts[1] = f"kit.storable({parts[1]})"  # or a type checker finds it can never hold
        elif term.op in _IDENTITY and all(arg.kind is Kind.SIDE for arg in term.args):
            template = _IDENTITY[term.op]  # A side's own `==` is slow, as it knows chess.WHITE too.
        return template.format(*parts, all=", ".join(parts), g=self.game, v=repr(term.value))

    def value(self, term: Term) -> str:
        return (
            f"bool({self.test(term)})"
            if FORMS[term.op].result is Result.TRUTHY
            else f"({self.test(term)})"
        )

    def looped(self, term: Term) -> str:
        """What a loop runs over, charged to the budget of steps."""
        is_charged = term.op in (Op.PIECES_ON, Op.PLAYABLE, Op.FILTER, Op.RANGE)
        return self.value(term) if is_charged else f"{self.game}.charged({self.value(term)})"

    def boolean(self, term: Term) -> str:
        """Code that even a type checker knows to be a bool."""
        is_typed_comparison = term.op is Op.ORDERED and not any(
            FORMS[part.op].result is Result.UNTYPED for part in walk(term)
        )
        is_bool = FORMS[term.op].result is Result.BOOL or is_typed_comparison
        return self.test(term) if is_bool else f"bool({self.test(term)})"

    def _on_constant(self, term: Term) -> str:
        if term.kind is Kind.SIDE:
            return str(term.value).upper()
        if term.kind is Kind.SQUARE:
            return f"BOARD[{self._board.names[term.value]!r}]"
        return repr(term.value)

    def _on_variable(self, term: Term) -> str:
        if term.value not in self._variables:
            self.name(term, self.local(term.value.name))
        return self._variables[term.value]

    def _on_player(self, term: Term) -> str:
        return self._aliases.get("player", "player")

    def _on_event(self, term: Term) -> str:
        if term.args:
            return f"{self.value(term.args[0])}.{term.value}"
        if term.value in _READ_IN_PLACE:
            return f"event.{term.value}"
        return self._aliases.get(term.value, str(term.value))

    def _on_class(self, term: Term) -> str:
        return self.constants.classes[term.value]

    def _on_effect(self, term: Term) -> str:
        return self.constants.effects[term.value]

    def _number(self, side: Term) -> str:
        """0 for White and 1 for Black."""
        if side.op is Op.OPPONENT:
            return f"1 - ({self._number(side.args[0])})"
        if side.op is Op.CONSTANT:
            return str(int(side.value == "Black"))
        if (code := self.test(side)) == PLAYER_IN_GENERATE:
            return "side"
        return (
            f"{code.removesuffix('.owner')}.side"
            if side.op in (Op.PLAYER, Op.MEMBER) and code.endswith(".owner")
            else f"({code}).number"
        )

    def _on_army(self, term: Term) -> str:
        side, *types = term.args
        if side.nullable:
            return f"{self.game}.army({', '.join(map(self.value, term.args))})"
        indexes = self._number(side), *(f"{self.value(each)}.kind" for each in types)
        return " & ".join(f"{self.game}.boards[{index}]" for index in indexes)

    def _on_piece_at(self, term: Term) -> str:
        square = self.value(term.args[0])
        if term.args[0].nullable:
            return f"{self.game}.piece_at({square})"
        return f"{self.game}.squares[{square}]"

    def _on_distance(self, term: Term) -> str:
        asked = self.game if any(arg.nullable for arg in term.args) else "BOARD"
        return f"{asked}.{term.op.name.lower()}({', '.join(map(self.value, term.args))})"

    _on_around = _on_distance

    def _on_bit(self, term: Term) -> str:
        square = self.value(term.args[0])
        return f"kit.bit({square})" if term.args[0].nullable else f"1 << {square}"

    def _on_tabled(self, term: Term) -> str:
        name = self.table(term.value, f"fixed {_TABLE_NAMES[term.kind]}", "kit.table")
        return f"{name}({', '.join(map(self.value, term.args))})"

    def _on_sifted(self, term: Term) -> str:
        name = self.table(term.value, "those passing", "kit.sieve")
        return f"{name}({', '.join(map(self.value, term.args))})"

    def table(self, table: Table, name: str, decorator: str = "") -> str:
        """Defines a function that needs no game, and gives its name."""
        code = Expressions(self._model, self._facts, self.constants, game=BARE_BOARD)
        for each in table.parameters:
            code.name(each, each.value.name)
        parameters = ", ".join(f"{each.value.name}: Any" for each in table.parameters)
        return self.constants.function(
            name, decorator, parameters, code.value(table.body), table.said
        )

    def _on_roll(self, term: Term) -> str:
        return f"{self.constants.dice(term.value)}({self.game}.chance)"

    def _on_pool(self, term: Term) -> str:
        return f"{self.constants.pool(term.value)}({self.value(term.args[0])}, {self.game}.chance)"

    def _on_procedure(self, term: Term) -> str:
        return self.constants.procedures[term.value]

    def _on_heading(self, term: Term) -> str:
        by_side = self.constants.heading(term.value, is_single=term.kind is Kind.DIRECTION)
        return f"{by_side}[{self._number(term.args[0])}]" if term.args else f"{by_side}[0]"

    def _on_conditional(self, term: Term) -> str:
        test, value, otherwise = term.args
        return f"{self.value(value)} if ({self.test(test)}) else {self.value(otherwise)}"

    def _on_given(self, term: Term) -> str:
        value, parameter, body = term.args
        return f"{self.game}.given({self.value(value)}, lambda {self.test(parameter)}: {self.value(body)})"

    def _on_area(self, term: Term) -> str:
        return self.constants.area(*term.value)

    def _on_own_area(self, term: Term) -> str:
        white, label = term.value
        name = self.constants.sided_area((white, self._board.mirrored(white)), label)
        return f"{name}[{self._number(term.args[0])}]"

    def _on_and(self, term: Term) -> str:
        return f" {term.op.name.lower()} ".join(f"({self.test(arg)})" for arg in term.args)

    _on_or = _on_and

    def _on_not(self, term: Term) -> str:
        (inner,) = term.args
        if inner.op is Op.EQUAL and all(arg.kind is Kind.SIDE for arg in inner.args):
            return self.test(replace(inner, op=Op.UNEQUAL))
        if inner.op in (Op.EXISTS, Op.IS_CAPTURE):
            return f"{self.value(inner.args[0])} is None"
        return f"not ({self.test(inner)})"

    def _on_list(self, term: Term) -> str:
        return "(" + "".join(f"{self.value(arg)}, " for arg in term.args) + ")"

    def _on_member(self, term: Term) -> str:
        holder = self.value(term.args[0])
        if term.nullable:
            reader = "coordinate" if term.args[0].kind is Kind.SQUARE else "member"
            return f"{self.game}.{reader}({holder}, {term.value!r})"
        if term.args[0].kind is Kind.SQUARE:
            return f"BOARD.{term.value}({holder})"
        return f"{holder}.{_ATTRIBUTES.get(term.value, term.value)}"

    def holder(self, term: Term) -> str:
        """What holds the state of a piece, a side or the game."""
        if term.kind is not Kind.SIDE:
            return self.value(term)
        if term.nullable:
            return f"{self.game}.side_state({self.value(term)})"
        return f"{self.game}.sides[{self._number(term)}]"

    def _on_field(self, term: Term) -> str:
        holder = self.holder(replace(term.args[0], nullable=term.nullable))
        if term.nullable:
            return f"{self.game}.field({holder}, {term.value!r})"
        return f"{holder}.fields[{term.value!r}]"

    def _on_has_trait(self, term: Term) -> str:
        piece = self.value(term.args[0])
        traits = (
            f"({self.game}.member({piece}, 'traits') or ())"
            if term.args[0].nullable
            else f"{piece}.traits"
        )
        return f"{term.value!r} in {traits}"

    def _on_number(self, term: Term) -> str:
        code = self.value(term.args[0])
        return code if is_number(term.args[0], self._numeric) else f"kit.number({code})"

    def _on_add(self, term: Term) -> str:
        left, right = map(self.value, term.args)
        return (
            f"{left} + {right}" if is_number(term, self._numeric) else f"kit.add({left}, {right})"
        )

    def _on_ordered(self, term: Term) -> str:
        left, right = map(self.value, term.args)
        if all(is_number(arg, self._numeric) for arg in term.args):
            return f"{left} {term.value} {right}"
        return f"kit.ordered({left}, {term.value!r}, {right})"

    def _on_count(self, term: Term) -> str:
        code = self.value(term.args[0])
        return f"{code}.bit_count()" if term.args[0].kind is Kind.GROUP else f"len({code})"

    def _on_intersect(self, term: Term) -> str:
        parts = factors(term)
        costly = [each for each in parts if each.op in _TOLD_WHAT_IS_WANTED]
        if not costly or is_random(term):
            return " & ".join(map(self.value, parts))
        parts.remove(costly[-1])
        return self._among(costly[-1], " & ".join(map(self.value, parts)))

    def _among(self, query: Term, wanted: str) -> str:
        return f"{self.test(query).removesuffix(')')}, {wanted})"

    def _on_within(self, term: Term) -> str:
        if term.args[1].op in _TOLD_WHAT_IS_WANTED and not is_random(term):
            return self._among(term.args[1], self._on_bit(term))
        square, area = map(self.value, term.args)
        return f"{area} & kit.bit({square})" if term.args[0].nullable else f"{area} >> {square} & 1"

    def _on_can_move(self, term: Term) -> str:
        if term in self._answers:
            return f"{self._answers[term]}()"
        side, move, _ = term.args
        outer, self._is_mid_move = self._is_mid_move, True
        before, after = split_question(term, self._facts)
        tests = [
            f"lambda {self.test(move)}: {self.boolean(e)}" if e else "None" for e in (after, before)
        ]
        test = ", ".join(tests if before else tests[:1])
        self._is_mid_move = outer
        return f"{self.game}.can_move({self.value(side)}, {test})"

    def _on_position_count(self, term: Term) -> str:
        arguments = [*map(self.value, term.args), *["handing_over=True"] * self._is_mid_move]
        return f"{self.game}.{term.op.name.lower()}({', '.join(arguments)})"

    _on_counted = _on_perpetual_check = _on_position_count

    def _on_unless_null(self, term: Term) -> str:
        side, known, body = term.args
        return f"kit.unless_null({self.value(side)}, lambda {self.test(known)}: {self.value(body)})"

    def _on_filter(self, term: Term) -> str:
        candidate, loops, condition = self._selector(term)
        return f"[{candidate} {loops} if ({condition})]"

    def _on_squares_where(self, term: Term) -> str:
        return f"kit.bitboard_of({self._on_filter(term)})"

    def _on_any(self, term: Term) -> str:
        if call := self._asking_each_piece("any_piece", term.args[0]):
            return call
        _, loops, condition = self._selector(term.args[0])
        return f"any(({condition}) {loops})"

    def _on_squares_in(self, term: Term) -> str:
        call = self._asking_each_piece("pieces_where", term.args[0])
        return call or f"{self.game}.squares_in({self.value(term.args[0])})"

    def _asking_each_piece(self, method: str, selector: Term) -> str | None:
        if selector.op is not Op.FILTER or steady_questions(selector):
            return None
        candidate, listed, test = selector.args
        if listed.op is not Op.PIECES_ON:
            return None
        group = self.value(listed.args[0])
        return f"{self.game}.{method}({group}, lambda {self.test(candidate)}: {self.test(test)})"

    def _selector(self, term: Term) -> tuple[str, str, str]:
        """The candidate, the `for` clauses and the condition of a comprehension."""
        candidate, pieces = self.test(term.args[0]), self.looped(term.args[1])
        outer, loops = dict(self._answers), ""
        for question in steady_questions(term):  # each tries every move
            if question not in self._answers:
                answer = self.local("can_move")
                loops += f"for {answer} in [kit.once(lambda: {self.test(question)})] "
                self._answers[question] = answer
        condition = self.test(term.args[2])
        self._answers = outer
        return candidate, f"{loops}for {candidate} in ({pieces})", condition

    def _on_clear(self, term: Term) -> str:
        passed = "".join(f", {self.value(arg)}" for arg in term.args)
        return f"self.is_clear({self.game}, route.between{term.value}{passed})"
