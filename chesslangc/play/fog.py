"""A game as one side knows it. Every word here comes from that side's views and its own moves."""

import hashlib
from itertools import pairwise
from typing import NamedTuple

from chesslang import Game, RuleError, Side, tooling
from chesslang.board.move_table import move_table
from chesslang.board.moves import PASS
from chesslang.formats.san import UNLETTERED
from chesslangc.play.record import Ply, Record, Step
from chesslangc.play.snapshot import Man, Snapshot, snapshot, summed_up

UNSEEN = "?"
HIDDEN_UNTIL_THE_END = "That would show what is hidden, so it must wait until the game is over."
_MOST_CHANGES = 4


def is_fogged(game: Game) -> bool:
    """The whole game shows once it is over."""
    if not game.spec.has_secrets:
        return False
    try:
        return game.outcome() is None
    except RuleError:
        return True


def without_secrets(error: Exception) -> str:
    """The words of a rule that fails may quote a hidden value."""
    if not isinstance(error, RuleError):
        return str(error)
    place = f"{error.path}:{error.line}: " if error.line else ""
    return f"{place}a rule has failed; the reason is not shown in a game with secrets"


class _Moment(NamedTuple):
    """What the side saw after one step of the real game."""

    serial: int
    ply: Ply | None  # Unless it was the side's own, only its number and side are used.
    turn: Side
    position: Snapshot
    unseen: frozenset[str]


class SeenRecord:
    """It stands in for a `Record`. The other side's turn is one step, however many moves it had."""

    def __init__(self, record: Record, side: Side | None) -> None:
        self.record, self.side = record, side
        self._copy = record.game.root()
        self._moments = [self._moment(record.steps[0], None)]
        self.steps: list[Step] = []
        self.game = self._copy
        self._renew()

    def catch_up(self) -> "SeenRecord":
        known = self.record.steps_known(self._moments[-1].serial)
        if known == len(self._moments) == len(self.record.steps):
            return self
        while len(self._moments) > known:
            self._copy.pop()
            self._moments.pop()
        with tooling.quietly(self._copy):
            for step in self.record.steps[known:]:
                ply = step.ply
                if ply and ply.side is self.side:
                    ply = ply._replace(san=tooling.seen_by(self._copy, self.side).san(ply.move))
                step.play_in(self._copy)
                self._moments.append(self._moment(step, ply))
        self._renew()
        return self

    def steps_known(self, serial: int) -> int:
        return next((n for n, step in enumerate(self.steps, 1) if step.serial == serial), 0)

    def _moment(self, step: Step, ply: Ply | None) -> _Moment:
        seen = tooling.seen_by(self._copy, self.side, with_moves=False)
        fog, names = tooling.fog_of(seen), seen.spec.square_names
        unseen = frozenset(name for square, name in enumerate(names) if fog >> square & 1)
        return _Moment(step.serial, ply, seen.turn, snapshot(seen), unseen)

    def _renew(self) -> None:
        try:
            self.game = tooling.seen_by(self._copy, self.side)
        except RuleError:
            self.game = tooling.seen_by(self._copy, self.side, with_moves=False)
        ends = [m for m in self._moments if not m.ply or m.ply.side in (self.side, m.turn.opponent)]
        self.steps = [Step(None, [], [], None, serial=-1)]
        for before, after in pairwise(ends):
            self.steps.append(self._step(before, after))

    def _step(self, before: _Moment, after: _Moment) -> Step:
        assert after.ply
        old, new, slides = _matched(before, after, self.side)
        ply = after.ply if after.ply.side is self.side else self._inferred(after.ply, new, slides)
        summary = summed_up(old, new, _MOST_CHANGES)
        # A real serial counts every move, seen or not. This one follows from the log alone.
        told = repr((self.steps[-1].serial, str(ply), summary, slides)).encode()
        serial = -1 - int.from_bytes(hashlib.sha256(told).digest()[:6])
        return Step(ply, [], [], None, summary, summary, slides, serial=serial)

    def _inferred(self, ply: Ply, new: Snapshot, slides: list[tuple[str, str]]) -> Ply:
        spec = self._copy.spec
        arrived = {man.square: man for man in new.men.values() if man.owner == ply.side}
        theirs = [(origin, target) for origin, target in slides if target in arrived]
        if len(theirs) != 1:
            return ply._replace(move=PASS, san=UNSEEN)
        ((origin, target),) = theirs
        letter = spec.piece_types[arrived[target].type].symbol
        letter = "" if letter == UNLETTERED else letter
        move = move_table(spec.board).plain[spec.square(origin)][spec.square(target)]
        return ply._replace(move=move, san=f"{letter}{origin}-{target}")


def _matched(
    before: _Moment, after: _Moment, side: Side | None
) -> tuple[Snapshot, Snapshot, list[tuple[str, str]]]:
    """Both positions, keyed so that only news differs, and the pieces that must have moved."""
    doubtful = before.unseen | after.unseen
    old, new = (
        {
            (man.square, man.owner): man
            for man in moment.position.men.values()
            if man.owner == side or man.square not in doubtful
        }
        for moment in (before, after)
    )
    slides = _slides(old, new, side, is_clear=not doubtful)
    for origin, target, owner in slides:
        old[target, owner] = old.pop((origin, owner))._replace(square=target)
    keys = {key: number for number, key in enumerate(sorted(old | new))}
    first, second = (
        moment.position._replace(
            men={keys[key]: man for key, man in men.items()},
            marks={mark for mark in moment.position.marks if mark[0] not in doubtful},
        )
        for moment, men in ((before, old), (after, new))
    )
    return first, second, [(origin, target) for origin, target, _ in slides]


def _slides(
    old: dict[tuple[str, str], Man],
    new: dict[tuple[str, str], Man],
    side: Side | None,
    *,
    is_clear: bool,
) -> list[tuple[str, str, str]]:
    """An enemy that leaves and one that comes need not be the same, unless there is no fog."""
    found = []
    come = [man for key, man in new.items() if key not in old]
    gone = [man for key, man in old.items() if key not in new]
    for man in (each for each in gone if is_clear or each.owner == side):
        allies = [each for each in come if each.owner == man.owner]
        is_alone = sum(each.owner == man.owner for each in gone) == 1  # It may have promoted.
        alike = [each for each in allies if each.type == man.type] or allies * is_alone
        if len(alike) == 1:
            come.remove(alike[0])
            found.append((man.square, alike[0].square, man.owner))
    return found
