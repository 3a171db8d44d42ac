"""Pictures of a game. Imported only when one is asked for."""

from xml.etree.ElementTree import Element, fromstring

import chess.svg

from chesslang.engine import Engine
from chesslang.geometry import squares_of
from chesslang.locate import RULE_FAILURES
from chesslang.pieces import Effect, PieceType
from chesslang.sides import SIDES
from chesslang.svg import art
from chesslang.svg.canvas import Canvas
from chesslang.svg.markup import SQUARE, add, picture, written

_TRAY = "#8d8173"


def game_svg(engine: Engine, title: str, flipped: bool, size: int | None) -> str:
    """The board between its two hands, if the game has any."""
    width, height = engine.board.width * SQUARE, engine.board.height * SQUARE
    tray = SQUARE if engine.has_hands else 0
    root = picture(width, height + 2 * tray, width if size is None else size)
    add(root, "title", title)
    _draw_position(add(root, "g", transform=f"translate(0 {tray})"), engine, flipped)
    if tray:
        _draw_hand(root, engine, int(not flipped), 0)
        _draw_hand(root, engine, int(flipped), tray + height)
    return written(root)


def board_svg(engine: Engine, flipped: bool) -> str:
    """The squares alone, edge to edge."""
    root = picture(engine.board.width * SQUARE, engine.board.height * SQUARE)
    _draw_position(root, engine, flipped)
    return written(root)


def piece_svg(piece_type: PieceType, side: int) -> str:
    root = picture(SQUARE, SQUARE)
    art.draw_piece(root, piece_type, side)
    return written(root)


def mark_svg(effect: type[Effect]) -> str:
    root = picture(SQUARE, SQUARE)
    art.draw_mark(root, effect)
    return written(root)


def _draw_position(parent: Element, engine: Engine, flipped: bool) -> None:
    canvas = Canvas(parent, engine, flipped, lit=_last_move_squares(engine))
    for square, marks in sorted(engine.marks.items()):
        for depth, mark in enumerate(marks):
            art.draw_mark(canvas.on(square, "mark", f"{mark.owner} {mark.name}"), type(mark), depth)
    if checked := _in_check(engine):
        glow = fromstring(chess.svg.CHECK_GRADIENT)
        add(parent, "defs").append(glow)
        for square in squares_of(checked):
            canvas.tint(square, "check", f"url(#{glow.get('id')})")
    for piece in engine.pieces_on(engine.occupied):
        layer = canvas.on(piece.pos, "piece", f"{piece.owner} {piece.type}")
        art.draw_piece(layer, type(piece), piece.side)
        if number := art.headline_number(piece):
            art.draw_badge(layer, number)


def _in_check(engine: Engine) -> int:
    try:
        return engine.checked(0) | engine.checked(1)
    except RULE_FAILURES:
        return 0  # a position where a rule fails is one worth looking at


def _last_move_squares(engine: Engine) -> list[int]:
    """An answer to a decision belongs to the move before it."""
    for move, *_ in reversed(engine.history):
        if move.from_square is not None or move.drop or move.uci() == "pass":
            return [square for square in (move.from_square, move.to_square) if square is not None]
    return []


def _draw_hand(root: Element, engine: Engine, side: int, top: int) -> None:
    width = engine.board.width * SQUARE
    hand = add(root, "g", class_="hand", transform=f"translate(0 {top})")
    add(hand, "rect", width=width, height=SQUARE, fill=_TRAY)
    counts = {each: engine.hands[2 * each.kind + side] for each in engine.piece_types}
    held = [each for each, count in counts.items() if count]
    for place, piece_type in enumerate(held):
        scale = min(1, engine.board.width / len(held))
        slot = add(hand, "g", transform=f"scale({scale:g}) translate({place * SQUARE} 0)")
        add(slot, "title", f"{SIDES[side]} {piece_type.type} in hand: {counts[piece_type]}")
        art.draw_piece(slot, piece_type, side)
        if counts[piece_type] > 1:
            art.draw_badge(slot, str(counts[piece_type]))
