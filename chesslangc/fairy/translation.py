"""Says in ChessLang all that a game's options say."""

import re
from collections.abc import Iterable, Iterator

from chesslangc.fairy.army import Kind
from chesslangc.fairy.castling import castling_field
from chesslangc.fairy.design import Design, design_of
from chesslangc.fairy.draft import Draft
from chesslangc.fairy.endings import endings
from chesslangc.fairy.goals import enough_checks
from chesslangc.fairy.options import Options
from chesslangc.fairy.phrases import FALSE
from chesslangc.fairy.pieces import piece_lines
from chesslangc.fairy.promotion import has_choices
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
    parts = (
        _fen(design),
        pieces | design.definitions | declarations(design),
        settings(design),
        conditions,
    )
    return Draft(options.size, design.start.holes, design.zones.named, design.army.kinds, *parts)


def _fen(design: Design) -> str:
    start, castling = design.start, castling_field(design)
    has_hands = design.has_drops or design.has_gating
    placement = start.placement if has_hands else re.sub(r"\[.*", "", start.placement)
    tail = start.clocks
    if enough_checks(design) != FALSE and len(set(start.checks)) > 1:
        tail = (tail or "- 0 1").replace(" ", " {}+{} ".format(*start.checks), 1)
    if tail:
        castling = castling or "".join(each.letter for each in start.rights) or "-"
    return " ".join(filter(None, [placement, "wb"[start.side], castling, tail]))


def _beyond_reach(design: Design) -> Iterator[tuple[str, str]]:
    """The keys that we cannot follow, and in which case. `docs/importing.md` gives the reasons."""
    options, kinds, flag = design.options, design.army.kinds, design.options.flag
    walling, flips = options.word("wallingRule"), options.word("flipEnclosedPieces") != "none"
    has_walls = walling != "none" or design.start.holes or options.types("petrifyOnCaptureTypes")
    hops = any(ray.mode in ("hop", "grasshop") for kind in kinds for ray in kind.rays)
    is_guarded = flag("extinctionPseudoRoyal")
    shields = walling != "none" and design.royals and (is_guarded or walling == "duck")
    has_hands = design.start.hand or flag("capturesToHand")
    counts_idle_hands = (
        has_hands and not design.held and not is_guarded and not flag("endlessSupply")
    ) and options.word("extinctionValue") != "none"
    keeps_promoted = flag("dropLoop") and flag("capturesToHand") and any(k.base for k in kinds)
    guards_all = is_guarded and "*" in options.types("extinctionPieceTypes")
    has_two_pawns = sum(has_choices(design, kind) for kind in kinds) > 1 and not flag("dropLoop")
    cases = {
        ("twoBoards", ""): flag("twoBoards"),
        ("blastOnCapture", "in a game with a 'king'"): flag("blastOnCapture") and design.kings,
        ("flipEnclosedPieces", "with check or castling"): flips
        and (design.royals or design.has_castling),
        ("wallingRule", "where a new wall could answer a check"): shields,
        ("wallingRule", "in a game with passes"): walling != "none" and design.has_passes,
        ("wallOrMove", f"with '{walling}'"): flag("wallOrMove") and walling in ("arrow", "past"),
        ("startFen", "with walls or holes that a piece could hop over"): has_walls and hops,
        ("dropLoop", "together with 'promotedPieceType'"): keeps_promoted,
        ("capturesToHand", "with two types of pawn"): flag("capturesToHand") and has_two_pawns,
        ("extinctionValue", "with a hand but no 'pieceDrops'"): counts_idle_hands,
        ("extinctionPseudoRoyal", "for every piece"): guards_all,
    }
    return (case for case, applies in cases.items() if applies)
