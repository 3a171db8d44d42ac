"""Judges the lines `seen` and `unseen`."""

from chesslang import Game, View
from chesslangc.analysis.model.game import Seen
from chesslangc.testing.failure import UnmetError


def check_seen(game: Game, claims: list[Seen], *, is_seen: bool) -> None:
    """What is said to be unseen must exist, or a slip of the pen would pass for a secret."""
    views = {side: game.view(side) for side in {claim.side for claim in claims}}
    for claim in claims:
        view = views[claim.side]
        if claim.effect or claim.field:
            what = f"{claim.holder}.state.{claim.field}"
            what = f"{claim.effect} on {claim.holder}" if claim.effect else what
            if not _has(game, claim):
                raise UnmetError(f"there is no {what} to see")
            sees = _has(view, claim)
        else:
            what, sees = claim.holder, game.spec.square(claim.holder) in view.visible
        if sees != is_seen:
            raise UnmetError(f"{claim.side} {'sees' if sees else 'does not see'} {what}")


def _has(position: Game | View, claim: Seen) -> bool:
    if claim.effect:
        return any(mark.name == claim.effect for mark in position.effects_at(claim.holder))
    if claim.holder == "game":
        return claim.field in position.state
    if claim.holder in ("White", "Black"):
        return claim.field in position.side_state(claim.holder)
    piece = position.piece_at(claim.holder)
    return piece is not None and claim.field in piece.state
