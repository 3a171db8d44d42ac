"""The keys of the format: what each one holds, and its default."""

from typing import NamedTuple

COLOURS = ("White", "Black")


class PieceType(NamedTuple):
    betza: str
    name: str
    value: int


PIECE_TYPES = {
    "pawn": PieceType("fmWfcF", "Pawn", 1),
    "knight": PieceType("N", "Knight", 3),
    "bishop": PieceType("B", "Bishop", 3),
    "rook": PieceType("R", "Rook", 5),
    "queen": PieceType("Q", "Queen", 9),
    "fers": PieceType("F", "Ferz", 2),
    "alfil": PieceType("A", "Alfil", 1),
    "fersAlfil": PieceType("FA", "Elephant", 3),
    "silver": PieceType("FfW", "Silver", 3),
    "aiwok": PieceType("RNF", "Aiwok", 9),
    "bers": PieceType("RF", "DragonKing", 7),
    "archbishop": PieceType("BN", "Archbishop", 7),
    "chancellor": PieceType("RN", "Chancellor", 8),
    "amazon": PieceType("QN", "Amazon", 12),
    "knibis": PieceType("mNcB", "Knibis", 3),
    "biskni": PieceType("mBcN", "Biskni", 3),
    "kniroo": PieceType("mNcR", "Kniroo", 4),
    "rookni": PieceType("mRcN", "Rookni", 4),
    "shogiPawn": PieceType("fW", "ShogiPawn", 1),
    "lance": PieceType("fR", "Lance", 2),
    "shogiKnight": PieceType("fN", "ShogiKnight", 2),
    "gold": PieceType("WfF", "Gold", 3),
    "dragonHorse": PieceType("BW", "DragonHorse", 6),
    "clobber": PieceType("cW", "Clobberer", 1),
    "breakthrough": PieceType("fmWfF", "Pawn", 1),
    "immobile": PieceType("", "Stone", 1),
    "cannon": PieceType("mRcpR", "Cannon", 4),
    "janggiCannon": PieceType("pR", "JanggiCannon", 3),
    "soldier": PieceType("fsW", "Soldier", 1),
    "horse": PieceType("nN", "Horse", 3),
    "elephant": PieceType("nA", "Elephant", 1),
    "janggiElephant": PieceType("nZ", "JanggiElephant", 2),
    "banner": PieceType("RcpRnN", "Banner", 12),
    "wazir": PieceType("W", "Wazir", 2),
    "commoner": PieceType("K", "Man", 3),
    "centaur": PieceType("KN", "Centaur", 7),
    **{f"customPiece{number}": PieceType("", "", 0) for number in range(1, 26)},
    "king": PieceType("K", "King", 0),
}


class Key(NamedTuple):
    """`kind` names a reader of `values.py`, or is the words that the key may hold."""

    kind: str | tuple[str, ...]
    default: str
    sets: tuple[str, ...] = ()  # The options that it sets, if not the one of its own name.


def _each(kind: str | tuple[str, ...], default: str, names: str) -> dict[str, Key]:
    return dict.fromkeys(names.split(), Key(kind, default))


def _sided(name: str, kind: str, white: str, black: str = "", both: bool = True) -> dict[str, Key]:
    """The key for both sides comes first, so that a key for one side overrides it."""
    keys = {name: Key(kind, "", (f"{name}White", f"{name}Black"))} if both else {}
    return keys | {f"{name}White": Key(kind, white), f"{name}Black": Key(kind, black or white)}


def _alias(kind: str, *options: str) -> Key:
    return Key(kind, "", options)


def mobility_key(colour: str, piece_type: str) -> str:
    return f"mobilityRegion{colour}{piece_type[0].upper()}{piece_type[1:]}"


_EVERYWHERE = " ".join(f"*{rank}" for rank in range(1, 11))
_RESULT = ("win", "loss", "draw")
_PAWN_ROLES = ("promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes")

# These come before the pieces.
BOARD_KEYS = {"maxFile": Key("file", "8"), "maxRank": Key("rank", "8")}

# These come after the pieces, in this order. The first few are old spellings.
KEYS: dict[str, Key] = {
    "whiteFlag": _alias("squares", "flagRegionWhite"),
    "blackFlag": _alias("squares", "flagRegionBlack"),
    "whiteDropRegion": _alias("squares", "dropRegionWhite"),
    "blackDropRegion": _alias("squares", "dropRegionBlack"),
    "castlingRookPiece": _alias("pieces", "castlingRookPiecesWhite", "castlingRookPiecesBlack"),
    "pawnTypes": _alias("pieces", *(role + colour for role in _PAWN_ROLES for colour in COLOURS)),
    **_each("rank", "", "promotionRank doubleStepRank doubleStepRankMin"),
    "dropOnTop": Key("flag", ""),
    "startFen": Key("text", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    **{mobility_key(c, each): Key("squares", "-") for c in COLOURS for each in PIECE_TYPES},
    **_each("squares", "-", "diagonalLines enclosingDropStart"),
    **_each("rank", "1", "soldierPromotionRank castlingRank"),
    **_sided("doubleStepRegion", "squares", "*2", "*7", both=False),
    **_sided("tripleStepRegion", "squares", "-", both=False),
    **_sided("promotionRegion", "squares", "*8", "*1", both=False),
    **_sided("dropRegion", "squares", _EVERYWHERE, both=False),
    **_sided("connectRegion1", "squares", "-", both=False),
    **_sided("connectRegion2", "squares", "-", both=False),
    **_sided("enPassantRegion", "squares", _EVERYWHERE),
    **_sided("wallingRegion", "squares", _EVERYWHERE),
    **_sided("flagRegion", "squares", "-"),
    **{key: value for role in _PAWN_ROLES for key, value in _sided(role, "pieces", "p").items()},
    **_sided("promotionPieceTypes", "pieces", "-"),
    **_sided("castlingKingPiece", "piece", "k"),
    **_sided("castlingRookPieces", "pieces", "r"),
    **_sided("flagPiece", "piece", "*"),
    **_sided("pass", "flag", "false"),
    **_sided("passOnStalemate", "flag", "false"),
    "promotionLimit": Key("limits", "-"),
    "promotedPieceType": Key("promotions", "-"),
    **_each("limits", "-", "pieceValueMg pieceValueEg"),
    **_each("file", "g", "castlingKingsideFile"),
    **_each("file", "c", "castlingQueensideFile"),
    **_each("file", "e", "castlingKingFile"),
    **_each("file", "l", "castlingRookKingsideFile"),
    **_each("file", "a", "castlingRookQueensideFile"),
    "castlingWins": Key("rights", "-"),
    **_each("pieces", "-", "blastImmuneTypes mutuallyImmuneTypes petrifyOnCaptureTypes"),
    "extinctionPieceTypes": Key("pieces", "-"),
    "connectPieceTypes": Key("pieces", ""),
    "dropNoDoubled": Key("piece", "-"),
    "mustDropType": Key("piece", "*"),
    **_each("number", "0", "extinctionPieceCount extinctionOpponentPieceCount pocketSize"),
    **_each("number", "0", "connectN connectNxN collinearN"),
    **_each("number", "1", "dropNoDoubledCount flagPieceCount"),
    "nMoveRule": Key("number", "50"),
    "nFoldRule": Key("number", "3"),
    "checkmateValue": Key(_RESULT, "loss"),
    **_each(_RESULT, "draw", "stalemateValue nFoldValue"),
    "extinctionValue": Key((*_RESULT, "none"), "none"),
    "connectValue": Key(_RESULT, "win"),
    "flipEnclosedPieces": Key(("none", "ataxx", "quadwrangle", "reversi"), "none"),
    "enclosingDrop": Key(("none", "ataxx", "snort", "reversi", "top", "anyside"), "none"),
    "wallingRule": Key(("none", "static", "arrow", "past", "duck", "edge"), "none"),
    "chasingRule": Key(("none", "axf"), "none"),
    "countingRule": Key(("none", "makruk", "cambodian", "asean"), "none"),
    "materialCounting": Key(
        ("none", "unweighted", "whitedrawodds", "blackdrawodds", "janggi"), "none"
    ),
    **_each("text", "-", "variantTemplate pieceToCharTable"),
    **_each(
        "flag",
        "true",
        """doubleStep mandatoryPawnPromotion castling checking dropChecks
        connectHorizontal connectVertical connectDiagonal""",
    ),
    **_each(
        "flag",
        "false",
        """chess960 twoBoards mandatoryPiecePromotion pieceDemotion piecePromotionOnCapture
        sittuyinPromotion immobilityIllegal castlingDroppedPiece oppositeCastling mustCapture
        blastOnCapture petrifyBlastPieces flyingGeneral makpongRule pieceDrops capturesToHand
        dropLoop firstRankPawnDrops promotionZonePawnDrops dropPromoted dropOppositeColoredBishop
        sittuyinRookDrop mustDrop gating seirawanGating cambodianMoves wallOrMove
        stalematePieceCount nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal
        shogiPawnDropMateIllegal shatarMateRule bikjangRule checkCounting extinctionClaim
        extinctionPseudoRoyal dupleCheck flagPieceBlockedWin flagPieceSafe flagMove
        adjudicateFullBoard""",
    ),
}

# These say how a program shows the game or searches it, and are no part of its rules.
NOT_RULES = ("variantTemplate", "pieceToCharTable", "pocketSize", "pieceValueEg")

# Only `parents.ini` may use these; it explains them.
PRIVATE_KEYS = {
    **_each("flag", "false", "endlessSupply palaceKing"),
    **_each("text", "-", "secondLetters libraryNames libraryGame libraryDiffers"),
}
