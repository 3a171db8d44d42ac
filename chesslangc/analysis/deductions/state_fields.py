"""The fields of state that a game has a use for."""

from collections.abc import Set

from chesslangc.analysis.deductions.footprint import assignments, game_terms
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import field_key


def fields_in_use(game: GameModel) -> dict[str, tuple[str, ...]] | None:
    """By holder, "game", "side" or "piece". None if a script may read any field at all."""
    keys = {key for key, _ in assignments(game)}
    keys |= {field_key(term) for term in game_terms(game) if term.op is Op.FIELD}
    if game.script:
        if (named := game.script.state_fields) is None:
            return None
        keys |= {(holder, name) for holder in ("game", "side", "piece") for name in named}
    return by_holder(keys)


def by_holder(keys: Set[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    return {
        holder: tuple(sorted(name for owner, name in keys if owner == holder))
        for holder in sorted({owner for owner, _ in keys})
    }
