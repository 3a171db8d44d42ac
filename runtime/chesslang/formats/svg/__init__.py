"""Pictures of a game. Imported only when one is asked for."""

from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, fromstring

import chess.svg

from chesslang.board.moves import ANSWER, Move
from chesslang.board.pieces import Effect, PieceType
from chesslang.errors import RuleError
from chesslang.formats.svg import art
from chesslang.formats.svg.canvas import Canvas
from chesslang.formats.svg.layout import Layout
from chesslang.formats.svg.markup import SQUARE, add, picture, written
from chesslang.sides import SIDES
from chesslang.spec import Spec

if TYPE_CHECKING:
    from chesslang.game import Game

_TRAY = "#8d8173"


def game_svg(game: "Game", flipped: bool, size: int | None) -> str:
    """The board between its two hands, if the game has any."""
    width, height = Layout(game.spec.board).size
    tray = SQUARE if game.spec.has_hands else 0
    root = picture(width, height + 2 * tray, width if size is None else size)
    add(root, "title", game.name)
    # An answer to a decision belongs to the move before it.
    last = next((move for move in reversed(game.move_stack) if move.kind is not ANSWER), None)
    _draw_position(add(root, "g", transform=f"translate(0 {tray})"), game, flipped, last)
    if tray:
        _draw_hand(root, game, int(not flipped), 0, flipped)
        _draw_hand(root, game, int(flipped), tray + height, flipped)
    return written(root)


def board_svg(game: "Game", flipped: bool, last: Move | None) -> str:
    """The squares alone, edge to edge."""
    root = picture(*Layout(game.spec.board).size)
    _draw_position(root, game, flipped, last)
    return written(root)


def piece_svg(spec: Spec, piece_type: PieceType, side: int, flipped: bool) -> str:
    root = picture(SQUARE, SQUARE)
    art.draw_piece(root, spec, piece_type, side, flipped)
    return written(root)


def mark_svg(effect: type[Effect]) -> str:
    root = picture(SQUARE, SQUARE)
    art.draw_mark(root, effect)
    return written(root)


def _draw_position(parent: Element, game: "Game", flipped: bool, last: Move | None) -> None:
    lit = game.spec.squares_of(last) if last else ()
    canvas = Canvas(parent, game.spec, flipped, lit, game._fog)
    rounded = Layout(game.spec.board).is_hexagonal
    for square in range(game.spec.board.size):
        for depth, mark in enumerate(game.effects_at(square)):
            title = mark.name if mark.owner is None else f"{mark.owner} {mark.name}"
            art.draw_mark(canvas.on(square, "mark", title), type(mark), depth, rounded)
    if checked := _in_check(game):
        glow = fromstring(chess.svg.CHECK_GRADIENT)
        add(parent, "defs").append(glow)
        for square in checked:
            canvas.tint(square, "check", f"url(#{glow.get('id')})")
    for piece in game.pieces():
        layer = canvas.on(piece.pos, "piece", f"{piece.owner} {game.spec.look.name_of(piece.type)}")
        art.draw_piece(layer, game.spec, type(piece), piece.side, flipped)
        if number := art.headline_number(piece, game.spec.look.badge):
            art.draw_badge(layer, number)
    canvas.finish()


def _in_check(game: "Game") -> list[int]:
    try:
        return [royal.pos for royal in game.royals_in_check()]
    except RuleError:
        return []  # A position where a rule fails is one worth looking at.


def _draw_hand(root: Element, game: "Game", side: int, top: float, flipped: bool) -> None:
    width, _ = Layout(game.spec.board).size
    hand = add(root, "g", class_="hand", transform=f"translate(0 {top:g})")
    add(hand, "rect", width=width, height=SQUARE, fill=_TRAY)
    held = game.hand(SIDES[side])
    for place, (name, count) in enumerate(held.items()):
        scale = min(1, width / SQUARE / len(held))
        slot = add(hand, "g", transform=f"scale({scale:g}) translate({place * SQUARE} 0)")
        add(slot, "title", f"{SIDES[side]} {game.spec.look.name_of(name)} in hand: {count}")
        art.draw_piece(slot, game.spec, game.spec.piece_types[name], side, flipped)
        if count > 1:
            art.draw_badge(slot, str(count))
