"""What a game declares, once each child has replaced what it inherits."""

from dataclasses import dataclass, field
from typing import TypeVar

from chesslangc.analysis.inheritance.board import Board, read_board
from chesslangc.analysis.inheritance.entries import Reader, items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.diagnostics import CompileError, Report
from chesslangc.syntax import nodes
from chesslangc.syntax.vocabulary import DECLARATIONS, FIELDS, SECTIONS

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

_Named = TypeVar("_Named", nodes.Braced, nodes.NamedPattern)


@dataclass
class Fields:
    """The lines of a piece, effect or trigger, by key."""

    plain: dict[str, list[nodes.Entry]] = field(default_factory=dict)
    patterns: dict[str, list[nodes.PatternField]] = field(default_factory=dict)
    actions: dict[str, nodes.ActionField] = field(default_factory=dict)
    triggers: list[nodes.Braced] = field(default_factory=list)

    def value(self, key: str) -> nodes.Expression | None:
        return self.plain[key][0].value if key in self.plain else None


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
        self.patterns: dict[str, nodes.NamedPattern] = {}
        # Each name maps to the piece that it took over from.
        self.replaced: dict[str, nodes.Braced] = {}
        self.state: dict[str, nodes.Entry] = {}
        self._fields: dict[int, Fields] = {}
        for layer in layers:
            self._add(layer)
        for piece in list(self.pieces.values())[MOST_PIECE_TYPES:][:1]:
            report.error(piece.name.span, f"there are more than {MOST_PIECE_TYPES} piece types")
            raise CompileError(report.diagnostics)
        self.traits = {*TRAITS, *(trait for name in self.pieces for trait in self.traits_of(name))}
        self.starts_as_number = self._numeric_starts()
        self.has_hands = self._mentions_hands()

    def _add(self, layer: nodes.Program) -> None:
        braced = [each for each in layer.declarations if isinstance(each, nodes.Braced)]
        pieces = self._unique([each for each in braced if each.keyword == "piece"])
        self.replaced |= {name: self.pieces[name] for name in pieces if name in self.pieces}
        self.pieces |= pieces
        self.effects |= self._unique([each for each in braced if each.keyword == "effect"])
        self.triggers |= self._unique([each for each in braced if each.keyword == "trigger"])
        self.patterns |= self._unique(
            [e for e in layer.declarations if isinstance(e, nodes.NamedPattern)]
        )
        owners = sections(layer, "state")
        self.state |= self.reader.unique(e for owner in owners for e in self.reader.entries(owner))
        for each in layer.declarations:
            if isinstance(each, nodes.Entry) and each.name not in SECTIONS:
                known = [*SECTIONS, *DECLARATIONS]
                self.report.unknown(each.key_span, "section", each.name, known, is_use=False)
        for piece in pieces.values():
            if piece.name.name in RESERVED:
                self.report.error(piece.name.span, f"a piece cannot be called '{piece.name.name}'")

    def _unique(self, declarations: list[_Named]) -> dict[str, _Named]:
        found: dict[str, _Named] = {}
        for each in declarations:
            name = each.name.name
            if name in found:
                hint = f"the first is on line {found[name].span.line}"
                self.report.error(each.name.span, f"'{name}' is declared twice", hint)
            found.setdefault(name, each)
        return found

    def fields(self, declaration: nodes.Braced) -> Fields:
        if id(declaration) not in self._fields:
            self._fields[id(declaration)] = self._sorted_fields(declaration)
        return self._fields[id(declaration)]

    def _sorted_fields(self, owner: nodes.Braced) -> Fields:
        found, known = Fields(), FIELDS[owner.keyword]
        seen: dict[str, nodes.Name] = {}
        for each in owner.fields:
            if isinstance(each, nodes.Braced):
                if (owner.keyword, each.keyword) == ("piece", "trigger"):
                    found.triggers.append(each)
                else:
                    message = f"{each.keyword} '{each.name.name}' is inside another declaration"
                    self.report.error(each.name.span, message, "only a piece can hold triggers")
                continue
            key = each.key[0] if isinstance(each, nodes.Entry) else each.key
            if key.name not in known:
                self.report.unknown(
                    key.span, f"{owner.keyword} field", key.name, known, is_use=False
                )
            elif key.name in seen and key.name not in ("move", "capture", "promote"):
                self.reader.duplicate(key.span, key.name, seen[key.name].span)
            elif isinstance(each, nodes.Entry):
                found.plain.setdefault(key.name, []).append(each)
            elif isinstance(each, nodes.PatternField):
                found.patterns.setdefault(key.name, []).append(each)
            else:
                found.actions[key.name] = each
            seen.setdefault(key.name, key)
        found.triggers = list(self._unique(found.triggers).values())
        return found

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
        declared += [
            ("piece", e) for piece in self.pieces.values() for e in self.state_of(piece).values()
        ]
        return {(holder, entry.name) for holder, entry in declared if _is_numeric(entry.value)}

    def _mentions_hands(self) -> bool:
        holders = (*self.pieces.values(), *self.effects.values(), *self.triggers.values())
        setups = (owner.value for layer in self.layers for owner in sections(layer, "setup"))
        return any(name.name == "hand" for name in nodes.names_in(holders)) or any(
            isinstance(setup, nodes.Record) and any(entry.name == "hand" for entry in setup.entries)
            for setup in setups
        )

    def position(self, declaration: nodes.Braced) -> tuple[int, int]:
        """Source order, with what is inherited first."""
        sources = [layer.source for layer in self.layers]
        return sources.index(declaration.span.source), declaration.span.start


def _is_numeric(node: nodes.Expression) -> bool:
    if isinstance(node, nodes.Operation):
        return node.operator in ("negate", "+", "-", "*", "/", "%")
    return isinstance(node, nodes.Dice) or (
        isinstance(node, nodes.Literal) and not isinstance(node.value, str)
    )
