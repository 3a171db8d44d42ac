"""Who castles, and where to."""

from chesslangc.fairy.army import Kind
from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Setting, Settings
from chesslangc.fairy.phrases import listed, truth
from chesslangc.fairy.refusal import inexpressible
from chesslangc.fairy.start import files_holding
from chesslangc.fairy.zones import square_name

_KING, _PARTNERS = "castlingKingPiece", "castlingRookPieces"


def castling_traits(design: Design, kind: Kind) -> list[str]:
    """A piece keeps them in a game that has no castling, so that it need not be declared again."""
    return ["castle"] * (kind in design.castlers(_KING) + design.castlers(_PARTNERS))


def castling_settings(design: Design) -> Settings:
    options, rights = design.options, design.start.rights
    if not design.has_castling:
        return {"rules.castling": Setting("false")}
    rank = options.number("castlingRank") - 1
    queenside, kingside = (
        options.number(f"castling{wing}sideFile") - 1 for wing in ("Queen", "King")
    )
    used = {kingside if each.partner > each.king else queenside for each in rights} or {
        queenside,
        kingside,
    }
    if max(used) >= options.size[0] or (len(used) > 1 and queenside >= kingside):
        case = "with the king landing off the board or on the wrong wing"
        hint = "set castlingKingsideFile and castlingQueensideFile, or write castling = false"
        raise inexpressible(options, "castling", case, hint)
    files = sorted(file for file in {queenside, kingside} if file < options.size[0])
    is_usual = bool(rights) and all(
        abs(partner - king) >= 3 and (kingside - king if partner > king else king - queenside) == 2
        for _, _, (king, _), (partner, _) in rights
    )
    settings = {
        "rules.castling": Setting("true", is_default=True),
        "rules.castling.to": Setting(listed(square_name((file, rank)) for file in files), is_usual),
        "rules.castling.with": _partners(design, rank),
        "rules.castling.onto_partner": Setting(
            truth(options.flag("chess960")), not options.flag("chess960")
        ),
    }
    kings = design.castlers(_KING)
    is_royal = all(kind in design.royals for kind in kings)
    is_plain = is_royal and not set(design.castlers(_PARTNERS)) & set(design.royals)
    settings["rules.castling.by"] = Setting(listed(kind.name for kind in kings), is_plain)
    is_gained = design.has_drops and options.flag("castlingDroppedPiece")
    home = [square_name((options.number("castlingKingFile") - 1, rank))] * is_gained
    return settings | {"rules.castling.dropped": Setting(listed(home), not is_gained)}


def _partners(design: Design, rank: int) -> Setting:
    """The letters K and Q mean the outermost partner, unless this names others."""
    options, start = design.options, design.start
    files = sorted({each.partner[0] for each in start.rights}) or [0, options.size[0] - 1]
    is_outermost = all(
        each.partner[0] in (found[0], found[-1])
        for each in start.rights
        for found in [files_holding(options, start.men, each.side, _PARTNERS)]
    )
    return Setting(listed(square_name((file, rank)) for file in files), is_outermost)


def castling_field(design: Design) -> str:
    """For the start's FEN. It is empty where that has every right that the pieces allow."""
    start = design.start
    letters = "".join(dict.fromkeys(each.letter for each in start.rights))
    if design.options.flag("gating"):
        lost = set(start.castling) & set("KQkq") - set(letters)
        if lost and design.has_gating and design.options.flag("castling"):
            case = f"with the castling right '{min(lost)}', which no pieces fit,"
            raise inexpressible(design.options, "gating", case)
        return letters + "".join(each for each in start.castling if each not in "KQkq") or "-"
    possible = sum(
        len(files_holding(design.options, start.men, side, _PARTNERS)) for side in (0, 1)
    )
    return "" if not design.has_castling or possible == len(letters) > 0 else letters or "-"
