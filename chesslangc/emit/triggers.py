"""Writes the functions of triggers and actions."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from chesslangc.analysis.checking.scope import MOVE_EVENTS
from chesslangc.analysis.deductions.footprint import Footprint
from chesslangc.analysis.model.access import TAKES_AWAY, Write, words
from chesslangc.analysis.model.game import TriggerModel
from chesslangc.analysis.model.terms import TRUE, Term, walk
from chesslangc.emit.conditions import write_carriers, write_firing
from chesslangc.emit.expressions import Expressions
from chesslangc.emit.functions import Module, call, tuple_of, unpack_event
from chesslangc.emit.steps import terms_in_place, write_procedures, write_steps

_STOPS_LOOPS = {Write.RESULT: "game.result", Write.CANCELS: "event.cancelled"}


def write_trigger(module: Module, footprint: Footprint, name: str) -> str:
    """Writes a trigger's functions, and returns the code that registers them."""
    trigger = footprint.trigger
    write_procedures(module, trigger.steps, is_mid_move=_is_mid_move(trigger))
    module.out.blank()
    module.out.quote(trigger.span)
    random, facts = footprint.is_random or None, _facts(footprint)
    description = repr(trigger.description) if trigger.description else None
    if trigger.event == "action":
        return call(
            "kit.Action",
            repr(trigger.name),
            name,
            timing=None if trigger.timing == "instead" else repr(trigger.timing),
            by=trigger.by and tuple(trigger.by),
            **_Asked(module, trigger).write(name),
            description=description,
            optional=trigger.optional or None,
            completes=trigger.completes or None,
            rides_on=write_carriers(module, trigger),
            random=random,
            facts=facts,
        )
    head = (repr(trigger.name), repr(trigger.event), name)
    if not trigger.is_question:
        _write_automatic(module, trigger, name)
        firing = write_firing(module, footprint)
        return call("kit.Trigger", *head, random=random, facts=facts, set_off_by=firing)
    return call(
        "kit.Question",
        *head,
        description=description,
        random=random,
        optional=None if trigger.optional else False,
        **_Asked(module, trigger).write(name),
        facts=facts,
    )


def _facts(footprint: Footprint) -> str:
    def listed(names: frozenset[str] | None) -> tuple[str, ...] | None:
        return None if names is None else tuple(sorted(names))

    writes, affected = footprint.trigger.writes, footprint.affected
    return call(
        "kit.Facts",
        writes=repr(words(writes)),
        movers=listed(footprint.movers),
        victims=listed(footprint.victims),
        creates=listed(footprint.creates or None),
        marks=listed(footprint.marks or None),
        from_hand=footprint.from_hand or None,
        on_mark=footprint.on_mark and repr(footprint.on_mark),
        within=footprint.within,
        becomes=listed(footprint.becomes) if Write.RECASTS in writes else None,
        spares_friends=affected.spares_friends or None,
        spares_royals=affected.spares_royals or None,
        places_only_friends=affected.places_only_friends or None,
        recasts_for_player=affected.recasts_for_player or None,
    )


def _is_mid_move(trigger: TriggerModel) -> bool:
    return trigger.event in (*MOVE_EVENTS, "enter", "turn_end") or trigger.timing == "with"


def _expressions(module: Module, trigger: TriggerModel) -> Expressions:
    code = module.expressions(is_mid_move=_is_mid_move(trigger))
    if trigger.event not in (*MOVE_EVENTS, "enter"):
        for variable in [each for each, _ in trigger.loops if each.value.name == "piece"][:1]:
            code.name(variable, "piece")
    return code


def _write_automatic(module: Module, trigger: TriggerModel, name: str) -> None:
    out, code, place = module.out, _expressions(module, trigger), trigger.when_span
    with ExitStack() as blocks:
        blocks.enter_context(
            out.block(f"def {name}(game: kit.RuleApi, event: kit.Event) -> None", trigger.span)
        )
        sources = (pieces for _, pieces in trigger.loops)
        unpack_event(out, [*walk(trigger.when, *sources), *terms_in_place(trigger.steps)])
        tests = [] if trigger.when == TRUE else [f"({code.test(trigger.when)})"]
        if trigger.each:
            piece, pieces = map(code.value, trigger.each)
            blocks.enter_context(out.block(f"for {piece} in {pieces}", place))
            if trigger.writes & (TAKES_AWAY | Write.CANCELS):
                tests.insert(0, f"game.is_on_board({piece})")
        if tests:
            blocks.enter_context(out.block(f"if {' and '.join(tests)}", place))
        for match, found in trigger.matches:
            blocks.enter_context(
                out.block(f"for {code.value(match)} in {code.value(found)}", place)
            )
        write_steps(out, code, trigger.steps)
        endings = [test for write, test in _STOPS_LOOPS.items() if write in trigger.writes]
        if endings and trigger.loops:
            with out.block(f"if {' or '.join(endings)}"):
                out.line("return")


@dataclass
class _Asked:
    """An action, or a trigger that waits for its player. Each part is a function of its own."""

    module: Module
    trigger: TriggerModel

    def write(self, name: str) -> dict[str, str]:
        trigger, out, helpers = self.trigger, self.module.out, {}
        with self._function(name, "None", terms_in_place(trigger.steps)) as code:
            write_steps(out, code, trigger.steps)
        if trigger.when != TRUE:
            helpers["when"] = self.module.claim(f"{name}_applies")
            with self._function(helpers["when"], "bool", walk(trigger.when)) as code:
                out.line(f"return {code.boolean(trigger.when)}", trigger.when_span)
        if loops := trigger.loops:
            helpers["subjects"] = self.module.claim(f"{name}_subjects")
            with out.block(
                f"def {helpers['subjects']}(game: kit.RuleApi, event: kit.Event) -> list[tuple[kit.Piece, ...]]"
            ):
                unpack_event(out, walk(*(pieces for _, pieces in loops)))
                code = _expressions(self.module, trigger)
                clauses = " ".join(
                    f"for {code.value(each)} in {code.value(of)}" for each, of in loops
                )
                out.line(
                    f"return [{tuple_of(code.value(each) for each, _ in loops)} {clauses}]",
                    trigger.when_span,
                )
        choices = [self._write_choice(name, index) for index in range(len(trigger.choices))]
        if choices:
            helpers["choices"] = tuple_of(choices)
        return helpers

    def _write_choice(self, name: str, index: int) -> str:
        choice = self.trigger.choices[index]
        function = self.module.claim(f"{name}_{choice.variable.value.name}_options")
        terms = (term for term in walk(choice.options) if term != choice.variable)
        with self._function(function, "Any", terms) as code:
            self.module.out.line(f"return {code.value(choice.options)}", choice.span)
        return call("kit.Choice", repr(choice.kind), function)

    @contextmanager
    def _function(self, name: str, returns: str, terms: Iterable[Term]) -> Iterator[Expressions]:
        out, trigger, used = self.module.out, self.trigger, list(terms)
        code = _expressions(self.module, trigger)
        with out.block(
            f"def {name}(game: kit.RuleApi, event: kit.Event) -> {returns}", trigger.span
        ):
            unpack_event(out, used)
            for index, (subject, _) in enumerate(trigger.loops):
                if subject in used:
                    out.line(f"{code.value(subject)} = event.subjects[{index}]")
            for index, choice in enumerate(trigger.choices):
                if choice.variable in used:
                    out.line(f"{code.value(choice.variable)} = event.choices[{index}]")
            yield code
