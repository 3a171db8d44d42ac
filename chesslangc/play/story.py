"""What came of a move in a player's words: a hit or a miss, and what its roll needed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import NamedTuple

from chesslang import Game, Move, MoveKind, RuleError
from chesslang.chance import Chance
from chesslang.dice import Roll
from chesslang.trace import Entry, luck
from chesslang.trace.luck import Dice, Luck
from chesslang.trace.narration import CANCELLING
from chesslangc.play.snapshot import Snapshot, field_changes, snapshot
from chesslangc.play.text import listed, sentence

_MOST_WAYS = 6**3  # Of one roll. Beyond this, what it needed is not worked out.
_FEW_WAYS = 8
_TRIES = 4  # For dice that another roll would have led to, such as the damage after a hit.


class Intent(NamedTuple):
    """What a move sets out to do."""

    move: Move
    before: Snapshot
    targets: list[int]  # The ids of its victims, or else of the enemies that it chooses.
    is_capture: bool


class Result(NamedTuple):
    """Its text is empty unless the move was an attack or was cancelled."""

    text: str = ""
    detail: str = ""
    has_failed: bool = False


def intent_of(game: Game, move: Move) -> Intent:
    targets = victims = game.victims(move)
    if move.kind in (MoveKind.ACTION, MoveKind.ANSWER):
        chosen = filter(None, map(game.piece_at, game.spec.squares_of(move)))
        targets = [piece for piece in chosen if piece.owner is not game.turn]
    return Intent(move, snapshot(game), [piece.id for piece in targets], bool(victims))


def result_of(intent: Intent, after: Snapshot, trace: Sequence[Entry]) -> Result:
    has_rolled = any(entry.roll for entry in trace)
    if not intent.targets or not (intent.is_capture or has_rolled):
        is_cancelled = any(entry.text == CANCELLING for entry in trace)
        return Result("The move is called off", has_failed=True) if is_cancelled else Result()
    was, now, struck = intent.before.men, after.men, _struck(trace)
    taken = [key for key in intent.targets if key not in now]
    hit = [key for key in intent.targets if key in struck and now.get(key, was[key]) != was[key]]
    missed = [key for key in intent.targets if key not in taken + hit]
    fates = {"takes": taken, "hits": hit, "misses" if has_rolled else "fails to take": missed}
    text = ", and ".join(
        f"{verb} {listed([str(was[key]) for key in keys])}" for verb, keys in fates.items() if keys
    )
    wounds = (each for key in hit for each in field_changes(was[key].state, now[key].state))
    return Result(sentence(text), ", ".join(wounds), not (taken or hit))


def _struck(trace: Sequence[Entry]) -> set[int | None]:
    """The pieces that the attack changed. A later rule, such as one that heals, is no part of it."""
    cancels = [index for index, entry in enumerate(trace) if entry.text == CANCELLING]
    rolls = [index for index, entry in enumerate(trace) if entry.roll]
    decided = (cancels or rolls or [len(trace)])[-1]
    later = (index for index in range(decided, len(trace)) if trace[index].kind == "trigger")
    return {entry.piece_id for entry in trace[: next(later, len(trace))]}


def what_it_needed(game: Game, intent: Intent, thrown: list[Luck], rolls: list[Roll]) -> str:
    """For the first roll that decided between success and failure, with the others as they fell.

    The game must stand before the move.
    """
    places = [index for index, each in enumerate(thrown) if each.throw.is_die]
    for number, roll in enumerate(rolls):
        own, places = places[: len(roll.dice)], places[len(roll.dice) :]
        with suppress(RuleError, IndexError):  # Other faces may break a rule, or skip the roll.
            if need := _threshold(set(_trials(game, intent, thrown, own, number))):
                return f"Rolled {roll.total} on {roll.notation}, and needed {need}."
    return ""


def _trials(
    game: Game, intent: Intent, thrown: list[Luck], places: list[int], number: int
) -> Iterator[tuple[int, bool]]:
    """Each total that one roll can have, with whether the move then succeeds."""

    def trial(faces: Sequence[int]) -> tuple[int, bool]:
        other = list(thrown)
        for place, face in zip(places, faces, strict=True):
            other[place] = other[place]._replace(throw=other[place].throw._replace(face=face))
        return _trial(game, intent, other, number)

    dice = [thrown[place].throw for place in places]
    faces = [range(die.lowest, die.lowest + die.sides) for die in dice]
    ways = prod(map(len, faces))
    if ways > _MOST_WAYS:
        return
    # A large roll is tried in full only if its extremes show that it matters.
    if ways <= _FEW_WAYS or len({trial([each[end] for each in faces])[1] for end in (0, -1)}) > 1:
        yield from map(trial, product(*faces))


def _trial(game: Game, intent: Intent, thrown: list[Luck], number: int) -> tuple[int, bool]:
    for seed in range(_TRIES):
        dice = Dice(thrown, Chance.seeded(seed))
        with luck.trying(game, intent.move, dice) as (_, trace):
            has_failed = result_of(intent, snapshot(game), trace).has_failed
        if not (has_failed and dice.has_run_out):
            break
    return [entry.roll for entry in trace if entry.roll][number].total, not has_failed


def _threshold(trials: set[tuple[int, bool]]) -> str:
    good, bad = ({total for total, is_good in trials if is_good is each} for each in (True, False))
    if good and bad and min(good) > max(bad):
        return f"{min(good)}{' or more' * (len(good) > 1)}"
    if good and bad and max(good) < min(bad):
        return f"{max(good)}{' or less' * (len(good) > 1)}"
    return ""
