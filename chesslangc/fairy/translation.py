"""Says in ChessLang all that a game's options say."""

import re

from chesslangc.fairy.castling import castling_field
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Draft
from chesslangc.fairy.endings import endings
from chesslangc.fairy.goals import enough_checks
from chesslangc.fairy.limits import check_limits
from chesslangc.fairy.move_rules import move_rules
from chesslangc.fairy.phrases import FALSE
from chesslangc.fairy.pieces import piece_lines
from chesslangc.fairy.rules import settings
from chesslangc.fairy.triggers import declarations


def translate(design: Design) -> Draft:
    renamed = design.zones.renamed
    check_limits(design)
    pieces = {f"piece {kind.name}": piece_lines(design, kind) for kind in design.army.kinds}
    conditions = {
        path: {renamed.get(name, name): test for name, test in named.items() if test != FALSE}
        for path, named in (move_rules(design) | endings(design)).items()
    }
    triggers, stated = declarations(design), settings(design)
    # Each of the above may add a definition or a zone, so those are collected last.
    parts = _fen(design), pieces | design.definitions | triggers, stated, conditions
    return Draft(
        design.options.size, design.start.holes, design.zones.named, design.army.kinds, *parts
    )


def _fen(design: Design) -> str:
    start, castling = design.start, castling_field(design)
    placement = start.placement if design.has_hands else re.sub(r"\[.*", "", start.placement)
    tail = start.clocks
    if enough_checks(design) != FALSE and len(set(start.checks)) > 1:
        tail = (tail or "- 0 1").replace(" ", " {}+{} ".format(*start.checks), 1)
    if tail:
        castling = castling or "".join(each.letter for each in start.rights) or "-"
    return " ".join(filter(None, [placement, "wb"[start.side], castling, tail]))
