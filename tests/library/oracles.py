"""Other programs' view of the library games. Each of their known faults is corrected here."""

import re
from collections import Counter
from functools import partial

import chess
import chess.variant
import pyffish

from chesslangc.fairy.options import built_in_games
from tests.library.referees import REFEREES

PYTHON_CHESS = {
    "chess": chess.Board,
    "fischerandom": lambda fen: chess.Board(fen, chess960=True),
    "kingofthehill": chess.variant.KingOfTheHillBoard,
    "3check": chess.variant.ThreeCheckBoard,
    "atomic": chess.variant.AtomicBoard,
    "antichess": chess.variant.AntichessBoard,
    "horde": chess.variant.HordeBoard,
    "racingkings": chess.variant.RacingKingsBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
}
WITHOUT_ORACLE = (
    "cylinder",
    "dark",
    "dice",
    "duck",
    "glinski",
    "marseillais",
    "progressive",
    *REFEREES,
)

_BARE_KINGS_DRAW = ("shatranj", "courier")
_MATERIAL_DRAWS = ("5check", "nocastle")
_SQUARE = re.compile(r"[a-z]\d+")

corrections = Counter()
imported = {}  # The options of each imported game, by its file.


def oracle_for(name, fen):
    return PythonChess(name, fen) if name in PYTHON_CHESS else FairyStockfish(name, fen)


class PythonChess:
    def __init__(self, name, fen):
        self.board = PYTHON_CHESS[name](fen) if fen else PYTHON_CHESS[name]()

    def push(self, *moves):
        for move in moves:
            self.board.push_uci(move)

    def fen(self):
        return self.board.fen()

    def moves(self):
        return {move.uci() for move in self.board.legal_moves}

    def result(self):
        board = self.board
        if outcome := board.outcome():
            return outcome.result()
        return "1/2-1/2" if board.is_fifty_moves() or board.is_repetition(3) else "*"


class FairyStockfish:
    """A call costs milliseconds, so each is made only when it can matter."""

    def __init__(self, name, fen):
        self.name, self.options = name, imported.get(name) or built_in_games()[name]
        self.variant = self.options.name
        self.start, self.played = fen or pyffish.start_fen(self.variant), []
        self._seen = set()
        self._since_en_passant = None  # the last position with an illegal one, and its ply
        self._enter()

    def push(self, *moves):
        self.played += moves
        self._enter(has_skipped=len(moves) > 1)

    def _ask(self, question, *more):
        return question(self.variant, self.start, [*self.played, *more])

    def _enter(self, has_skipped=False):
        fen = self._ask(pyffish.get_fen)
        self._fields, self._men = fen.split(), _men(fen)
        self._moves = set(self._ask(pyffish.legal_moves))
        if self.options.flag("shogiPawnDropMateIllegal"):
            self._drop_mating_pawn()
        self._result = self._judge(has_skipped or tuple(self._fields[:2]) in self._seen)
        self._seen.add(tuple(self._fields[:2]))
        self._fen = self._without_illegal_en_passant()
        if self._fen != fen:
            self._since_en_passant = self._fen, len(self.played)

    def _drop_mating_pawn(self):
        letters, is_white = self.options.letters, self._fields[1] == "w"
        king, behind = (
            (letters.get("king"), -1) if is_white else (letters.get("king", "").upper(), 1)
        )
        for square in [square for square, man in self._men.items() if man == king]:
            drop = f"{letters.get('shogiPawn', '').upper()}@{square[0]}{int(square[1:]) + behind}"
            is_last = drop in self._moves and not self._ask(pyffish.legal_moves, drop)
            if is_last and self._ask(pyffish.game_result, drop) > 0:
                corrections["a pawn drop that mates"] += 1
                self._moves.remove(drop)

    def _without_illegal_en_passant(self):
        """Like python-chess, the library names an en passant only if it is legal."""
        fields = self._fields[:]
        empty = set(_SQUARE.findall(fields[3])) - set(self._men)
        crossing = (m for m in self._moves if empty & set(_SQUARE.findall(m)[1:2]))
        is_capture = partial(pyffish.is_capture, self.variant, self.start, self.played)
        if not fields[3].isdigit() and not any(map(is_capture, crossing)):
            fields[3] = "-"
        return " ".join(fields)

    def fen(self):
        return self._fen

    def moves(self):
        return self._moves

    def result(self):
        return self._result

    def _judge(self, is_repeat):
        if self.name == "extinction" and self._both_are_extinct():
            corrections["both extinct"] += 1
            return self._scored(-1)
        if not self._moves:
            return self._scored(self._ask(pyffish.game_result))
        if self.name in _BARE_KINGS_DRAW and len(self._men) == 2:
            corrections["two bare kings"] += 1
            return self._scored(0)
        if self.name in _MATERIAL_DRAWS and all(self._ask(pyffish.has_insufficient_material)):
            return self._scored(0)
        options = self.options
        is_late = int(self._fields[-2]) >= min(100, 2 * options.number("nMoveRule") or 100)
        has_other_rule = options.word("countingRule") != "none" or any(
            map(options.flag, ("moveRepetitionIllegal", "sittuyinPromotion"))
        )
        return self._judge_history() if is_repeat or is_late or has_other_rule else "*"

    def _judge_history(self):
        is_over, value = self._ask(pyffish.is_optional_game_end)
        if is_over and self.name == "breakthrough":
            corrections["a move limit in breakthrough"] += 1
            return "*"
        if not is_over and self._since_en_passant:
            fen, ply = self._since_en_passant
            is_over, value = pyffish.is_optional_game_end(self.variant, fen, self.played[ply:])
            corrections["an illegal en passant hides a repetition"] += is_over
        return self._scored(value) if is_over else "*"

    def _both_are_extinct(self):
        return not any(set(army) <= set(self._men.values()) for army in ("KQRBNP", "kqrbnp"))

    def _scored(self, value):
        """`value` is for the side to move."""
        if value == 0:
            return "1/2-1/2"
        return "1-0" if (value > 0) == (self._fields[1] == "w") else "0-1"


def _men(fen):
    """By the name of the square."""
    return {
        f"{chr(ord('a') + file)}{rank}": cell
        for rank, row in enumerate(rows_of(fen), 1)
        for file, cell in enumerate(row)
        if cell != "."
    }


def rows_of(fen):
    """From the first rank up, with a dot for an empty square."""
    spread = re.sub(r"\d+", lambda run: "." * int(run[0]), re.split(r"[\[ ]", fen)[0])
    return [re.findall(r"\+?.~?", row) for row in reversed(spread.split("/"))]
