"""The mixtures of options that cannot be imported, or not exactly. `docs/importing.md` says why."""

from collections.abc import Iterator

from chesslangc.fairy.design import Design
from chesslangc.fairy.dialect import as_played
from chesslangc.fairy.en_passant import victims_of
from chesslangc.fairy.promotion import choices, greatest_number, has_choices
from chesslangc.fairy.refusal import inexpressible
from chesslangc.fairy.royalty import plentiful
from chesslangc.fairy.sittuyin import promoting_pawn
from chesslangc.fairy.values import ANY_TYPE

_NO_KING = "Fairy-Stockfish does not support that either; make the king a 'commoner', as '{}' does"


def check_limits(design: Design) -> None:
    for refusal in (*_general(design), *_with_walls(design), *_with_sittuyin(design)):
        raise inexpressible(design.options, *refusal)


def differences(design: Design) -> Iterator[tuple[str, str, str]]:
    """Each is a key, what Fairy-Stockfish does, and what the imported game does."""
    options = design.options
    if design.start.holes and options.word("enclosingDrop") == "reversi":
        message = "Fairy-Stockfish also allows a drop that closes a line through a hole"
        yield "startFen", message, "here a hole ends a line"
    if options.flag("checkCounting") and not design.kings:
        message = "'checkCounting' does nothing, because only a 'king' can be checked"
        yield "checkCounting", message, "the FEN here has no count of checks"
    if design.kings and design.royals != design.kings:
        for key, is_on in (("dropChecks", False), ("perpetualCheckIllegal", True)):
            if options.flag(key) == is_on:
                message = f"Fairy-Stockfish applies '{key}' only to checks of the 'king'"
                yield key, message, "here a check of any royal piece counts"
    if options.flag("blastOnCapture") and design.royals and options.word("wallingRule") != "none":
        message = "Fairy-Stockfish overlooks a wall on the square that a captor has just left"
        yield "wallingRule", f"{message}, if that is beside the blast", "here it shields a royal"
    if options.flag("blastOnCapture") and plentiful(design):
        message = "Fairy-Stockfish lets a side blow up all of its several royals at once, and lose"
        yield "blastOnCapture", message, "here such a move is illegal"


def _general(design: Design) -> Iterator[tuple[str, ...]]:
    """Each refusal is a key, the case in which it is refused, and perhaps a hint."""
    options = design.options
    if options.flag("twoBoards"):
        yield "twoBoards", "", "for a game on one board, extend 'crazyhouse'"
    if options.flag("blastOnCapture") and design.kings:
        yield "blastOnCapture", "in a game with a 'king'", _NO_KING.format("atomic")
    sides = ({kind.type for kind in design.royals if side in kind.owners} for side in (0, 1))
    types = options.types("extinctionPieceTypes")
    if options.flag("blastOnCapture") and ANY_TYPE not in types and max(map(len, sides)) > 1:
        yield "blastOnCapture", "with two pseudo-royal types on one side"
    if design.kings and design.royals != design.kings:
        for key, is_on in (("checkCounting", True), ("checking", False)):
            if options.flag(key) == is_on:
                yield key, "with both a 'king' and pseudo-royal pieces"
    if any(greatest_number(design, king) > 1 for king in design.kings):
        yield "king", "twice on one side", _NO_KING.format("spartan")
    if options.word("flipEnclosedPieces") != "none" and (design.royals or design.has_castling):
        yield "flipEnclosedPieces", "with check or castling"
    guards_all = design.royals != design.kings and ANY_TYPE in types
    if guards_all and (design.kings or options.number("extinctionPieceCount")):
        yield "extinctionPseudoRoyal", "for every piece, together with a 'king' or a count,"


def _with_walls(design: Design) -> Iterator[tuple[str, ...]]:
    options = design.options
    if (rule := options.word("wallingRule")) == "none":
        return
    if rule == "duck" and design.kings:
        yield "wallingRule", "with a duck and a 'king'", _NO_KING.format("duck")
    if design.royals != design.kings and (design.kings or options.flag("wallOrMove")):
        yield "wallingRule", "with pseudo-royal pieces and either a 'king' or 'wallOrMove'"
    modes = {ray.mode for kind in design.army.kinds for ray in kind.rays if ray.captures}
    if design.kings and modes & {"hop", "grasshop"}:
        yield "wallingRule", "where a piece could hop over a new wall to take a 'king'"
    if design.has_passes or design.has_drops:
        yield "wallingRule", "in a game with passes or drops"
    if rule == "arrow" and (
        options.flag("blastOnCapture") or options.types("petrifyOnCaptureTypes")
    ):
        yield "wallingRule", "with arrows from a piece that its own capture destroys"
    if options.flag("wallOrMove") and rule in ("arrow", "past"):
        yield "wallOrMove", f"with '{rule}'"


def _with_sittuyin(design: Design) -> Iterator[tuple[str, ...]]:
    if (pawn := promoting_pawn(design)) is None:
        return
    offered = {each for side in (0, 1) for each in choices(design, pawn, side)}
    if any(set(each.rays) != set(as_played("F")) for each in offered):
        yield "sittuyinPromotion", "into a piece that does not move as a 'fers'"
    others = [kind for kind in design.army.kinds if kind != pawn and has_choices(design, kind)]
    if others or victims_of(design):
        yield "sittuyinPromotion", "with a second type of pawn, or with double steps,"
