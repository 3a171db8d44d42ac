"""Checks the commands of a trigger."""

from collections.abc import Callable

from chesslangc.analysis.checking import advice, definitions
from chesslangc.analysis.checking.conversions import is_type_name
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.masks import EVERYONE, both, occupant_of
from chesslangc.analysis.checking.names import random_square
from chesslangc.analysis.checking.operators import ARITHMETIC, add
from chesslangc.analysis.checking.selections import (
    CANDIDATE_WORDS,
    empty_squares,
    select,
    testing_piece,
    testing_square,
)
from chesslangc.analysis.inheritance.entries import is_hand, is_name
from chesslangc.analysis.inheritance.world import RESERVED
from chesslangc.analysis.model.access import Write
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    ERROR,
    PLAYER,
    Kind,
    Procedure,
    Step,
    Steps,
    Term,
    constant,
    field_key,
    is_random,
    variable,
    walk,
    walk_steps,
    writes_of,
)
from chesslangc.diagnostics import suggest
from chesslangc.syntax import nodes
from chesslangc.syntax.vocabulary import COMMANDS

DEEPEST_BLOCKS = 12  # Python itself stops at 20 nested loops.
LONGEST_CHAIN = 100

ITEM_KINDS = {Op.RANGE: Kind.NUMBER, Op.HAND: Kind.TYPE, Op.HEADING: Kind.DIRECTION}


class Commands:
    """`no_cancel` says why `cancel` is not allowed here, if it is not."""

    def __init__(
        self, checker: Checker, default_reason: str, no_cancel: str, depth: int = 0
    ) -> None:
        self._checker = checker
        self._default_reason = default_reason
        self._no_cancel = no_cancel
        self._depth = depth

    def body(self, commands: nodes.Body) -> Steps:
        if commands and self._depth > DEEPEST_BLOCKS:
            self._checker.fail(commands[0], f"blocks are nested more than {DEEPEST_BLOCKS} deep")
            return ()
        return tuple(step for command in commands for step in self._command(command))

    def _inner(self, commands: nodes.Body, **names: Term) -> Steps:
        checker = self._checker.within(self._checker.scope.with_names(names))
        return Commands(checker, self._default_reason, self._no_cancel, self._depth + 1).body(
            commands
        )

    def _command(self, node: nodes.AnyCommand) -> Steps:
        if isinstance(node, nodes.Set):
            return self._set(node)
        if isinstance(node, nodes.Let):
            return (self._let(node),)
        if isinstance(node, nodes.If):
            return (self._if(node),)
        if isinstance(node, nodes.For):
            return (self._for(node),)
        if isinstance(node, nodes.Call):
            return self._call(node)
        if node.subject is None:
            return (self._draw(node) if node.verb == "draw" else self._cancel(node),)
        verbs: dict[str, Callable[[nodes.Command, nodes.Expression], Step]] = {
            "remove": self._remove,
            "capture": self._capture,
            "unmark": self._unmark,
            "win": self._decide,
            "lose": self._decide,
        }
        if node.verb in verbs:
            return (verbs[node.verb](node, node.subject),)
        assert node.object is not None  # The grammar requires it of the other verbs.
        pairs = {
            "create": self._create,
            "transform": self._transform,
            "move": self._move,
            "swap": self._swap,
            "mark": self._mark,
        }
        return (pairs[node.verb](node, node.subject, node.object),)

    def _set(self, node: nodes.Set) -> Steps:
        checker = self._checker
        target = checker.infer(node.target)
        if target.op is Op.MEMBER and target.value == "owner" and node.operator == "=":
            return (
                Step(
                    StepOp.SET_OWNER,
                    (*target.args, checker.check(node.value, Kind.SIDE)),
                    node.span,
                ),
            )
        if target.op is Op.MEMBER and target.value == "hasMoved" and node.operator == "=":
            has_moved = checker.check(node.value, Kind.TRUTH)
            return (Step(StepOp.SET_MOVED, (*target.args, has_moved), node.span),)
        if target.op in (Op.COUNTED, Op.COUNT_LIMIT):
            is_whole = node.operator == "="
            new = (
                checker.check(node.value, Kind.NUMBER)
                if is_whole
                else self._new_value(node, target)
            )
            return (Step(StepOp[f"SET_{target.op.name}"], (target, new), node.span),)
        if target.op is not Op.FIELD:
            if target.kind is not Kind.ERROR:
                hint = "only a field of a 'state', or a piece's owner or hasMoved, can be set"
                if target.op is Op.ITEM:
                    hint = "set the whole list, or give each item a field of its own"
                checker.fail(node.target, f"'{node.target.span.text}' cannot be set", hint)
            checker.infer(node.value, Kind.NUMBER)
            return ()
        holder, first = target.args[0], []
        if node.operator != "=" and (holder.nullable or is_random(holder)):
            holder = variable("holder", holder.kind, nullable=True)
            first = [Step(StepOp.LET, (holder, target.args[0]), node.span)]
        field = Term(Op.FIELD, Kind.ANY, (holder,), target.value, holder.nullable and not first)
        step = Step(StepOp.SET, (field, self._new_value(node, field)), node.span)
        if first:
            step = Step(
                StepOp.IF, (Term(Op.EXISTS, Kind.TRUTH, (holder,)),), node.span, ((step,), ())
            )
        return (*first, step)

    def _new_value(self, node: nodes.Set, field: Term) -> Term:
        checker = self._checker
        if node.operator == "=":
            is_numeric = field_key(field) in checker.world.starts_as_number
            is_bare = (
                isinstance(node.value, nodes.Name) and node.value.name not in checker.scope.names
            )
            value = checker.infer(node.value, Kind.NUMBER if is_numeric and is_bare else Kind.ANY)
            return checker.convert(value, Kind.ANY, node.value)
        if node.operator == "+=":
            return add(
                checker, [field, checker.infer(node.value, Kind.NUMBER)], (node.target, node.value)
            )
        current = checker.convert(field, Kind.NUMBER, node.target)
        return Term(
            ARITHMETIC[node.operator[0]],
            Kind.NUMBER,
            (current, checker.check(node.value, Kind.NUMBER)),
        )

    def _let(self, node: nodes.Let) -> Step:
        checker, value = self._checker, self._kept(node.value)
        bound = self._bind(node.name, value.kind, value.nullable)
        self._checker = checker.within(checker.scope.with_names({node.name.name: bound}))
        return Step(StepOp.LET, (bound, value), node.span)

    def _kept(self, node: nodes.Expression) -> Term:
        """A value in a form that later commands leave as it is."""
        checker = self._checker
        value = checker.infer(node)
        if value.op is Op.EVERYONE or (value.op is Op.LIST and len(value.args) == 1):
            value = checker.attempt(value, Kind.SQUARE, node) or value
        if value.kind is Kind.GROUP:
            single = checker.attempt(value, Kind.PIECE, node)
            return single or checker.convert(value, Kind.PIECES, node)
        if value.kind in (Kind.GAME, Kind.STATE):
            return checker.convert(value, Kind.ANY, node)
        if value.kind is Kind.NUMBER and any(part.op is Op.TIMES for part in walk(value)):
            # A few lines that each square the last would fill the memory.
            return Term(Op.STORABLE, Kind.NUMBER, (value,), nullable=value.nullable)
        return value

    def _call(self, node: nodes.Call) -> Steps:
        checker, name = self._checker, node.function.name
        arguments = [self._kept(each) for each in node.arguments]
        definition = checker.world.definitions.get(name)
        if definition is None:
            if name not in checker.report.excused:
                hint = advice.NAMES.get(name) or suggest(
                    name, [*checker.world.definitions, *COMMANDS]
                )
                checker.fail(node.function, f"unknown command '{name}'", hint)
        elif not isinstance(definition.body, tuple):
            hint = "use it in a command, or write the def with its commands in braces"
            checker.fail(node, f"'{name}' gives a value, and does nothing", hint)
        elif definitions.may_expand(checker, node, arguments, check_commands_alone):
            procedure = self._procedure(node, definition, definition.body, arguments)
            if definitions.spend(checker, node, sum(1 for _ in walk_steps(procedure.steps))):
                called = Term(Op.PROCEDURE, Kind.ANY, value=procedure)
                given = Term(Op.LIST, Kind.LIST, tuple(arguments))
                return (Step(StepOp.CALL, (called, given), node.span, (procedure.steps,)),)
        return ()

    def _procedure(
        self, call: nodes.Call, definition: nodes.Definition, body: nodes.Body, values: list[Term]
    ) -> Procedure:
        """Calls share one, unless they differ in something that its steps depend on."""
        checker, known = self._checker, self._checker.world.expansions.procedures
        kinds = tuple((each.kind, each.nullable) for each in values)
        key = definition, kinds, checker.scope.place, self._no_cancel
        if found := known.get(key) or known.get((key, self._default_reason)):
            return found
        pairs = zip(definition.parameters, kinds, strict=True)
        names = {name.name: variable(name.name, *kind) for name, kind in pairs}
        inner = checker.within(definitions.inside(checker.scope, definition, names))
        with definitions.expanding(checker.world, call):
            steps = Commands(inner, self._default_reason, self._no_cancel).body(body)
        found = Procedure(definition.name.name, definition.span, tuple(names.values()), steps)
        known[(key, self._default_reason) if Write.RESULT in writes_of(steps) else key] = found
        return found

    def _bind(self, name: nodes.Name, kind: Kind, nullable: bool = False) -> Term:
        if name.name in RESERVED:
            return self._checker.fail(name, f"'{name.name}' cannot be given a new meaning")
        return ERROR if kind is Kind.ERROR else variable(name.name, kind, nullable)

    def _if(self, node: nodes.If) -> Step:
        if len(node.branches) > LONGEST_CHAIN:
            self._checker.fail(node, f"this 'if' has more than {LONGEST_CHAIN} branches")
        tests = tuple(self._checker.check(test, Kind.TRUTH) for test, _ in node.branches)
        bodies = (*(self._inner(body) for _, body in node.branches), self._inner(node.otherwise))
        return Step(StepOp.IF, tests, node.span, bodies)

    def _for(self, node: nodes.For) -> Step:
        checker = self._checker
        iterable, test = node.iterable, None
        if isinstance(iterable, nodes.Operation) and iterable.operator == "where":
            iterable, test = iterable.operands
        values = self._iterated(node.name, iterable)
        if values.kind is Kind.ERROR:
            kind = Kind.ERROR
        elif squares := checker.attempt(values, Kind.AREA, iterable):
            kind, values = Kind.SQUARE, Term(Op.PLAYABLE, Kind.LIST, (squares,))
        elif values.op in ITEM_KINDS and values.kind is Kind.LIST:
            kind = ITEM_KINDS[values.op]
        elif values.kind in (Kind.LIST, Kind.ANY):
            kind, values = Kind.ANY, (
                values if values.op is Op.LIST else Term(Op.ITEMS, Kind.LIST, (values,))
            )
        else:
            kind, values = Kind.PIECE, checker.convert(values, Kind.PIECES, iterable)
        bound = self._bind(node.name, kind)
        if test and bound is not ERROR:
            values = self._narrowed(values, kind, node.name.name, test)
        return Step(
            StepOp.FOR,
            (bound, values),
            node.span,
            (self._inner(node.body, **{node.name.name: bound}),),
        )

    def _iterated(self, name: nodes.Name, node: nodes.Expression) -> Term:
        """In a selector's `where`, the loop's name is the candidate unless it has a meaning already."""
        checker = self._checker
        if not (isinstance(node, nodes.Selection) and node.where):
            return checker.infer(node, Kind.LIST)
        uses = [each for each in nodes.names_in(node.where) if each.name == name.name]
        if uses and name.name in checker.scope.names:
            message = f"this is the '{name.name}' from outside the loop, and not the loop's own"
            checker.report.warning(uses[0].span, message, "give the loop another name")
            uses = []
        parts = (each for each, _ in nodes.walk(node.where) if isinstance(each, nodes.Member))
        has_members = any(is_name(each.holder, name.name) for each in parts)
        is_taken = name.name in CANDIDATE_WORDS or checker.world.is_own_name(name.name)
        if not uses or (is_taken and not has_members):
            return checker.infer(node, Kind.LIST)
        return select(checker, node, Kind.LIST, name.name)

    def _narrowed(self, values: Term, kind: Kind, name: str, test: nodes.Expression) -> Term:
        each, scope = variable(name, kind), self._checker.scope
        if kind in (Kind.SQUARE, Kind.PIECE):
            scope = (testing_square if kind is Kind.SQUARE else testing_piece)(scope, each, PLAYER)
        condition = self._checker.within(scope.with_names({name: each})).check(test, Kind.TRUTH)
        return Term(Op.FILTER, values.kind, (each, values, condition))

    def _class(self, node: nodes.Expression) -> Term:
        term = self._checker.check(node, Kind.TYPE)
        if is_type_name(term):
            return Term(Op.CLASS, Kind.TYPE, value=term.value)
        return Term(Op.CLASS_NAMED, Kind.TYPE, (term,))

    def _effect(self, node: nodes.Expression) -> Term:
        world = self._checker.world
        name = world.reader.one_of(node, "effect", world.effects)
        return Term(Op.EFFECT, Kind.ANY, value=name) if name else ERROR

    def _piece(self, node: nodes.Expression, term: Term | None = None) -> Term:
        term = term or self._checker.infer(node, Kind.PIECE)
        if is_type_name(term):
            hint = f"write player.{term.value} or opponent.{term.value}, or put 'any {term.value}' in 'when:'"
            return self._checker.fail(node, f"which {term.value} is meant?", hint)
        if term.kind is Kind.SQUARE or (term.op is Op.LIST and len(term.args) == 1):
            if square := self._checker.attempt(term, Kind.SQUARE, node):
                return occupant_of(square)
        return self._checker.convert(term, Kind.PIECE, node)

    def _spot(self, node: nodes.Expression) -> Term:
        """Of several empty squares, one is picked at random."""
        if squares := empty_squares(self._checker, node):
            return random_square(self._checker, node, squares)
        return self._checker.check(node, Kind.SQUARE)

    def _create(self, node: nodes.Command, kind: nodes.Expression, place: nodes.Expression) -> Step:
        checker, made = self._checker, self._class(kind)
        owner = checker.check(node.side, Kind.SIDE) if node.side else PLAYER
        if not self._is_hand(place):
            return Step(StepOp.CREATE, (made, self._spot(place), owner), node.span)
        if isinstance(place, nodes.Member) and node.side:
            checker.fail(node.side, "this says twice whose hand it is", "leave out 'for …'")
        return Step(StepOp.ADD_TO_HAND, (made, self._owner_of(place, owner)), node.span)

    def _is_hand(self, node: nodes.Expression) -> bool:
        if isinstance(node, nodes.Name):
            return is_hand(node) and "hand" not in self._checker.scope.names
        return is_hand(node) and "hand" not in self._checker.world.pieces

    def _owner_of(self, hand: nodes.Expression, otherwise: Term) -> Term:
        return (
            self._checker.check(hand.holder, Kind.SIDE)
            if isinstance(hand, nodes.Member)
            else otherwise
        )

    def _remove(self, node: nodes.Command, subject: nodes.Expression) -> Step:
        if isinstance(subject, nodes.Operation) and subject.operator == "from":
            kind, hand = subject.operands
            if self._is_hand(hand):
                if not self._checker.world.has_hands:
                    self._checker.fail(hand, *advice.NO_HANDS)
                taken = self._class(kind), self._owner_of(hand, PLAYER)
                return Step(StepOp.REMOVE_FROM_HAND, taken, node.span)
        term = self._victims(node, subject)
        return Step(
            StepOp.REMOVE_ALL if term.kind is Kind.PIECES else StepOp.REMOVE, (term,), node.span
        )

    def _capture(self, node: nodes.Command, subject: nodes.Expression) -> Step:
        term = self._victims(node, subject)
        if term.kind is not Kind.PIECES:
            return Step(StepOp.CAPTURE, (term,), node.span)
        each = variable("victim", Kind.PIECE)
        return Step(
            StepOp.FOR, (each, term), node.span, ((Step(StepOp.CAPTURE, (each,), node.span),),)
        )

    def _victims(self, node: nodes.Command, subject: nodes.Expression) -> Term:
        """One piece, or a selection."""
        checker = self._checker
        term = checker.infer(subject, Kind.PIECE)
        if isinstance(subject, nodes.Selection) and subject.is_any and term is not ERROR:
            verb = node.verb
            hint = f"{verb} a selector, as in '{verb} pieces adjacent to target where Pawn'"
            return checker.fail(subject, "'any' is a test, and selects nothing", hint)
        if term.kind is Kind.AREA:
            term = both(EVERYONE, term)
        if term.kind in (Kind.GROUP, Kind.PIECES):
            return checker.convert(term, Kind.PIECES, subject)
        return self._piece(subject, term)

    def _transform(
        self, node: nodes.Command, piece: nodes.Expression, kind: nodes.Expression
    ) -> Step:
        return Step(StepOp.TRANSFORM, (self._piece(piece), self._class(kind)), node.span)

    def _move(self, node: nodes.Command, piece: nodes.Expression, square: nodes.Expression) -> Step:
        return Step(StepOp.MOVE, (self._piece(piece), self._spot(square)), node.span)

    def _swap(self, node: nodes.Command, one: nodes.Expression, other: nodes.Expression) -> Step:
        return Step(StepOp.SWAP, (self._piece(one), self._piece(other)), node.span)

    def _mark(self, node: nodes.Command, place: nodes.Expression, effect: nodes.Expression) -> Step:
        return self._on_squares(node, place, StepOp.MARK, self._effect(effect), PLAYER)

    def _unmark(self, node: nodes.Command, subject: nodes.Expression) -> Step:
        checker = self._checker
        if node.object:
            return self._on_squares(node, subject, StepOp.UNMARK, self._effect(node.object))
        if isinstance(subject, nodes.Name) and subject.name not in checker.scope.names:
            board = checker.world.board
            is_place = subject.name in (*board.zones, *checker.world.pieces, "pieces", "squares")
            if subject.name in checker.world.effects or not (
                is_place or subject.name[-1].isdigit()
            ):
                return Step(StepOp.UNMARK_EVERYWHERE, (self._effect(subject),), node.span)
        return self._on_squares(node, subject, StepOp.UNMARK)

    def _on_squares(
        self, node: nodes.Command, place: nodes.Expression, op: StepOp, *rest: Term
    ) -> Step:
        """One step for a square, or a loop for a zone, a list or a selection."""
        checker = self._checker
        term = checker.infer(place, Kind.SQUARE)
        if term.kind in (Kind.GROUP, Kind.PIECES):
            each, values = variable("other", Kind.PIECE), checker.convert(term, Kind.PIECES, place)
        elif term.kind is Kind.LIST and (term.op is not Op.LIST or len(term.args) != 1):
            each, values = variable("square", Kind.ANY), term
        elif term.kind is Kind.AREA:
            each, values = variable("square", Kind.SQUARE), Term(Op.PLAYABLE, Kind.LIST, (term,))
        else:
            return Step(op, (checker.convert(term, Kind.SQUARE, place), *rest), node.span)
        step = Step(op, (checker.convert(each, Kind.SQUARE, place), *rest), node.span)
        return Step(StepOp.FOR, (each, values), node.span, ((step,),))

    def _decide(self, node: nodes.Command, side: nodes.Expression) -> Step:
        op = StepOp.WIN if node.verb == "win" else StepOp.LOSE
        return Step(op, (self._checker.check(side, Kind.SIDE), self._reason(node)), node.span)

    def _draw(self, node: nodes.Command) -> Step:
        return Step(StepOp.DRAW, (self._reason(node),), node.span)

    def _reason(self, node: nodes.Command) -> Term:
        if node.object is None:
            return constant(self._default_reason, Kind.TEXT)
        term = self._checker.infer(node.object)
        is_text = term.kind in (Kind.ANY, Kind.TYPE, Kind.SIDE)
        return term if is_text else self._checker.convert(term, Kind.TEXT, node.object)

    def _cancel(self, node: nodes.Command) -> Step:
        if self._no_cancel:
            hint = "only a move or capture trigger that asks nothing can cancel"
            self._checker.fail(node, f"'cancel' cannot be used in {self._no_cancel}", hint)
        return Step(StepOp.CANCEL, (), node.span)


def check_commands_alone(checker: Checker, definition: nodes.Definition) -> None:
    assert isinstance(definition.body, tuple)
    Commands(checker, definition.name.name, no_cancel="").body(definition.body)
