"""A game that an imported one can extend: what its options say, and what its files hold."""

import re
from dataclasses import dataclass, field, replace
from functools import cache

from chesslangc.analysis.inheritance.entries import items_of
from chesslangc.analysis.inheritance.lineage import lineage
from chesslangc.compiler import compile_game
from chesslangc.diagnostics import Report
from chesslangc.fairy.design import design_of
from chesslangc.fairy.draft import Draft
from chesslangc.fairy.options import Options
from chesslangc.fairy.refusal import RefusalError
from chesslangc.fairy.translation import translate
from chesslangc.fairy.values import Squares
from chesslangc.loading import Bases, library_path, read_source
from chesslangc.source import Source
from chesslangc.syntax import nodes

_DRAW_SWITCHES = ("rules.fifty_move_rule", "rules.threefold_repetition")
_NAMED_RULES = ("rules.must", "rules.forbid", "rules.restrict")


@dataclass
class Contents:
    """What a game and its ancestors state, under the same keys as in a `Draft`."""

    zones: dict[str, Squares]
    names: dict[str, str]  # Of the pieces, by symbol.
    traits: dict[str, list[str]]
    conditions: dict[str, dict[str, str]]
    declarations: dict[str, str] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    defined: set[str] = field(default_factory=set)  # The names of its `def`s.


@dataclass
class Base:
    reference: str  # What `extends:` says.
    draft: Draft
    contents: Contents
    renamed: dict[str, str]


@cache
def _library_contents(name: str) -> Contents | None:
    path = library_path(name)
    return contents_of(read_source(path)) if path else None


def library_base(options: Options) -> Base | None:
    """The library's game for a built-in one, if it has one that the importer can build on."""
    assert options.section is not None
    own = {key: line.value.text for key, line in options.section.lines.items()}
    name = own.get("libraryGame", options.name)
    if (contents := _library_contents(name)) is None:
        return None
    renamed = dict(re.findall(r"(\w+):(\w+)", options.word("libraryNames")))
    if name != options.name:
        options = next(each for each in options.lineage if each.name == name)
    try:
        kinds = design_of(options, (), renamed).army.kinds
        named = [
            replace(k, name=contents.names[k.symbol]) for k in kinds if k.symbol in contents.names
        ]
        draft = translate(design_of(options, named, renamed))
    except RefusalError:
        return None
    for differing in options.word("libraryDiffers").split():
        draft.declarations.pop(f"piece {differing}", None)
        for section in ("victory", "draw"):
            draft.conditions[section].pop(differing, None)
    return Base(name, draft, contents, renamed)


def contents_of(source: Source) -> Contents:
    model, report = compile_game(source).model, Report()
    board = model.board
    contents = Contents(
        {
            name: frozenset(
                (board.file(s), board.rank(s)) for s in range(board.size) if mask >> s & 1
            )
            for name, mask in model.zones.items()
        },
        {piece.symbol: piece.name for piece in model.pieces},
        {f"piece {piece.name}": list(piece.traits) for piece in model.pieces},
        {
            "victory": {each.name: _value(each.span.text) for each in model.victories},
            "draw": {each.name: _value(each.span.text) for each in model.draws},
            **{path: {} for path in _NAMED_RULES},
        },
    )
    files = Bases(report)
    for layer in lineage(files.parse(source), files.find, report) or ():
        for node in layer.declarations:
            if isinstance(node, nodes.Braced):
                contents.declarations[f"{node.keyword} {node.name.name}"] = node.span.text
            elif isinstance(node, nodes.Entry) and node.name in ("rules", "turn"):
                _note(contents, node.name, node)
            elif isinstance(node, nodes.Definition | nodes.NamedPattern):
                contents.defined.add(node.name.name)
                contents.declarations[node.span.text.partition(" =")[0]] = node.span.text
            elif isinstance(node, nodes.Entry):
                contents.settings[node.name] = _value(node.span.text)
    return contents


def _value(line: str) -> str:
    """Without the brackets that let it run over several lines."""
    value = re.sub(r"^\(\n(.*)\)$", r"\1", line.partition(":")[2].strip(), flags=re.DOTALL)
    return " ".join(value.split())


def _note(contents: Contents, path: str, entry: nodes.Entry) -> None:
    if path in _NAMED_RULES:
        _note_conditions(contents.conditions[path], entry)
    elif isinstance(entry.value, nodes.Record):
        if path in ("rules.castling", "rules.promotion"):
            contents.settings[path] = "true"
        for each in entry.value.entries:
            _note(contents, f"{path}.{each.name}", each)
    elif path not in _DRAW_SWITCHES:
        contents.settings[path] = _value(entry.span.text)


def _note_conditions(named: dict[str, str], owner: nodes.Entry) -> None:
    for entry in owner.value.entries if isinstance(owner.value, nodes.Record) else ():
        if entry.name == "remove":
            for item in items_of(entry.value):
                named.pop(item.span.text, None)
        elif entry.name in ("add", "replace"):
            _note_conditions(named, entry)
        else:
            named[entry.name] = _value(entry.span.text)
