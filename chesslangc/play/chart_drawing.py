"""A movement chart as text, as SVG and as data."""

from xml.etree.ElementTree import Element

from chesslang.chart import Chart
from chesslang.formats.fen_writer import cased
from chesslang.formats.svg.art import draw_piece
from chesslang.formats.svg.canvas import Canvas
from chesslang.formats.svg.layout import Layout
from chesslang.formats.svg.markup import MIDDLE, SQUARE, add, picture, written
from chesslang.formats.text_board import grid

# By whether the piece moves there, and whether it captures there.
_KEY = {
    (True, True): ("*", "moves or captures"),
    (True, False): ("o", "moves"),
    (False, True): ("x", "captures"),
}
_GREEN, _RED, _INK = "#1c7a4a", "#c0281e", "#22201e"
_LINE = 20
_NARROWEST = 8 * SQUARE  # room for the captions


def as_text(chart: Chart) -> str:
    spec, notes = chart.spec, chart.notes
    cells = ["#" if spec.holes >> square & 1 else "." for square in range(spec.board.size)]
    cells[chart.piece.pos] = cased(chart.piece.symbol, chart.piece.side)
    for square, (moves, captures, note) in chart.targets.items():
        cells[square] = f"{_KEY[moves, captures][0]}{notes.get(note, '')}"
    key = "   ".join(" ".join(_KEY[kind]) for kind in _kinds(chart))
    lines = [chart.title, *grid(spec.board, cells), key or "It cannot move from here."]
    return "\n".join([*lines, *(f"{number}: {note}" for note, number in notes.items())])


def as_data(chart: Chart) -> dict[str, object]:
    names, piece = chart.spec.board.names, chart.piece
    targets = {names[square]: target._asdict() for square, target in chart.targets.items()}
    return {"piece": piece.type, "side": piece.owner, "square": names[piece.pos], "to": targets}


def as_svg(chart: Chart) -> str:
    (across, top), notes = Layout(chart.spec.board).size, chart.notes
    width = max(across, _NARROWEST)
    root = picture(width, top + _LINE * (2.6 + len(notes)), width)
    add(root, "title", chart.title)
    add(root, "rect", width="100%", height="100%", fill="#fffdf7")
    canvas = Canvas(add(root, "g"), chart.spec)
    draw_piece(canvas.on(chart.piece.pos, "piece"), chart.spec, type(chart.piece), chart.piece.side)
    for square, (moves, captures, note) in chart.targets.items():
        layer = canvas.on(square, "target", note or _KEY[moves, captures][1])
        _draw_sign(layer, moves, captures)
        if note:
            add(layer, "text", str(notes[note]), x=36, y=11, font_size=10, font_weight=700)
    canvas.finish()
    _draw_captions(add(root, "g", transform=f"translate(8 {top})", font_size=12, fill=_INK), chart)
    return written(root)


def _kinds(chart: Chart) -> list[tuple[bool, bool]]:
    used = {(target.moves, target.captures) for target in chart.targets.values()}
    return [kind for kind in _KEY if kind in used]


def _draw_sign(layer: Element, moves: bool, captures: bool) -> None:
    if moves:
        add(layer, "circle", cx=MIDDLE, cy=MIDDLE, r=6.5, fill=_GREEN)
    if captures:
        add(layer, "circle", cx=MIDDLE, cy=MIDDLE, r=13, fill="none", stroke=_RED, stroke_width=3)


def _draw_captions(parent: Element, chart: Chart) -> None:
    add(parent, "text", chart.title, y=_LINE, font_size=14, font_weight=700)
    for left, moves, word in ((0, True, "moves"), (80, False, "captures")):
        sign = add(parent, "g", transform=f"translate({left - 3} {_LINE + 4.5}) scale(0.5)")
        _draw_sign(sign, moves, not moves)
        add(parent, "text", word, x=left + 20, y=2 * _LINE)
    for note, number in chart.notes.items():
        add(parent, "text", f"{number}: {note}", y=(2 + number) * _LINE)
