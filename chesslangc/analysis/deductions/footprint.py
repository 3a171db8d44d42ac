"""What each rule reads and writes."""

from collections.abc import Iterator
from dataclasses import dataclass

from chesslangc.analysis.checking.conversions import is_type_name
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.game import GameModel, PieceModel, TriggerModel
from chesslangc.analysis.model.terms import (
    RANDOM,
    Term,
    conjuncts,
    field_key,
    is_number,
    is_random,
    terms_of,
    walk,
    walk_steps,
)

_SAVING = {"remove", "remove_all", "transform", "move", "set_owner", "cancel"}


@dataclass(frozen=True)
class Footprint:
    trigger: TriggerModel
    is_random: bool
    saves: bool  # could keep a captured royal on the board, or take its captor's away
    disturbs: bool  # could open or make a route to the mover's royal
    shields: bool  # could close one
    left_behind: frozenset[str]  # the types that it creates on `origin`, if it disturbs only so
    movers: frozenset[str] | None  # the only types whose moves can set it off, if it says
    victims: frozenset[str] | None

    @property
    def is_tried(self) -> bool:
        """Whether it runs in a legality trial."""
        in_first_steps = self.trigger.event in ("move", "capture", "promotion", "enter")
        return in_first_steps and not self.is_random and not self.trigger.is_question


def trigger_terms(trigger: TriggerModel) -> Iterator[Term]:
    yield from walk(trigger.when, trigger.choice.condition if trigger.choice else None)
    yield from walk(*(pieces for _, pieces in trigger.loops))
    yield from terms_of(trigger.steps)


def piece_terms(piece: PieceModel) -> Iterator[Term]:
    for track in piece.moves + piece.captures + piece.betrayals:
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


def rolls_state(piece: PieceModel) -> bool:
    return any(map(is_random, piece.state.values()))


def footprints(game: GameModel) -> list[Footprint]:
    rolled = {piece.name for piece in game.pieces if rolls_state(piece)}
    blocking = {effect.name: effect.blocks for effect in game.effects if effect.blocks != "none"}
    return [_footprint(trigger, rolled, blocking) for trigger in game.all_triggers]


def _footprint(trigger: TriggerModel, rolled: set[str], blocking: dict[str, str]) -> Footprint:
    steps = list(walk_steps(trigger.steps))
    ops = {step.op for step in steps}
    made = [
        step.args[step.op == "transform"] for step in steps if step.op in ("create", "transform")
    ]
    # A question's `when:` has been rolled by the time its answers are tried.
    tried = terms_of(trigger.steps) if trigger.is_question else trigger_terms(trigger)
    rolls = any(term.op in RANDOM for term in tried)
    marked = {blocking.get(step.args[1].value) for step in steps if step.op == "mark"}
    unmarks = bool(blocking and ops & {"unmark", "unmark_everywhere"})
    created = [step.args for step in steps if step.op == "create"]
    upsets = bool(ops & _SAVING) or unmarks or "friend" in marked
    only_refills = not upsets and all(
        kind.op == "class" and is_own(square, "origin") for kind, square, _ in created
    )
    return Footprint(
        trigger,
        is_random=rolls
        or any(each.value in rolled if each.op == "class" else rolled for each in made),
        saves=bool(ops & _SAVING),
        disturbs=upsets or bool(created),
        shields=bool(marked & {"enemy", "all"}),
        left_behind=frozenset(kind.value for kind, _, _ in created if only_refills),
        movers=types_required(trigger.when, "piece"),
        victims=types_required(trigger.when, "captured"),
    )


def types_required(condition: Term, name: str) -> frozenset[str] | None:
    """The types that the event's `name` must have for the condition to hold."""
    if condition.op == "or":
        parts = [types_required(each, name) for each in condition.args]
        return None if None in parts else frozenset().union(*filter(None, parts))
    if condition.op == "and":
        found = (types_required(each, name) for each in conjuncts(condition))
        return next((each for each in found if each is not None), None)
    if condition.op not in ("==", "in"):
        return None
    subject, other = condition.args
    if is_type_name(subject):
        subject, other = other, subject
    is_its_type = (
        subject.op == "member" and subject.value == "type" and is_own(subject.args[0], name)
    )
    options = other.args if other.op == "list" else (other,)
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
            (field_key(s.args[0]), s.args[1]) for s in walk_steps(trigger.steps) if s.op == "set"
        ]
    return found


def numeric_fields(game: GameModel) -> frozenset[tuple[str, str]]:
    """The fields that only ever hold numbers, so that arithmetic on them needs no test."""
    if game.script:
        return frozenset()  # it can put anything into any field
    given = assignments(game)
    numeric = frozenset(key for key, _ in given)
    while others := {key for key, term in given if key in numeric and not is_number(term, numeric)}:
        numeric -= others
    return numeric
