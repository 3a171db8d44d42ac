"""A position, drawn for a terminal."""

from collections.abc import Callable, Iterator, Mapping

from chesslang import Game, Move, tooling
from chesslang.formats.fen_writer import cased
from chesslang.formats.text_board import grid
from chesslang.sides import SIDES
from chesslangc.diagnostics import printable
from chesslangc.play.text import called, state_fields

Paint = Callable[..., str]  # text, then the names of styles

_TIMINGS = {"instead": "in place of a move", "free": "before a move", "with": "with a move"}


def board_lines(game: Game, last: Move | None, flipped: bool, paint: Paint) -> list[str]:
    board, landed = game.spec.board, last and last.to_square

    def decorate(square: int, cell: str) -> str:
        piece = game.piece_at(square)
        if piece is None:
            return paint(cell, "red" if game.effects_at(square) else "dim")
        return paint(cell, "bold", "green" if square == landed else ("yellow", "blue")[piece.side])

    rows = grid(board, [_cell(game, square) for square in range(board.size)], flipped, decorate)
    return rows + [printable(line) for line in _notes(game)]


def state_lines(game: Game) -> list[str]:
    names = game.spec.board.names
    holders = {"The game": game.state} | {str(side): game.side_state(side) for side in SIDES}
    holders |= {f"{names[each.pos]} {each.owner} {each.type}": each.state for each in game.pieces()}
    return [f"{holder}: {_fields(state)}" for holder, state in holders.items() if state]


def action_lines(game: Game) -> list[str]:
    """Each action, with how to type it now."""
    lines = []
    for name, action in game.spec.actions.items():
        ways = [move for move in game.legal_moves if move.action == name]
        if len(ways) > 1:
            offer = f"{len(ways)} ways, such as {game.san(ways[0])}"
        else:
            offer = f"type {game.san(ways[0])}" if ways else "not possible now"
        about = ", ".join(filter(None, [action.description, _TIMINGS[action.timing]]))
        lines.append(f"{name} ({about}): {offer}")
    return lines


def _cell(game: Game, square: int) -> str:
    if piece := game.piece_at(square):
        return cased(piece.symbol, piece.side)
    if tooling.fog_of(game) >> square & 1:
        return "?"
    return "#" if game.spec.holes >> square & 1 else "~" if game.effects_at(square) else "."


def _fields(state: Mapping[str, object]) -> str:
    return ", ".join(f"{key} {value}" for key, value in state_fields(state))


def _notes(game: Game) -> Iterator[str]:
    for side in SIDES:
        if state := game.side_state(side):
            yield f"{side}: {_fields(state)}"
        if hand := game.hand(side):
            yield f"{side} holds: {_fields(hand)}"
    marked: dict[str, list[str]] = {}
    for square, name in enumerate(game.spec.board.names):
        for mark in game.effects_at(square):
            marked.setdefault(called(mark), []).append(name)
    yield from (f"~ {mark}: {' '.join(names)}" for mark, names in marked.items())
    if game.state:
        yield _fields(game.state)
    if status := game.status:
        yield status
