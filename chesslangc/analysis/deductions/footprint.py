"""What each rule reads and writes."""

from collections.abc import Iterator
from dataclasses import dataclass

from chesslangc.analysis.checking.conversions import is_type_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.access import PLACES, TAKES_AWAY, Read, Write, all_reads
from chesslangc.analysis.model.game import GameModel, PieceModel, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    Step,
    Term,
    conjuncts,
    field_key,
    is_number,
    is_random,
    own_reads,
    reads_of_steps,
    terms_of,
    walk,
    walk_steps,
)

_SAVING = TAKES_AWAY | Write.MOVES | Write.RECASTS | Write.CANCELS


@dataclass(frozen=True)
class Footprint:
    trigger: TriggerModel
    is_random: bool
    saves: bool  # It could keep a captured royal on the board, or take its captor's away.
    disturbs: bool  # It could open or make a route to the mover's royal.
    shields: bool  # It could close such a route.
    left_behind: frozenset[str]  # It disturbs only by creating these types on `origin`.
    movers: frozenset[str] | None  # Only moves of these types set it off. None means any.
    victims: frozenset[str] | None

    @property
    def is_tried(self) -> bool:
        """Whether it runs in a legality trial."""
        in_first_steps = self.trigger.event in ("move", "capture", "promotion", "enter")
        return in_first_steps and not self.is_random and not self.trigger.is_question


def trigger_terms(trigger: TriggerModel) -> Iterator[Term]:
    yield from walk(*trigger.head_terms)
    yield from terms_of(trigger.steps)


def piece_terms(piece: PieceModel) -> Iterator[Term]:
    for track in piece.moves + piece.captures + piece.friendly_captures:
        yield from walk(track.guard, track.test)
    yield from walk(piece.must_promote, piece.drop, *(line.condition for line in piece.promotions))
    yield from walk(*piece.state.values())


def game_terms(game: GameModel) -> Iterator[Term]:
    rules = game.rules
    conditions = [*game.victories, *game.draws, *rules.must, *rules.forbid, *rules.turn.values()]
    conditions += filter(None, [rules.en_passant_condition, rules.progress])
    yield from walk(*(each.term for each in conditions), *game.state.values())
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
    blocking = {effect.name: effect.blocks for effect in game.effects if effect.blocks != "none"}
    return [_footprint(trigger, rolled, blocking) for trigger in game.all_triggers]


def _footprint(trigger: TriggerModel, rolled: set[str], blocking: dict[str, str]) -> Footprint:
    steps = list(walk_steps(trigger.steps))
    writes = trigger.writes
    made = [
        step.args[step.op.type_from]
        for step in steps
        if step.op.writes & PLACES and step.op.type_from is not None
    ]
    # A question's `when:` has been rolled by the time its answers are tried.
    rolls = Read.DICE in (reads_of_steps(trigger.steps) if trigger.is_question else trigger.reads)
    marked = {blocking.get(step.args[1].value) for step in steps if Write.MARKS in step.op.writes}
    unmarks = bool(blocking) and Write.UNMARKS in writes
    creations = [step for step in steps if Write.CREATES in step.op.writes]
    upsets = bool(writes & _SAVING) or unmarks or "friend" in marked
    only_refills = not upsets and all(map(_refills_origin, creations))
    return Footprint(
        trigger,
        is_random=rolls
        or any(each.value in rolled if each.op is Op.CLASS else rolled for each in made),
        saves=bool(writes & _SAVING),
        disturbs=upsets or bool(creations),
        shields=bool(marked & {"enemy", "all"}),
        left_behind=frozenset(step.args[0].value for step in creations if only_refills),
        movers=types_required(trigger.when, "piece"),
        victims=types_required(trigger.when, "captured"),
    )


def _refills_origin(step: Step) -> bool:
    if step.op is not StepOp.CREATE:
        return False
    kind, square, _ = step.args
    return kind.op is Op.CLASS and is_own(square, "origin")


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
