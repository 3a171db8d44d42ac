"""Other programs' view of the library games. Each of their known faults is corrected here."""

import re
from collections import Counter

import chess
import chess.variant
import pyffish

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
WITHOUT_ORACLE = ("cylinder", "dice", "duck", "glinski", "marseillais", "progressive", *REFEREES)

# The rules that the library leaves out are switched off in the oracle too.
_LEFT_OUT = {"xiangqi": "chasingRule = none", "makruk": "countingRule = none"}
pyffish.load_variant_config(
    "".join(f"[{name}-plain:{name}]\n{setting}\n" for name, setting in _LEFT_OUT.items())
)

_SHOGI = ("shogi", "minishogi", "judkins", "euroshogi")
_BARE_KINGS_DRAW = ("shatranj", "courier")
_MATERIAL_DRAWS = ("5check", "nocastle")
_SQUARE = re.compile(r"[a-z]\d+")

corrections = Counter()


def oracle_for(name, fen):
    return PythonChess(name, fen) if name in PYTHON_CHESS else FairyStockfish(name, fen)


class PythonChess:
    def __init__(self, name, fen):
        self.board = PYTHON_CHESS[name](fen)

    def push(self, move):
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
        self.name = name
        self.variant = f"{name}-plain" if name in _LEFT_OUT else name
        self.start, self.played, self.seen = fen, [], Counter()
        self._since_en_passant = None  # the last position with an illegal one, and its ply
        self._enter(pyffish.get_fen(self.variant, fen, []))

    def push(self, move):
        self.played.append(move)
        self._enter(self._after(move))

    def _after(self, move):
        return pyffish.get_fen(self.variant, self._fen, [move])

    def _enter(self, fen):
        self._fen, self._fields, self._men = fen, fen.split(), _men(fen)
        self._moves = set(pyffish.legal_moves(self.variant, fen, []))
        self.seen[tuple(self._fields[:2])] += 1
        if self.name in _SHOGI:
            self._drop_mating_pawn()
        self._result = self._judge()
        if self.fen() != fen:
            self._since_en_passant = self.fen(), len(self.played)

    def _drop_mating_pawn(self):
        king, behind = ("k", -1) if self._fields[1] == "w" else ("K", 1)
        square = next(square for square, man in self._men.items() if man == king)
        drop = f"P@{square[0]}{int(square[1:]) + behind}"
        if drop in self._moves and not pyffish.legal_moves(self.variant, self._fen, [drop]):
            corrections["a pawn drop that mates"] += 1
            self._moves.remove(drop)

    def fen(self):
        """Like python-chess, the library names an en passant only if it is legal."""
        fields = self._fields[:]
        squares = _SQUARE.findall(fields[3])
        ends = {move: _SQUARE.findall(move)[-1] for move in self._moves if "@" not in move}
        crossing = (move for move, end in ends.items() if end in squares and end not in self._men)
        if not any(len(_men(self._after(move))) < len(self._men) for move in crossing):
            fields[3] = "-"
        return " ".join(fields)

    def moves(self):
        """It leaves a win by repetition to be claimed, where the library ends the game."""
        return set() if self._result in ("1-0", "0-1") else self._moves

    def result(self):
        return self._result

    def _judge(self):
        if self.name == "extinction" and self._both_are_extinct():
            corrections["both extinct"] += 1
            return self._scored(-1)
        if not self._moves:
            return self._scored(pyffish.game_result(self.variant, self._fen, []))
        if self.name in _BARE_KINGS_DRAW and len(self._men) == 2:
            corrections["two bare kings"] += 1
            return self._scored(0)
        if self.name in _MATERIAL_DRAWS:
            if all(pyffish.has_insufficient_material(self.variant, self._fen, [])):
                return self._scored(0)
        if self.seen[tuple(self._fields[:2])] >= 3 or int(self._fields[-2]) >= 100:
            return self._judge_history()
        return "*"

    def _judge_history(self):
        is_over, value = pyffish.is_optional_game_end(self.variant, self.start, self.played)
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
