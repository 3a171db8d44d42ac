"""Victories that never come, or that go to the wrong side."""

from collections.abc import Iterator

from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.access import PLACES, TAKES_AWAY, Write
from chesslangc.analysis.model.game import Condition, GameModel, PieceModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import FALSE, PLAYER, Kind, Term, conjuncts, walk
from chesslangc.diagnostics import Report

_Warning = tuple[str, str]  # It holds a message and a hint.


def check_victories(game: GameModel, report: Report) -> None:
    for victory in game.victories:
        if victory.span.source is game.source:
            for message, hint in _warnings(game, victory):
                report.warning(victory.span, message, hint)


def _warnings(game: GameModel, victory: Condition) -> Iterator[_Warning]:
    name, term = victory.name, victory.term
    if name == "checkmate" and term == FALSE and _must_escape(game):
        hint = "remove 'checkmate', and add 'can_ignore: true' under 'rules:' and 'check:'"
        yield "a royal must still escape check, and loses if it cannot", hint
    if PLAYER not in walk(term) and (side := _may_lose_its_own(game, term)):
        winner = "Black" if side == "White" else "White"
        hint = f"say whose it is, as in 'player == {winner} and …', or count the opponent's"
        yield f"'{name}' goes to whichever side has just moved, which may be {side}", hint
    if not (game.script or game.setup.hand or game.writes & (PLACES | Write.HANDS)):
        for piece in game.pieces:
            if any(_has_promoted(game, piece, part) for part in conjuncts(term)):
                hint = "win in a trigger: 'on: promotion' and 'do: win player'"
                yield f"'{name}' can never hold: a {piece.name} promotes as it gets there", hint


def _must_escape(game: GameModel) -> bool:
    royals = {piece.name for piece in game.pieces if "royal" in piece.traits}
    return game.rules.must_escape_check and any(m[1] in royals for m in game.setup.men.values())


def _may_lose_its_own(game: GameModel, term: Term) -> str | None:
    """A named side whose pieces are counted, if its own move can take one of them away."""
    explodes = any("explosive" in piece.traits for piece in game.pieces)
    promoting = {piece.name for piece in game.pieces if piece.promotions}
    for group in (part.args[0] for part in walk(term) if part.op in (Op.COUNT, Op.NONE_LEFT)):
        if group.op is Op.ARMY and group.args[0].op is Op.CONSTANT:
            promotes = len(group.args) > 1 and group.args[1].value in promoting
            if promotes or explodes or game.writes & (TAKES_AWAY | Write.RECASTS):
                return str(group.args[0].value)
    return None


def _has_promoted(game: GameModel, piece: PieceModel, test: Term) -> bool:
    """Whether `test` wants the player's piece on its own squares where it must promote."""
    forced = piece.must_promote
    if test.op is not Op.OVERLAPS or forced is None or forced.op is not Op.WITHIN:
        return False
    (group, goal), (subject, zone) = test.args, forced.args
    if group.op is not Op.ARMY or group.args != (
        PLAYER,
        Term(Op.CLASS, Kind.TYPE, value=piece.name),
    ):
        return False
    if not (goal.op is zone.op is Op.OWN_AREA and is_own(subject, "target")):
        return False
    squares = goal.value[0], game.board.mirrored(goal.value[0])
    men = game.setup.men.items()
    return (
        not goal.value[0] & ~zone.value[0]
        and any(line.condition == forced for line in piece.promotions)
        and not any(piece.name in line.types for each in game.pieces for line in each.promotions)
        and not any(name == piece.name and squares[side] >> at & 1 for at, (side, name) in men)
    )
