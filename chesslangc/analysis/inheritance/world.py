"""What a game declares, once each child has replaced what it inherits."""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

from chesslangc.analysis.inheritance.board import Board, read_board
from chesslangc.analysis.inheritance.entries import Reader, is_hand, items_of
from chesslangc.analysis.inheritance.extensions import ANY, check_extension, merged
from chesslangc.analysis.inheritance.fields import Fields, by_name, sorted_fields
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.model.terms import Procedure
from chesslangc.diagnostics import CompileError, Report
from chesslangc.syntax import nodes
from chesslangc.syntax.vocabulary import DECLARATIONS, SECTIONS

TRAITS = (
    "royal",
    "castle",
    "en_passant",
    "promote",
    "jump",
    "phase",
    "immune",
    "explosive",
    "gaze",
)
RESERVED = ("White", "Black", "true", "false", "null", "game", "player", "opponent", "zone")
MOST_PIECE_TYPES = 200


@dataclass
class Expansions:
    """What checking the calls of each `def` has come to so far."""

    called: set[str] = field(default_factory=set)
    is_sound: dict[str, bool] = field(default_factory=dict)  # By itself, whatever it is given.
    open: list[str] = field(default_factory=list)  # Those being checked, the outermost first.
    procedures: dict[Hashable, Procedure] = field(default_factory=dict)
    size: int = 0  # The nodes that the calls stand for, all together.


class World:
    """The names that expressions can use, and the places where problems are reported."""

    def __init__(self, layers: list[nodes.Program], report: Report) -> None:
        self.layers = layers
        self.report = report
        self.reader = Reader(report)
        report.excused = {name for layer in layers for name in layer.excused}
        self.board: Board = read_board(layers, self.reader)
        self.pieces: dict[str, nodes.Braced] = {}
        self.effects: dict[str, nodes.Braced] = {}
        self.triggers: dict[str, nodes.Braced] = {}
        self.actions: dict[str, nodes.Braced] = {}
        self.patterns: dict[str, nodes.NamedPattern] = {}
        # Each name maps to the piece that it took over from.
        self.replaced: dict[str, nodes.Braced] = {}
        self.definitions: dict[str, nodes.Definition] = {}
        self.state: dict[str, nodes.Entry] = {}
        self.side_state: dict[str, nodes.Entry] = {}
        self.scratch: dict[str, nodes.Expression] = {}
        self.triggers_of_any: dict[str, nodes.Braced] = {}  # Those in `extend piece any`.
        self.expansions = Expansions()
        self._extensions: list[nodes.Braced] = []
        self._fields: dict[nodes.Braced, Fields] = {}
        for layer in layers:
            self._add(layer)
        for piece in list(self.pieces.values())[MOST_PIECE_TYPES:][:1]:
            report.error(piece.name.span, f"there are more than {MOST_PIECE_TYPES} piece types")
            raise CompileError(report.diagnostics)
        self.unextended = self.pieces
        self.pieces = {name: self._extended(piece) for name, piece in self.pieces.items()}
        self.traits = {*TRAITS, *(trait for name in self.pieces for trait in self.traits_of(name))}
        self.starts_as_number = self._numeric_starts()
        self.has_hands = self._mentions_hands()
        self.uses_capture = bool(self._commands("capture"))

    def _add(self, layer: nodes.Program) -> None:
        report, reader, declared = self.report, self.reader, layer.declarations

        def braced(keyword: str) -> list[nodes.Braced]:
            return [e for e in declared if isinstance(e, nodes.Braced) and e.keyword == keyword]

        pieces = by_name([each for each in braced("piece") if not each.is_listed], report)
        listed = by_name([each for each in braced("piece") if each.is_listed], report)
        amending = [listed.pop(name) for name in (self.pieces | pieces) if name in listed]
        pieces |= listed
        self.replaced |= {name: self.pieces[name] for name in pieces if name in self.pieces}
        self.pieces |= pieces
        self.effects |= by_name(braced("effect"), report)
        self.triggers |= by_name(braced("trigger"), report)
        self.actions |= by_name(braced("action"), report)
        self.patterns |= by_name([e for e in declared if isinstance(e, nodes.NamedPattern)], report)
        self.definitions |= by_name(
            [e for e in declared if isinstance(e, nodes.Definition)], report
        )
        self._extensions = [each for each in self._extensions if each.name.name not in pieces]
        self._extensions += amending
        for extension in braced("extend"):
            self._add_extension(extension)
        for fields, key in ((self.state, "state"), (self.side_state, "side_state")):
            fields |= reader.unique(
                e for owner in sections(layer, key) for e in reader.entries(owner)
            )
        for item in (
            item for owner in sections(layer, "scratch") for item in items_of(owner.value)
        ):
            if name := reader.name(item, "field"):
                self.scratch[name] = item
        for each in declared:
            if isinstance(each, nodes.Entry) and each.name not in SECTIONS:
                known = [*SECTIONS, *DECLARATIONS]
                report.unknown(each.key_span, "section", each.name, known, is_use=False)
        for owner in sections(layer, "pieces"):
            hint = "indent each type under 'pieces:', and its fields under the type"
            reader.expected(owner.value, "piece types with their fields", hint)
        for piece in pieces.values():
            if piece.name.name in RESERVED:
                report.error(piece.name.span, f"a piece cannot be called '{piece.name.name}'")

    def _add_extension(self, extension: nodes.Braced) -> None:
        fields = self.fields(extension)
        check_extension(extension, fields, self.reader)
        if self.reader.one_of(extension.name, "piece", [*self.pieces, ANY]):
            self._extensions.append(extension)
        if extension.name.name == ANY:
            self.triggers_of_any |= {each.name.name: each for each in fields.triggers}
            fields.triggers = []

    def _extended(self, piece: nodes.Braced) -> nodes.Braced:
        """A child wins over its base, and within a file, a type's own lines win over `any`."""
        parts = [each for each in self._extensions if each.name.name in (piece.name.name, ANY)]
        if not parts:
            return piece
        parts = sorted([piece, *parts], key=lambda e: (self.position(e)[0], e.name.name != ANY))
        whole = replace(piece, fields=tuple(line for part in parts for line in part.fields))
        self._fields[whole] = merged(self.fields(piece), [*map(self.fields, parts)], self.reader)
        return whole

    def fields(self, declaration: nodes.Braced) -> Fields:
        if declaration not in self._fields:
            self._fields[declaration] = sorted_fields(declaration, self.reader)
        return self._fields[declaration]

    def traits_of(self, piece: "str | nodes.Braced") -> tuple[str, ...]:
        listed = self.fields(self.pieces[piece] if isinstance(piece, str) else piece).value(
            "traits"
        )
        names = (self.reader.name(item, "trait") for item in (items_of(listed) if listed else ()))
        return tuple(dict.fromkeys(name for name in names if name))

    def state_of(self, piece: nodes.Braced) -> dict[str, nodes.Entry]:
        owners = self.fields(piece).plain.get("state", [])
        return self.reader.unique(entry for owner in owners for entry in self.reader.entries(owner))

    def _numeric_starts(self) -> set[tuple[str, str]]:
        declared = [("game", entry) for entry in self.state.values()]
        declared += [("side", entry) for entry in self.side_state.values()]
        declared += [
            ("piece", e) for piece in self.pieces.values() for e in self.state_of(piece).values()
        ]
        return {(holder, entry.name) for holder, entry in declared if _is_numeric(entry.value)}

    def _commands(self, verb: str) -> list[nodes.Command]:
        groups = self.pieces, self.effects, self.triggers, self.actions, self.definitions
        found = (node for group in groups for node, _ in nodes.walk(tuple(group.values())))
        return [node for node in found if isinstance(node, nodes.Command) and node.verb == verb]

    def _mentions_hands(self) -> bool:
        setups = (owner.value for layer in self.layers for owner in sections(layer, "setup"))
        return (
            any(is_hand(each.object) for each in self._commands("create"))
            or any(isinstance(s, nodes.Record) and any(map(_fills_hand, s.entries)) for s in setups)
            or any(self.fields(piece).value("supply") for piece in self.pieces.values())
        )

    def is_own_name(self, name: str) -> bool:
        """A name that the program declares wins over a word of the language's second part."""
        return name in self.pieces or name in self.board.zones

    def position(self, declaration: nodes.Braced) -> tuple[int, int]:
        """Source order, with what is inherited first."""
        sources = [layer.source for layer in self.layers]
        return sources.index(declaration.span.source), declaration.span.start


def _fills_hand(entry: nodes.Entry) -> bool:
    """Whether a line of `setup` puts pieces in hand, as a FEN does between brackets."""
    text = entry.value.value if isinstance(entry.value, nodes.Literal) else ""
    return entry.name == "hand" or bool(re.search(r"\[\+?\w", str(text)))


def _is_numeric(node: nodes.Expression) -> bool:
    if isinstance(node, nodes.Operation):
        return node.operator in ("negate", "+", "-", "*", "/", "%")
    return isinstance(node, nodes.Dice) or (
        isinstance(node, nodes.Literal) and not isinstance(node.value, str)
    )
