"""Says in ChessLang all that a game's options say."""

import re
from collections.abc import Iterable, Iterator

from chesslangc.fairy.army import Kind
from chesslangc.fairy.castling import castling_field
from chesslangc.fairy.design import Design, design_of
from chesslangc.fairy.draft import Draft
from chesslangc.fairy.endings import endings
from chesslangc.fairy.options import Options
from chesslangc.fairy.phrases import FALSE
from chesslangc.fairy.pieces import piece_lines
from chesslangc.fairy.refusal import inexpressible
from chesslangc.fairy.rules import move_rules, settings
from chesslangc.fairy.triggers import declarations


def translate(options: Options, inherited: Iterable[Kind], renamed: dict[str, str]) -> Draft:
    """`inherited` and `renamed` give the names that the game's base has for pieces and rules."""
    design = design_of(options, inherited, renamed)
    for key, case in _beyond_reach(design):
        raise inexpressible(options, key, case)
    pieces = {f"piece {kind.name}": piece_lines(design, kind) for kind in design.army.kinds}
    conditions = {
        path: {renamed.get(name, name): test for name, test in named.items() if test != FALSE}
        for path, named in (move_rules(design) | endings(design)).items()
    }
    parts = _fen(design), pieces | declarations(design), settings(design), conditions
    return Draft(options.size, design.start.holes, design.zones.named, design.army.kinds, *parts)


def _fen(design: Design) -> str:
    start, castling = design.start, castling_field(design)
    has_hands = design.has_drops or design.has_gating
    placement = start.placement if has_hands else re.sub(r"\[.*", "", start.placement)
    if start.clocks:
        castling = castling or "".join(each.letter for each in start.rights) or "-"
    return " ".join(filter(None, [placement, "wb"[start.side], castling, start.clocks]))


def _beyond_reach(design: Design) -> Iterator[tuple[str, str]]:
    """The keys that we cannot follow, and in which case."""
    options, kinds = design.options, design.army.kinds
    walling = options.word("wallingRule")
    has_walls = walling != "none" or design.start.holes or options.types("petrifyOnCaptureTypes")
    counts_hands = options.word("extinctionValue") != "none" and not (
        design.has_drops or design.has_gating
    )
    is_guarded = options.flag("extinctionPseudoRoyal")
    cases = {
        ("twoBoards", ""): options.flag("twoBoards"),
        ("blastOnCapture", "in a game with a 'king'"): options.flag("blastOnCapture")
        and design.kings,
        ("flipEnclosedPieces", "in a game with royal pieces"): options.word("flipEnclosedPieces")
        != "none"
        and design.royals,
        ("wallingRule", "in a game where a wall could shield a royal piece"): walling != "none"
        and design.royals
        and (is_guarded or walling == "duck"),
        ("wallOrMove", "with a wall that follows the move"): options.flag("wallOrMove")
        and walling in ("arrow", "past"),
        ("wallingRule", "in a game with passes"): walling != "none"
        and any(
            options.flag(f"pass{x}")
            for x in ("White", "Black", "OnStalemateWhite", "OnStalemateBlack")
        ),
        ("startFen", "with walls that pieces could hop over"): has_walls
        and any(ray.mode in ("hop", "grasshop") for kind in kinds for ray in kind.rays),
        ("dropLoop", "together with 'promotedPieceType'"): options.flag("dropLoop")
        and options.flag("capturesToHand")
        and any(kind.base for kind in kinds),
        ("capturesToHand", "without 'pieceDrops'"): options.flag("capturesToHand") and counts_hands,
        ("startFen", "with a hand but no 'pieceDrops'"): design.start.hand and counts_hands,
        ("extinctionPseudoRoyal", "for every piece"): is_guarded
        and "*" in options.types("extinctionPieceTypes"),
    }
    return (case for case, applies in cases.items() if applies)
