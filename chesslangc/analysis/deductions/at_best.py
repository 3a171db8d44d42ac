"""How far pieces could ever reach: a game in which only the fixed parts of conditions can fail."""

from dataclasses import replace

from chesslangc.analysis.checking.conversions import area
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.footprint import assignments
from chesslangc.analysis.model.game import GameModel, PieceModel, Track
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    FALSE,
    TRUE,
    Term,
    field_key,
    joined,
    negation,
    own_reads,
)

_NOBODY = area(0)
_OF_THE_TYPE = ("pos", "type", "owner", "value")


def with_conditions_met(game: GameModel) -> GameModel:
    values: dict[tuple[str, str], list[Term]] = {}
    for key, term in assignments(game):
        values.setdefault(key, []).append(term)
    pieces = [_piece(each, _constants(game, each, values)) for each in game.pieces]
    restrict = [replace(e, term=_at_best(e.term, set(), FALSE)) for e in game.rules.restrict]
    return replace(game, pieces=pieces, rules=replace(game.rules, restrict=restrict))


def _constants(
    game: GameModel, piece: PieceModel, values: dict[tuple[str, str], list[Term]]
) -> set[tuple[str, str]]:
    """The fields that are never given a second value, as a piece of this type reads them."""
    declared = {("game", name) for name in game.state} | {("piece", name) for name in piece.state}
    return {
        key
        for key in declared
        if not game.script and len(set(values[key])) == 1 and values[key][0].op is Op.CONSTANT
    }


def _piece(piece: PieceModel, constants: set[tuple[str, str]]) -> PieceModel:
    def loosened(track: Track) -> Track:
        guard, test = (each and _at_best(each, constants) for each in (track.guard, track.test))
        return replace(track, guard=guard, test=test)

    return replace(
        piece,
        moves=[*map(loosened, piece.moves)],
        captures=[*map(loosened, piece.captures)],
        takings=[
            replace(each, track=loosened(each.track), victims=_NOBODY) for each in piece.takings
        ],
    )


def _at_best(test: Term, constants: set[tuple[str, str]], hoped: Term = TRUE) -> Term:
    if test.op in (Op.AND, Op.OR):
        return joined(test.op, (_at_best(each, constants, hoped) for each in test.args))
    if test.op is Op.NOT:
        return negation(_at_best(test.args[0], constants, FALSE if hoped == TRUE else TRUE))
    return test if _is_fixed(test, constants) else hoped


def _is_fixed(term: Term, constants: set[tuple[str, str]]) -> bool:
    """Whether it follows from the piece, its square and its target alone."""
    if term.op is Op.MEMBER and term.value in _OF_THE_TYPE and is_own(term.args[0], "piece"):
        return True
    if term.op is Op.FIELD:
        holder = term.args[0]
        return field_key(term) in constants and (holder.op is Op.GAME or is_own(holder, "piece"))
    return not own_reads(term) and all(_is_fixed(each, constants) for each in term.args)
