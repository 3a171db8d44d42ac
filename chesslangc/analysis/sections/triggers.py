"""Checks triggers, and works out for which pieces each one runs."""

from dataclasses import replace

from chesslangc.analysis.checking.choices import read_choices
from chesslangc.analysis.checking.commands import Commands
from chesslangc.analysis.checking.conversions import army, member
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.masks import EVERYONE
from chesslangc.analysis.checking.scope import (
    EVENTS,
    MOVE_EVENTS,
    TURN_EVENTS,
    Scope,
    event_name,
    game_scope,
    in_event,
)
from chesslangc.analysis.checking.selections import matched_type, matches, selects_squares
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.inheritance.extensions import ANY
from chesslangc.analysis.inheritance.world import RESERVED, World
from chesslangc.analysis.model.access import Write
from chesslangc.analysis.model.game import TriggerModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    ERROR,
    PLAYER,
    TRUE,
    Kind,
    Steps,
    Term,
    constant,
    joined,
    terms_of,
    variable,
    walk,
    walk_steps,
)
from chesslangc.syntax import nodes


def read_triggers(world: World) -> list[TriggerModel]:
    declared: list[tuple[nodes.Braced, str | None]] = [
        (each, None) for each in world.triggers.values()
    ]
    for name, piece in world.pieces.items():
        declared += [(each, name) for each in world.fields(piece).triggers]
    declared += [(each, ANY) for each in world.triggers_of_any.values()]
    declared.sort(key=lambda pair: world.position(pair[0]))
    return [_Trigger(world, node, owner).model() for node, owner in declared]


def read_on_enter(world: World, effect: nodes.Braced, node: nodes.BodyField) -> TriggerModel:
    scope = in_event(game_scope("'on_enter'", may_roll=True), "move", world)
    steps = Commands(Checker(world, scope), effect.name.name, "'on_enter'").body(node.body)
    return TriggerModel(effect.name.name, node.span, "enter", steps, TRUE, node.span)


def _read_event(world: World, node: nodes.Expression) -> str | None:
    if isinstance(node, nodes.List):
        hint = "write a trigger for each; 'move' fires for captures too"
        world.reader.expected(node, "the name of one event", hint)
        return None
    return world.reader.one_of(node, "event", EVENTS)


def _conjuncts(node: nodes.Expression | None) -> tuple[nodes.Expression, ...]:
    if isinstance(node, nodes.Operation) and node.operator == "and":
        return tuple(part for operand in node.operands for part in _conjuncts(operand))
    return (node,) if node else ()


def _mentions(tree: object, name: str | None) -> bool:
    """`sq has piece` and `any piece` ask about any piece, and use no name."""
    if isinstance(tree, nodes.Operation) and tree.operator == "has":
        return _mentions(tree.operands[0], name)
    if isinstance(tree, nodes.Selection) and tree.is_any and is_name(tree.subject, "piece"):
        return _mentions((tree.region, tree.anchor), name)
    if isinstance(tree, nodes.For) and tree.name.name == name:  # The loop gives it a new meaning.
        among = tree.iterable
        return _mentions(
            replace(among, where=None) if isinstance(among, nodes.Selection) else among, name
        )
    if isinstance(tree, nodes.Name):
        return tree.name == name
    return any(_mentions(part, name) for part in nodes.parts_of(tree))


def _is_type(piece_type: Term, name: str) -> Term:
    return Term(Op.EQUAL, Kind.TRUTH, (piece_type, constant(name, Kind.TYPE)))


class _Trigger:
    def __init__(self, world: World, node: nodes.Braced, owner: str | None) -> None:
        self._world = world
        self._node = node
        self._owner = owner
        self._fields = fields = world.fields(node)
        on = fields.value("on")
        self._event = _read_event(world, on) if on else "move"
        self._tests = _conjuncts(fields.value("when"))
        self._anys = [
            t for t in self._tests if isinstance(t, nodes.Selection) and self._is_match(t)
        ]
        self._body = fields.bodies["do"].body if "do" in fields.bodies else ()
        self._piece_is_the_match = self._says_piece_for_the_match()

    def _is_match(self, test: nodes.Selection) -> bool:
        return test.is_any and not selects_squares(Checker(self._world, Scope("")), test)

    def model(self) -> TriggerModel:
        node, fields, reader = self._node, self._fields, self._world.reader
        when, optional, description = map(fields.value, ("when", "optional", "description"))
        model = TriggerModel(
            node.name.name, node.span, self._event or "move", (), TRUE, (when or node).span
        )
        model.optional = bool(optional and reader.flag(optional))
        model.description = (description and reader.text(description)) or ""
        scope = self._event_scope(model)
        candidates = [self._candidate(scope, each) for each in self._anys]
        inner = self._with_matches(scope, candidates)
        model.choices, inner = read_choices(self._world, inner, fields.plain.get("choose", []))
        model.steps = self._steps(inner, model)
        self._read_when(scope, model, candidates)
        self._complain(model)
        return model

    def _says_piece_for_the_match(self) -> bool:
        """In an event with no piece of its own, `piece` is what the first `any` matched."""
        if self._event in MOVE_EVENTS or self._owner or not self._anys:
            return False
        first = self._anys[0]
        others = tuple(replace(t, where=None) if t is first else t for t in self._tests)
        subject = next(nodes.names_in(first.subject), None)
        names_both = _mentions(first.where, "piece") and _mentions(
            first.where, subject.name if subject else None
        )
        return is_name(subject, "piece") or not (_mentions(others, "piece") or names_both)

    def _event_scope(self, model: TriggerModel) -> Scope:
        event, world = self._event, self._world
        scope = game_scope(f"a {event} trigger", may_roll=True)
        if event is None:  # It is misspelt, so no name is complained of.
            scope = in_event(scope, "check", world)
            return scope.with_names({name: ERROR for name in scope.names if name not in RESERVED})
        if event in MOVE_EVENTS:
            return in_event(scope, event, world)
        choices = tuple(self._fields.plain.get("choose", ()))
        uses_piece = _mentions((self._tests, self._body, choices), "piece")
        if self._owner == ANY:
            group = Term(Op.ARMY, Kind.GROUP, (PLAYER,)) if event in TURN_EVENTS else EVERYONE
        elif self._owner:
            group = army(PLAYER, constant(self._owner, Kind.TYPE))
            if event not in TURN_EVENTS:
                group = Term(Op.EVERY, Kind.GROUP, group.args[1:])
        elif event in TURN_EVENTS and uses_piece and not self._piece_is_the_match:
            group = Term(Op.ARMY, Kind.GROUP, (PLAYER,))
        else:
            return scope
        model.each = variable("piece", Kind.PIECE), Term(Op.PIECES_ON, Kind.PIECES, (group,))
        return scope.binding(piece=model.each[0])

    def _candidate(self, scope: Scope, node: nodes.Selection) -> tuple[Term, str | None]:
        type_name = matched_type(Checker(self._world, scope), node)
        return variable(type_name.lower() if type_name else "piece", Kind.PIECE), type_name

    def _with_matches(self, scope: Scope, candidates: list[tuple[Term, str | None]]) -> Scope:
        for candidate, type_name in reversed(candidates):
            scope = scope.matching(type_name, candidate) if type_name else scope
        return scope.binding(piece=candidates[0][0]) if self._piece_is_the_match else scope

    def _steps(self, scope: Scope, model: TriggerModel) -> Steps:
        no_cancel = "" if self._event in ("move", "capture", None) else scope.place
        if model.is_question:
            no_cancel = "a trigger that asks the player"
        return Commands(Checker(self._world, scope), model.name, no_cancel).body(self._body)

    def _read_when(
        self, scope: Scope, model: TriggerModel, candidates: list[tuple[Term, str | None]]
    ) -> None:
        checker, tests = Checker(self._world, scope), []
        used = {*terms_of(model.steps), *walk(*(each.options for each in model.choices))}
        if self._owner and self._owner != ANY and self._event in MOVE_EVENTS:
            tests.append(_is_type(member(scope.names["piece"], "type", Kind.TYPE), self._owner))
            if self._event == "promotion":
                tests = [
                    joined(Op.OR, [_is_type(event_name("mover", Kind.TYPE), self._owner), *tests])
                ]
        remaining = iter(candidates)
        for test in self._tests:
            if not (isinstance(test, nodes.Selection) and test in self._anys):
                tests.append(checker.check(test, Kind.TRUTH))
                continue
            candidate, _ = next(remaining)
            aliases = ["piece"] if self._piece_is_the_match and test is self._anys[0] else []
            found = matches(checker, test, *aliases)
            if candidate in used:
                model.matches.append((candidate, checker.convert(found, Kind.PIECES, test)))
            else:
                tests.append(
                    Term(Op.ANY if found.op is Op.FILTER else Op.TRUTHY, Kind.TRUTH, (found,))
                )
        model.when = joined(Op.AND, tests)

    def _complain(self, model: TriggerModel) -> None:
        report, fields, node = self._world.report, self._fields, self._node
        is_whole = fields.hold_all_of(node)
        if not self._body and is_whole:
            report.error(node.name.span, f"trigger '{model.name}' does nothing", "give it a 'do:'")
        if model.description and not model.is_question and is_whole:
            span = fields.plain["description"][0].key_span
            report.warning(
                span, "this description is never shown", "add 'optional: true' to ask it"
            )
        if model.event == "game_end":
            if model.is_question:
                report.error(node.name.span, "a game_end trigger cannot ask: the game is over")
            for step in walk_steps(model.steps):
                if Write.RESULT in step.op.writes:
                    verb = step.op.name.lower()
                    report.error(step.span, f"'{verb}' comes too late: the first result stands")
