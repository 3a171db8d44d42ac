"""A game with what each move did. It grows a move at a time, so no action replays the game."""

import time
from bisect import bisect_right
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from chesslang import Decision, Game, Move, MoveKind, RuleError, Side, tooling
from chesslang.trace import Entry, Trace, luck
from chesslang.trace.luck import Luck
from chesslangc.play.snapshot import Snapshot, snapshot, summed_up
from chesslangc.play.story import Intent, intent_of, result_of, what_it_needed

_MOST_CHANGES = 3
_UNSIGNED = (MoveKind.ACTION, MoveKind.ANSWER, MoveKind.PASS)
_serials = count(time.time_ns() // 1000)  # From the clock, so that a page outlives its server.


class Ply(NamedTuple):
    number: int
    side: Side
    move: Move
    san: str

    def __str__(self) -> str:
        return f"{self.number}{'...' if self.side.number else '.'} {self.san}"


def next_ply(game: Game, move: Move) -> Ply:
    return Ply(game.fullmove_number, game.turn, move, game.san(move))


@dataclass(frozen=True)
class Step:
    """The start of a game, or one move."""

    ply: Ply | None
    thrown: list[Luck]
    happenings: list[Entry]
    question: Decision | None  # It is left open.
    story: str = ""  # It says what came of an attack, where that is not plain to see.
    summary: str = ""  # It says what else the dice or an action changed.
    slides: Iterable[tuple[str, str]] = ()
    lunge: tuple[str, str] | None = None  # An attacker that stayed where it was, and its target.
    serial: int = field(default_factory=lambda: next(_serials))

    def play_in(self, copy: Game) -> None:
        """Makes the move in a copy of the game, with the dice that it had."""
        if self.ply:
            copy.push(self.ply.move, [each.throw.face for each in self.thrown] or None)


class Record:
    def __init__(self, game: Game) -> None:
        """No move may have been made in the game yet."""
        self.game = game
        self.opening = tooling.opening_of(game)
        thrown = luck.of_start(type(game), self.opening)
        self.steps = [Step(None, thrown, _happenings(game.trace()), game.pending)]

    @classmethod
    def of(cls, game: Game) -> "Record":
        root, moves = tooling.from_the_start(game)
        record = cls(root)
        with tooling.quietly(root):
            for move, faces in moves:
                record.play(move, faces)
        return record

    def play(self, move: Move, faces: Iterable[int] | None = None) -> Step:
        game = self.game
        if move.sequence and faces is None:  # A move and its answer were written as one.
            return [self.play(part) for part in move.sequence][-1]
        ply, intent = next_ply(game, move), intent_of(game, move)
        thrown = luck.push(game, move, faces)
        if thrown and move.kind not in _UNSIGNED:  # Only now is it known whether it gave check.
            ply = ply._replace(san=ply.san.rstrip("+#") + _sign(game, ply.side))
        after, happenings = snapshot(game), _happenings(game.trace())
        story = _story(game, intent, after, thrown, happenings)
        summary = summed_up(intent.before, after, _MOST_CHANGES) if thrown or move.action else ""
        motion = _slides(intent.before, after), _lunge(game, intent, after)
        self.steps.append(Step(ply, thrown, happenings, game.pending, story, summary, *motion))
        return self.steps[-1]

    def last_move_of(self, sides: Container[Side]) -> int | None:
        """Its index in `steps`."""
        steps = self.steps
        found = (n for n in reversed(range(len(steps))) if (p := steps[n].ply) and p.side in sides)
        return next(found, None)

    def take_back(self, sides: Container[Side]) -> list[Ply]:
        """Undoes the last move of one of these sides, and the replies to it."""
        first = self.last_move_of(sides) or len(self.steps)
        undone = [step.ply for step in self.steps[first:] if step.ply]
        for _ in undone:
            self.game.pop()
            self.steps.pop()
        return undone

    def steps_known(self, serial: int) -> int:
        """How many of the steps are known to someone who last saw the step with this serial."""
        return bisect_right(self.steps, serial, key=lambda step: step.serial)


def last_move_in(steps: list[Step]) -> Move | None:
    """An answer to a decision belongs to the move before it."""
    moves = (step.ply.move for step in reversed(steps) if step.ply)
    return next((move for move in moves if move.kind is not MoveKind.ANSWER), None)


def _sign(game: Game, mover: Side) -> str:
    try:
        if (outcome := game.outcome()) and outcome.winner:
            return "#"
        return "+" * any(royal.owner is not mover for royal in game.royals_in_check())
    except RuleError:
        return ""  # Whatever shows the position reports the failure.


def _happenings(trace: Trace) -> list[Entry]:
    return [entry for entry in trace if entry.kind in ("trigger", "roll", "action")]


def _story(
    game: Game, intent: Intent, after: Snapshot, thrown: list[Luck], trace: list[Entry]
) -> str:
    result, rolls = result_of(intent, after, trace), [entry.roll for entry in trace if entry.roll]
    if not result.text or (not rolls and _is_plain_capture(game, intent, after)):
        return ""
    story = f"{result.text}{': ' * bool(result.detail)}{result.detail}."
    if not rolls:
        return story
    with tooling.before_the_last_move(game):
        return f"{story} {what_it_needed(game, intent, thrown, rolls)}".strip()


def _is_plain_capture(game: Game, intent: Intent, after: Snapshot) -> bool:
    if len(intent.targets) != 1 or intent.targets[0] in after.men:
        return False
    landed: int | None = intent.move.to_square
    return game.spec.square(intent.before.men[intent.targets[0]].square) == landed


def _slides(before: Snapshot, after: Snapshot) -> list[tuple[str, str]]:
    ways = ((man.square, after.men.get(key, man).square) for key, man in before.men.items())
    return [(origin, target) for origin, target in ways if origin != target]


def _lunge(game: Game, intent: Intent, after: Snapshot) -> tuple[str, str] | None:
    if intent.move.from_square is None or not intent.targets:
        return None
    origin = game.spec.board.names[intent.move.from_square]
    men = intent.before.men
    has_stayed = any(
        man.square == origin == men.get(key, man).square for key, man in after.men.items()
    )
    return (origin, men[intent.targets[0]].square) if has_stayed else None
