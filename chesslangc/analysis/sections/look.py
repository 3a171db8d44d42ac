"""The `look` section. A file changes only what it names, and inherits the rest."""

from collections.abc import Collection

from chesslang.board.look import LONGEST_GLYPH, PIECE_STYLES, SQUARE_STYLES, ZONE_STYLES, Look
from chesslangc.analysis.inheritance.entries import Reader, items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.inheritance.world import World
from chesslangc.syntax import nodes

_Settings = list[dict[str, list[nodes.Entry]]]  # For each file, its lines by key.


def read_look(world: World) -> Look:
    reader = world.reader
    given = [
        reader.grouped(sections(e, "look"), "look setting", Look._fields) for e in world.layers
    ]
    zones = _by_name(reader, given, "zones", "zone", world.board.zones)
    names = _by_name(reader, given, "names", "piece", world.pieces)
    glyphs = _by_name(reader, given, "glyphs", "piece", world.pieces)
    return Look(
        squares=_style(reader, given, "squares", SQUARE_STYLES),
        pieces=_style(reader, given, "pieces", PIECE_STYLES),
        zones={zone: _one_of(reader, node, ZONE_STYLES) for zone, node in zones.items()},
        names={piece: _name(reader, node) for piece, node in names.items()},
        glyphs={piece: _glyphs(reader, node) for piece, node in glyphs.items()},
        badge=_badge(world, given),
    )


def _badge(world: World, given: _Settings) -> str:
    lines = [world.reader.single(each["badge"]) for each in given if "badge" in each]
    fields = {name for piece in world.pieces.values() for name in world.state_of(piece)}
    known = sorted({*fields, "none"})
    return (world.reader.one_of(lines[-1].value, "piece field", known) or "") if lines else ""


def _style(reader: Reader, given: _Settings, key: str, styles: tuple[str, ...]) -> str:
    lines = [reader.single(each[key]) for each in given if key in each]
    return _one_of(reader, lines[-1].value, styles) if lines else styles[0]


def _one_of(reader: Reader, node: nodes.Expression, styles: tuple[str, ...]) -> str:
    return reader.one_of(node, "style", styles) or styles[0]


def _by_name(
    reader: Reader, given: _Settings, key: str, what: str, known: Collection[str]
) -> dict[str, nodes.Expression]:
    found: dict[str, nodes.Entry] = {}
    for each in given:
        found |= reader.unique(e for owner in each.get(key, []) for e in reader.entries(owner))
    for name, entry in found.items():
        if name not in known:
            reader.report.unknown(entry.key_span, what, name, known)
    return {name: entry.value for name, entry in found.items()}


def _name(reader: Reader, node: nodes.Expression) -> str:
    name = reader.text(node)
    if name is not None and not name.strip():
        reader.expected(node, "a name")
    return name or ""


def _glyphs(reader: Reader, node: nodes.Expression) -> tuple[str, str]:
    glyphs = [_glyph(reader, item) for item in items_of(node)]
    if len(glyphs) not in (1, 2):
        reader.expected(node, "one glyph, or a list of White's and Black's")
        return "", ""
    return glyphs[0], glyphs[-1]


def _glyph(reader: Reader, node: nodes.Expression) -> str:
    glyph = reader.text(node)
    if glyph is not None and not 1 <= len(glyph) <= LONGEST_GLYPH:
        reader.expected(node, f"a glyph of 1 to {LONGEST_GLYPH} characters")
    return glyph or ""
