"""Which features a game uses, so that it pays for no other."""

from chesslangc.analysis.checking.tracks import ends
from chesslangc.analysis.deductions.footprint import (
    assignments,
    footprints,
    game_reads,
    game_terms,
    numeric_fields,
)
from chesslangc.analysis.model.access import PLACES, Read, Write
from chesslangc.analysis.model.game import GameModel, PieceModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import PLAYER, Term


class Needs:
    def __init__(self, game: GameModel) -> None:
        self._game = game
        self.footprints = footprints(game)
        self.numeric_fields = numeric_fields(game)
        reads, writes = game_reads(game), game.writes
        used = {term.op for term in game_terms(game)}
        fields = {key for key, _ in assignments(game)}
        self.has_hands = bool(game.setup.hand) or Write.HANDS in writes
        self.has_blocks = bool(game.holes) or any(each.blocks != "none" for each in game.effects)
        self.has_passing = "pass" in game.rules.turn
        self.has_long_turns = "moves" in game.rules.turn
        self.marks_age = any(effect.duration is not None for effect in game.effects)
        self.uses_cooldown = ("piece", "cooldown") in fields
        self.pieces_have_state = any(holder == "piece" for holder, _ in fields)
        self.counts_moves = Read.MOVE_COUNTS in reads
        self.counts_checks = Read.CHECK_COUNTS in reads
        self.counts_positions = Read.POSITIONS in reads
        self.checks_set_positions_apart = Op.CHECKS in used
        self.check_limit = next(
            filter(None, (_check_limit(each.term) for each in game.victories)), None
        )
        self.absent_types = [piece.name for piece in game.pieces if piece.is_absent]
        self.reads_base_type = Read.BASE_TYPE in reads
        self.only_moves_place_pieces = not (game.script or writes & PLACES)
        self.progress_is_for_good = (
            self.only_moves_place_pieces
            and not (
                self.has_hands
                or self.has_long_turns
                or game.rules.progress
                or Op.PERPETUAL_CHECK in used
            )
            and not any(trigger.is_question for trigger in game.triggers)
            and all(map(self._only_advances, game.pieces))
        )
        self.colourbound = [
            p.name for p in game.pieces if game.setup.shuffled and self._keeps_colour(p)
        ]

    def _only_advances(self, piece: PieceModel) -> bool:
        """Whether a move that resets the clock for being this type's can never be undone."""
        game = self._game
        return "promote" not in piece.traits or (
            "castle" not in piece.traits
            and not any(
                piece.name in line.types for each in game.pieces for line in each.promotions
            )
            and all(
                ranks * forward > 0
                for side, forward in enumerate((1, -1))
                for track in piece.moves
                for _, ranks in ends(track.way, side, game.board)
            )
        )

    def _keeps_colour(self, piece: PieceModel) -> bool:
        offsets = {end for track in piece.moves for end in ends(track.way, 0, self._game.board)}
        return bool(offsets) and all((x + y) % 2 == 0 for x, y in offsets)

    def in_order(self, names: set[str]) -> list[str]:
        return [piece.name for piece in self._game.pieces if piece.name in names]


def _check_limit(term: Term) -> int | None:
    """The N of a victory `checks >= N`."""
    if term.op is not Op.ORDERED or term.value not in (">=", ">"):
        return None
    count, limit = term.args
    if (
        count.op is Op.CHECKS
        and count.args == (PLAYER,)
        and type(limit.value) is int
        and not limit.args
    ):
        return int(limit.value + (term.value == ">"))
    return None
