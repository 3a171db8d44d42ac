"""What a sample's record holds of a game. It uses the public interface alone."""

import json
import re
import zlib
from types import ModuleType

from chesslang.kit import Piece


def sample_module(path):
    module = ModuleType("sample")
    exec(compile(path.read_text(encoding="utf-8"), path.name, "exec"), vars(module))
    return module


def observed(game):
    """A position as JSON would give it back."""
    moves = sorted(move.uci() for move in game.legal_moves)
    outcome = game.outcome()
    pieces = [
        [piece.id, piece.type, piece.base_type, piece.pos, piece.moved, sorted(piece.state.items())]
        for piece in game.pieces()
    ]
    marks = [
        f"{mark.owner} {mark.name} {square}"
        for square in range(_square_count(game))
        for mark in game.effects_at(square)
    ]
    seen = {
        "fen": game.fen(),
        "moves": f"{len(moves)} {_checksum(moves)}",
        "pieces": _checksum(pieces),
        "marks": marks,
        "check": game.is_check(),
        "pending": game.pending and game.pending.trigger,
        "status": game.status,
        "outcome": outcome and f"{outcome.result()} {outcome.reason}",
    }
    state = {f"state.{name}": value for name, value in game.state.items()}
    return json.loads(_as_json(seen | state))


def _as_json(value):
    return json.dumps(
        value, default=lambda each: each.id if isinstance(each, Piece) else dict(each)
    )


def _checksum(value):
    return f"{zlib.crc32(_as_json(value).encode()):08x}"


def _square_count(game):
    cells = re.findall(r"\d+|[A-Za-z*]", game.board_fen().partition("[")[0])
    return sum(int(cell) if cell.isdigit() else 1 for cell in cells)
