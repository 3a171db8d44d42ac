"""What each rule reads and writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from chesslang.events import TRIED_EVENTS
from chesslangc.analysis.checking.conversions import is_type_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.affected import Affected
from chesslangc.analysis.deductions.extent import Extent, extent_of
from chesslangc.analysis.model.access import PLACES, Read, Write, all_reads
from chesslangc.analysis.model.game import Choice, GameModel, PieceModel, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    PLAYER,
    Step,
    Term,
    conjuncts,
    field_key,
    is_number,
    is_random,
    joined,
    own_reads,
    reads_of_steps,
    terms_of,
    walk,
    walk_steps,
)


@dataclass(frozen=True)
class Footprint:
    """Where `kit.Facts` has a field of the same name, that explains it."""

    trigger: TriggerModel
    is_random: bool
    movers: frozenset[str] | None
    victims: frozenset[str] | None
    creates: frozenset[str] | None
    marks: frozenset[str]
    from_hand: bool
    on_mark: str | None
    within: Extent | None
    becomes: frozenset[str] | None
    affected: Affected

    @property
    def is_tried(self) -> bool:
        """Whether it runs in a legality trial."""
        in_first_steps = self.trigger.event in (*TRIED_EVENTS, "action")
        return in_first_steps and not self.is_random and not self.trigger.is_question


def trigger_terms(trigger: TriggerModel) -> Iterator[Term]:
    yield from walk(*trigger.head_terms)
    yield from terms_of(trigger.steps)


def piece_terms(piece: PieceModel) -> Iterator[Term]:
    for track in piece.tracks:
        yield from walk(track.guard, track.test, track.passing, track.targets)
    yield from walk(piece.passes, *(each.victims for each in piece.takings))
    yield from walk(piece.must_promote, piece.drop, *(line.condition for line in piece.promotions))
    yield from walk(*piece.state.values())


def game_terms(game: GameModel) -> Iterator[Term]:
    rules = game.rules
    conditions = [
        *game.victories,
        *game.draws,
        *rules.restrict,
        *rules.must,
        *rules.most,
        *rules.forbid,
        *rules.turn.values(),
    ]
    conditions += filter(None, [rules.en_passant_condition, rules.progress, rules.lists_unmoved])
    conditions += filter(None, [game.hint, game.sight.squares])
    yield from walk(*(each.term for each in conditions), *game.state.values())
    yield from walk(*game.side_state.values())
    for piece in game.pieces:
        yield from piece_terms(piece)
    for trigger in game.all_triggers:
        yield from trigger_terms(trigger)


def game_reads(game: GameModel) -> Read:
    """All that its rules read. What a script or a test reads is not included."""
    by_terms = all_reads(map(own_reads, game_terms(game)))
    return by_terms | all_reads(trigger.reads for trigger in game.all_triggers)


def rolls_state(piece: PieceModel) -> bool:
    return any(map(is_random, piece.state.values()))


def footprints(game: GameModel) -> list[Footprint]:
    rolled = {piece.name for piece in game.pieces if rolls_state(piece)}
    return [_footprint(trigger, rolled, game.pieces) for trigger in game.all_triggers]


def _footprint(trigger: TriggerModel, rolled: set[str], pieces: list[PieceModel]) -> Footprint:
    steps, types = list(walk_steps(trigger.steps)), frozenset(p.name for p in pieces)
    placed = _types_placed(steps, PLACES, [])
    # A question's `when:` has been rolled by the time its answers are tried.
    rolls = Read.DICE in (reads_of_steps(trigger.steps) if trigger.is_question else trigger.reads)
    marks = [step for step in steps if Write.MARKS in step.op.writes]
    creations = [step for step in steps if Write.CREATES in step.op.writes]
    # A move that fails only a later part of the `when:` has rolled its dice by then. But the first
    # release let a plain test of a type spare that roll, and its saved games count on it.
    when = joined(Op.AND, takewhile(lambda part: not is_random(part), conjuncts(trigger.when)))
    affected, victims = Affected(trigger, pieces), types_required(trigger.when, "captured")
    if any(map(_is_capture, conjuncts(when))):
        victims = victims or affected.types_passing(when, "captured") or types
    elif trigger.event == "capture":
        victims = victims or affected.types_passing(when, "captured") or None
    return Footprint(
        trigger,
        is_random=rolls or bool(rolled if placed is None else rolled & placed),
        movers=types_required(trigger.when, "piece") or affected.types_passing(when, "piece"),
        victims=victims,
        creates=_types_placed(creations, Write.CREATES, trigger.choices),
        marks=frozenset(step.args[1].value for step in marks),
        from_hand=bool(creations) and all(_is_from_hand(e, trigger.choices) for e in creations),
        on_mark=_mark_required(when),
        within=extent_of(trigger),
        becomes=_types_placed(steps, Write.RECASTS, trigger.choices),
        affected=affected,
    )


def is_told_by_facts(test: Term, footprint: Footprint) -> bool:
    """Whether this part of a `when:` has narrowed the footprint."""
    names = ["piece", "captured"][: 1 + (footprint.victims is not None)]
    is_of_types = any(footprint.affected.types_passing(test, name) is not None for name in names)
    return bool(is_of_types or _is_capture(test) or _mark_required(test))


def _is_capture(test: Term) -> bool:
    return test.op in (Op.EXISTS, Op.IS_CAPTURE) and is_own(test.args[0], "captured")


def _mark_required(condition: Term) -> str | None:
    tests = (each.args for each in conjuncts(condition) if each.op is Op.HAS_MARK)
    return next((effect.value for square, effect in tests if is_own(square, "target")), None)


def _types_placed(steps: list[Step], how: Write, choices: list[Choice]) -> frozenset[str] | None:
    """None if they are known only in play."""
    types = [
        s.args[s.op.type_from] for s in steps if s.op.writes & how and s.op.type_from is not None
    ]
    types = [option for each in types for option in _options(choices, each)]
    is_known = all(each.op is Op.CLASS or is_type_name(each) for each in types)
    return frozenset(each.value for each in types) if is_known else None


def _is_from_hand(creation: Step, choices: list[Choice]) -> bool:
    listed = _chosen_from(choices, creation.args[0])
    return listed is not None and listed.op is Op.HAND and listed.args == (PLAYER,)


def _options(choices: list[Choice], piece_type: Term) -> tuple[Term, ...]:
    """What a type can be, if it is chosen from a list that is written out."""
    listed = _chosen_from(choices, piece_type)
    return listed.args if listed and listed.op is Op.LIST else (piece_type,)


def _chosen_from(choices: list[Choice], piece_type: Term) -> Term | None:
    for choice in choices:
        if piece_type.op is Op.CLASS_NAMED and piece_type.args == (choice.variable,):
            return choice.options.args[1] if choice.options.op is Op.FILTER else choice.options
    return None


def types_required(condition: Term, name: str) -> frozenset[str] | None:
    """The types that the event's `name` must have for the condition to hold."""
    if condition.op is Op.OR:
        parts = [types_required(each, name) for each in condition.args]
        return None if None in parts else frozenset().union(*filter(None, parts))
    if condition.op is Op.AND:
        found = (types_required(each, name) for each in conjuncts(condition))
        return next((each for each in found if each is not None), None)
    if condition.op not in (Op.EQUAL, Op.IN):
        return None
    subject, other = condition.args
    if is_type_name(subject):
        subject, other = other, subject
    is_its_type = (
        subject.op is Op.MEMBER and subject.value == "type" and is_own(subject.args[0], name)
    )
    options = other.args if other.op is Op.LIST else (other,)
    if (is_its_type or (name == "piece" and is_own(subject, "mover"))) and all(
        map(is_type_name, options)
    ):
        return frozenset(each.value for each in options)
    return None


def assignments(game: GameModel) -> list[tuple[tuple[str, str], Term]]:
    """Every value that a state field is given."""
    found = [(("game", name), term) for name, term in game.state.items()]
    found += [(("side", name), term) for name, term in game.side_state.items()]
    found += [
        (("piece", name), term) for piece in game.pieces for name, term in piece.state.items()
    ]
    for trigger in game.all_triggers:
        found += [
            (field_key(s.args[0]), s.args[1])
            for s in walk_steps(trigger.steps)
            if s.op is StepOp.SET
        ]
    return found


def numeric_fields(game: GameModel) -> frozenset[tuple[str, str]]:
    """The fields that only ever hold numbers, so that arithmetic on them needs no test."""
    if game.script:
        return frozenset()  # A script can put anything into any field.
    given = assignments(game)
    numeric = frozenset(key for key, _ in given)
    while others := {key for key, term in given if key in numeric and not is_number(term, numeric)}:
        numeric -= others
    return numeric
