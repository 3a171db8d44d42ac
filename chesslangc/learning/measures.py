"""The features that do not depend on where the pieces stand."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import log
from operator import mul, sub
from statistics import fmean
from typing import NamedTuple

from chesslang import BLACK, WHITE, ChessLangError, Game, RuleError, Side, glance
from chesslang.board.geometry import squares_of
from chesslangc.learning.priors import (
    COUNT,
    FIRST_WORTH,
    IN_HAND,
    LATE,
    SMOOTH,
    Prior,
    prior_of_worth,
)

_MIDDLE_GAME = 0.25  # The share of pieces gone when each has just its plain worth.
_FREEDOM = 0.25  # The first guess at the weight of having many moves.
_LARGEST_NUMBER = 1e6  # A score that doubles with each move must not overflow the fit.


class HintError(ChessLangError):
    """A failing rule only ends one game, but with a failing hint there can be no play at all."""


class Measure(NamedTuple):
    """A few features, and how to read them all at once."""

    priors: list[Prior]
    read: Callable[[Game], Sequence[float]]


def measures_of(start: Game, worths: Sequence[float]) -> Iterator[Measure]:
    """`worths` are the first guesses for the types."""
    spec = start.spec
    yield _initiative(start, worths)
    yield _late_material(start, worths)
    if glance.checks_given(start):
        yield Measure([Prior(COUNT / 2, mean=2 * FIRST_WORTH)], _checks)
    if any(each.royal for each in start.pieces()) and not glance.must_escape_check(start):
        yield Measure([Prior(10 * SMOOTH)] * 2, _threats)
    if all(glance.royals(start, side).bit_count() == 1 for side in (0, 1)):
        yield _endgame(start)
    elif not any(each.royal for each in start.pieces()):
        yield _pursuit(start)
    if spec.has_hands:
        yield Measure([prior_of_worth(worth, IN_HAND) for worth in worths], _hands)
    if glance.has_hint(start):
        yield Measure([Prior(SMOOTH, mean=FIRST_WORTH)], _hint)
    if spec.effects:
        yield _marks(list(spec.effects))
    of_game, of_side, _ = glance.fields(start)
    of_pieces = [name for piece in start.pieces() for name in piece.fields]
    yield from (_piece_field(start, name) for name in _names(start, "piece", of_pieces))
    yield from map(_side_field, _names(start, "side", of_side))
    yield from map(_game_field, _names(start, "game", of_game))


def _names(start: Game, holder: str, at_the_start: Iterable[str]) -> list[str]:
    """A script can make up fields, and of those only the ones that exist at the start are known."""
    known = start.spec.state_fields
    return sorted(set(at_the_start) if known is None else known.get(holder, ()))


def _initiative(start: Game, worths: Sequence[float]) -> Measure:
    """Playing White, having the move, and having many moves to choose from.

    Unlike armies are taken to be even at first. Otherwise the fit would explain a fair game by
    making the pieces of the larger army worthless.
    """
    usual = len(start.legal_moves) or 1
    lead = sum(map(mul, _leads(start), worths))
    colour = Prior(SMOOTH + lead**2, mean=-lead)

    def read(game: Game) -> Sequence[float]:
        mover = 1 if game.turn is WHITE else -1
        return 1, mover, 0 if game.pending else mover * log((len(game.legal_moves) or 1) / usual)

    return Measure([colour, Prior(SMOOTH), Prior(SMOOTH, mean=_FREEDOM)], read)


def _late_material(start: Game, worths: Sequence[float]) -> Measure:
    """As the board empties, a lead in a type counts for more, and some types gain on others."""
    first_count, first_leads = len(start.pieces()) or 1, _leads(start)

    def read(game: Game) -> Sequence[float]:
        white, black, *_ = glance.bitboards(game)
        lateness = max(0, 1 - (white | black).bit_count() / first_count) - _MIDDLE_GAME
        return [lateness * change for change in map(sub, _leads(game), first_leads)]

    return Measure([prior_of_worth(worth / 2, LATE) for worth in worths], read)


def _leads(game: Game) -> list[int]:
    """How many more pieces of each type White has on the board."""
    white, black, *by_type = glance.bitboards(game)
    return [(each & white).bit_count() - (each & black).bit_count() for each in by_type]


def _checks(game: Game) -> Sequence[float]:
    white, black = glance.checks_given(game) or (0, 0)
    return [white - black]


def _threats(game: Game) -> Sequence[float]:
    """The attacks on royals that can be carried out at once, and those that must wait a turn."""
    on_white, on_black = glance.threats_to_royals(game, 0), glance.threats_to_royals(game, 1)
    return (on_black, -on_white) if game.turn is WHITE else (-on_white, on_black)


def _endgame(start: Game) -> Measure:
    """As the board empties, royals may want the centre, and the larger army's may hunt the other."""
    board, first_count = start.spec.board, len(start.pieces())
    squares = range(board.size)
    remoteness = [fmean(board.distance(a, b) for b in squares) for a in squares]
    scale = max(remoteness)

    def read(game: Game) -> Sequence[float]:
        white, black, *_ = glance.bitboards(game)
        lateness = 1 - 2 * (white | black).bit_count() / first_count
        if lateness <= 0:
            return 0, 0
        ours, theirs = (glance.royals(game, side).bit_length() - 1 for side in (0, 1))
        if ours < 0 or theirs < 0:
            return 0, 0
        larger = max(-1, min(white.bit_count() - black.bit_count(), 1))
        centre = 4 * (remoteness[theirs] - remoteness[ours]) / scale
        hunt = larger * (1 - board.distance(ours, theirs) / scale)
        return lateness * centre, lateness * hunt

    return Measure([Prior(SMOOTH, mean=FIRST_WORTH), Prior(SMOOTH, mean=2 * FIRST_WORTH)], read)


def _pursuit(start: Game) -> Measure:
    """Where there is no royal to hunt, the larger army may have to close in on the last enemies."""
    board, first_count = start.spec.board, len(start.pieces()) or 1
    squares = range(board.size)
    distances = [[board.distance(a, b) for b in squares] for a in squares]
    scale = fmean(map(fmean, distances)) or 1

    def read(game: Game) -> Sequence[float]:
        white, black, *_ = glance.bitboards(game)
        lateness = 1 - 2 * (white | black).bit_count() / first_count
        larger = max(-1, min(white.bit_count() - black.bit_count(), 1))
        if lateness <= 0 or not (larger and white and black):
            return [0]
        hunters, prey = map(squares_of, (white, black)[::larger])
        gaps = sum([min(map(distances[square].__getitem__, prey)) for square in hunters])
        return [lateness * larger * (1 - gaps / len(hunters) / scale)]

    return Measure([Prior(5 * SMOOTH, mean=2 * FIRST_WORTH)], read)


def _hands(game: Game) -> Sequence[float]:
    return list(map(sub, *glance.hands(game)))


def _hint(game: Game) -> Sequence[float]:
    try:
        return [_number(glance.hint(game, WHITE)) - _number(glance.hint(game, BLACK))]
    except RuleError as error:
        raise HintError(f"{error}\n'evaluate' failed at {game.fen()}") from None


def _marks(effects: list[str]) -> Measure:
    columns = {name: column for column, name in enumerate(effects)}

    def read(game: Game) -> Sequence[float]:
        sums = [0.0] * len(columns)
        for marks in glance.marks(game).values():
            for mark in marks:
                sums[columns[mark.name]] += _number(mark.owner)
        return sums

    return Measure([Prior(SMOOTH)] * len(columns), read)


def _piece_field(start: Game, name: str) -> Measure:
    """One sum for each type. It is taken from the starting value, or it would count pieces again."""
    columns = {kind: column for column, kind in enumerate(start.spec.piece_types)}
    usual = dict.fromkeys(columns, 0.0)
    usual.update({piece.type: _number(piece.fields[name]) for piece in start.pieces()})

    def read(game: Game) -> Sequence[float]:
        sums = [0.0] * len(columns)
        for piece in filter(None, glance.occupants(game)):
            if piece.fields[name] != usual[piece.type]:
                change = _number(piece.fields[name]) - usual[piece.type]
                sums[columns[piece.type]] += -change if piece.side else change
        return sums

    size = max(1, *map(abs, usual.values()))
    return Measure([Prior(COUNT / 4 / size, ("state", name))] * len(columns), read)


def _side_field(name: str) -> Measure:
    def read(game: Game) -> Sequence[float]:
        _, white, black = glance.fields(game)
        return [_number(white[name]) - _number(black[name])]

    return Measure([Prior(SMOOTH)], read)


def _game_field(name: str) -> Measure:
    """A field of the game may favour one colour, or whichever side has the move."""

    def read(game: Game) -> Sequence[float]:
        number = _number(glance.fields(game)[0][name])
        return [number, number if game.turn is WHITE else -number]

    return Measure([Prior(SMOOTH)] * 2, read)


def _number(value: object) -> float:
    if isinstance(value, Side):
        return 1 if value is WHITE else -1
    return value if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER else 0
