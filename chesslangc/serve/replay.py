"""Plays a game again under rules that have changed, keeping its dice and its answers."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from chesslang import ChessLangError, Decision, Game, Move, RuleError, tooling
from chesslang.board.moves import NO
from chesslang.chance import Chance, Throw
from chesslang.trace import luck
from chesslang.trace.luck import Dice, Luck
from chesslangc.play.record import Ply, Record
from chesslangc.play.snapshot import Snapshot, board_difference, snapshot, state_difference


class Replayed(NamedTuple):
    record: Record
    warning: str  # It is empty if the game came out as before.
    declined: int  # So many new questions were answered "no".


class _Played(NamedTuple):
    ply: Ply
    thrown: list[Luck]


class _Passage(NamedTuple):
    """The start or a move, with the answers that followed it."""

    move: _Played | None
    answers: list[tuple[Decision, _Played]]
    left_open: Decision | None
    end: Snapshot


def replayed(variant: type[Game], old: Record) -> Replayed:
    replay = _Replay(variant, old)
    with tooling.quietly(replay.record.game):
        stop = replay.run()
    record = replay.record
    if replay.has_given_faces:  # They took nothing from the seed, which would give them again.
        record.game = record.game.copy(f"{old.opening.seed!r}/{len(record.steps)}")
    return Replayed(record, " ".join(filter(None, [*replay.remarks, stop])), replay.declined)


class _Replay:
    def __init__(self, variant: type[Game], old: Record) -> None:
        self.record = Record(_started(variant, old))
        self.remarks: list[str] = []
        self.has_given_faces = False
        self.declined = 0
        self._old = old
        self._have_pieces_differed = False

    def run(self) -> str:
        """Returns why it stopped early, if it did."""
        done, total = 0, len(self._old.steps) - 1
        for passage in _passages(self._old):
            place = str(passage.move.ply) if passage.move else "the start"
            try:
                if passage.move:
                    self._play(passage.move)
                    done += 1
                self._answer(passage)
            except ChessLangError as error:
                return f"Replayed {done} of {total} moves, and stopped at {place}: {error}."
            done += len(passage.answers)
            self._compare(passage.end, place)
        return ""

    def _answer(self, passage: _Passage) -> None:
        """An answer to a question that is no longer asked is left out."""
        game, unused = self.record.game, list(passage.answers)
        while question := game.pending:
            if match := next((each for each in unused if _is_same(each[0], question)), None):
                unused.remove(match)
                self._play(match[1])
            elif passage.left_open and _is_same(passage.left_open, question):
                return
            elif NO in game.legal_moves:
                self._push(NO, [])
                self.declined += 1
            else:
                raise RuleError(f"'{question.trigger}' now asks for a choice")

    def _play(self, played: _Played) -> None:
        self._push(self.record.game.parse_move(played.ply.move.uci()), played.thrown)

    def _push(self, move: Move, kept: list[Luck]) -> None:
        game, is_as_before = self.record.game, False
        with suppress(RuleError), luck.trying(game, move, None) as (thrown, _):
            is_as_before = _throws(thrown) == _throws(kept)
        if is_as_before:
            self.record.play(move)
            return
        with luck.trying(game, move, _dice(self._old, kept, len(self.record.steps))) as (thrown, _):
            faces = [each.throw.face for each in thrown]
        self.record.play(move, faces or None)
        self.has_given_faces = True

    def _compare(self, old: Snapshot, place: str) -> None:
        if self._have_pieces_differed:
            return
        new = snapshot(self.record.game)
        on_the_board = board_difference(old, new)
        self._have_pieces_differed = bool(on_the_board)
        if self.remarks:
            if on_the_board:
                self.remarks.append(f"After {place}, {on_the_board}.")
        elif difference := on_the_board or state_difference(old, new):
            self.remarks.append(f"The game comes out differently from {place}: {difference}.")


def _started(variant: type[Game], old: Record) -> Game:
    opening, kept = old.opening._replace(rolls=None, forks=()), old.steps[0].thrown
    faces = None
    if _throws(luck.of_start(variant, opening)) != _throws(kept):
        thrown = luck.of_start(variant, opening, _dice(old, kept, 0))
        faces = [each.throw.face for each in thrown if each.throw.is_die] or None
    game = variant(opening.fen, seed=opening.seed, rolls=faces, state=opening.state)
    return game.copy(f"{opening.seed!r}/0") if faces else game


def _dice(old: Record, kept: list[Luck], step: int) -> Dice:
    return Dice(kept, Chance.seeded(f"{old.opening.seed!r}/{step}/new"))


def _throws(thrown: list[Luck]) -> list[Throw]:
    return [each.throw for each in thrown]


def _is_same(old: Decision, new: Decision) -> bool:
    """A question is still itself after a change of its name or of its words, but not of both."""
    return old.trigger == new.trigger or old.description == new.description != ""


def _passages(old: Record) -> Iterator[_Passage]:
    game = old.game.root()
    move: _Played | None = None
    answers: list[tuple[Decision, _Played]] = []
    with tooling.quietly(game):
        for earlier, step in pairwise(old.steps):
            assert step.ply
            if earlier.question:
                answers.append((earlier.question, _Played(step.ply, step.thrown)))
            else:
                yield _Passage(move, answers, None, snapshot(game))
                move, answers = _Played(step.ply, step.thrown), []
            step.play_in(game)
        yield _Passage(move, answers, game.pending, snapshot(game))
