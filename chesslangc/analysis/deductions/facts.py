"""The facts that a module states about its rules as a whole. The runtime draws the conclusions."""

from dataclasses import dataclass, replace

from chesslangc.analysis.checking.tracks import ends, is_own
from chesslangc.analysis.deductions.footprint import (
    Footprint,
    assignments,
    footprints,
    game_reads,
    game_terms,
    numeric_fields,
)
from chesslangc.analysis.model.access import Read, Write
from chesslangc.analysis.model.game import GameModel, PieceModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import PLAYER, Term, walk, walk_steps


@dataclass(frozen=True)
class Facts:
    """Where `kit.Rules` has a field of the same name, that explains it."""

    footprints: list[Footprint]
    numeric_fields: frozenset[tuple[str, str]]
    has_blocks: bool  # A hole or a mark can stand in a piece's way.
    reads: Read
    has_hands: bool
    given_to_hands: tuple[str, ...] | None
    promotes_to: dict[str, tuple[str, ...]]
    checks_set_positions_apart: bool
    has_count: bool
    check_limit: int | None
    piece_fields: tuple[str, ...]
    colourbound: list[str]


def facts_of(game: GameModel) -> Facts:
    promotes_to = {
        piece.name: tuple(dict.fromkeys(name for line in piece.promotions for name in line.types))
        for piece in game.pieces
        if piece.promotions
    }
    fields = {name for (holder, name), _ in assignments(game) if holder == "piece"}
    of_rules = game_terms(replace(game, hint=None))  # A hint must not change what is a repeat.
    return Facts(
        footprints=footprints(game),
        numeric_fields=numeric_fields(game),
        has_blocks=bool(game.holes) or any(each.blocks != "none" for each in game.effects),
        reads=game_reads(game),
        has_hands=bool(game.setup.hand)
        or Write.HANDS in game.writes
        or any(p.is_endless for p in game.pieces),
        given_to_hands=_given_to_hands(game),
        promotes_to=promotes_to,
        checks_set_positions_apart=any(term.op is Op.CHECKS for term in of_rules),
        has_count=any(term.op is Op.COUNT_LIMIT for term in game_terms(game)),
        check_limit=next(filter(None, (_check_limit(each.term) for each in game.victories)), None),
        piece_fields=tuple(sorted(fields)),
        colourbound=[p.name for p in game.pieces if game.setup.shuffled and _keeps_colour(p, game)],
    )


def _given_to_hands(game: GameModel) -> tuple[str, ...] | None:
    steps = [step for trigger in game.all_triggers for step in walk_steps(trigger.steps)]
    known = (StepOp.ADD_TO_HAND, StepOp.REMOVE_FROM_HAND)
    if any(Write.HANDS in step.op.writes and step.op not in known for step in steps):
        return None
    types = [step.args[0] for step in steps if step.op is StepOp.ADD_TO_HAND]
    given = [each for each in types if not _is_type_of_victim(each)]
    if any(each.op is not Op.CLASS for each in given):
        return None
    names = [each.value for each in given] + [p.name for p in game.pieces if p.is_endless]
    return tuple(dict.fromkeys(names + [name for p in game.pieces for name in p.drops_as]))


def _is_type_of_victim(term: Term) -> bool:
    *outer, innermost = walk(term)
    return is_own(innermost, "captured") and all(e.op in (Op.CLASS_NAMED, Op.MEMBER) for e in outer)


def _keeps_colour(piece: PieceModel, game: GameModel) -> bool:
    offsets = {end for track in piece.moves for end in ends(track.way, 0, game.board)}
    return bool(offsets) and all((x + y) % 2 == 0 for x, y in offsets)


def _check_limit(term: Term) -> int | None:
    """The N of a victory `checks >= N`."""
    if term.op is not Op.ORDERED or term.value not in (">=", ">"):
        return None
    count, limit = term.args
    is_own_count = count.op is Op.CHECKS and count.args == (PLAYER,)
    if is_own_count and type(limit.value) is int and not limit.args:
        return int(limit.value + (term.value == ">"))
    return None
