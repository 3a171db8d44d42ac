"""The words that can be written at the cursor."""

import re
from dataclasses import dataclass
from pathlib import Path

from chesslang.script.realm import MEMBERS
from chesslangc.analysis.inheritance.world import TRAITS
from chesslangc.editor import words
from chesslangc.editor.lsp import probe, symbols
from chesslangc.editor.lsp.documents import Document, Edit, Files, edited
from chesslangc.editor.lsp.index import Index
from chesslangc.editor.lsp.meanings import meaning
from chesslangc.editor.roles import is_member
from chesslangc.editor.structure import Item
from chesslangc.loading import library_titles
from chesslangc.source import Span
from chesslangc.syntax.tokens import LETTER, Kind
from chesslangc.syntax.vocabulary import COMMANDS, DECLARATIONS, FIELDS, SECTIONS

_WORD_AT_END = re.compile(rf"(?<!{LETTER}){LETTER}*+$")
_KEYED_SECTIONS = ("board", "setup", "rules", "turn", "look", "view")
# The parser takes these after `in`, so the checker never lists them.
_LISTS = ("pieces", "squares", "hand")
_PLACES = ("radius", "line", "between", "reach", "own")


@dataclass
class Choice:
    word: str
    kind: str
    text: str  # what is inserted
    meaning: str


def complete(document: Document, offset: int, files: Files) -> tuple[Span, list[Choice]]:
    """The choices, and the part of a word that they replace."""
    source = document.source
    typed = _WORD_AT_END.search(source.text, source.text.rfind("\n", 0, offset) + 1, offset)
    span = Span(source, typed.start() if typed else offset, offset)
    tail = re.compile(f"{LETTER}*").match(source.text, offset)
    whole = Span(source, span.start, tail.end() if tail else offset)
    trial = Document(document.uri, document.path, edited(source, [Edit(whole, probe.PROBE)]).text)
    item = trial.item_at(span.start + 1)
    if item is None or item.head:  # in a comment, or where a new name is being made up
        return span, _listed(_extensible(item, Index(trial, files)), item) if item else []
    if item.path == ("extends",):
        return _bases(document, item, span)
    if item.token.kind is not Kind.WORD:
        return span, []
    return span, _listed(_words_for(item, Index(trial, files)), item)


def _listed(found: dict[str, str], item: Item) -> list[Choice]:
    colon = "" if item.is_key else ": "
    return [
        Choice(word, kind, word + colon * (kind == "key"), meaning(word, item, kind == "key"))
        for word, kind in found.items()
        if word != probe.PROBE
    ]


def _extensible(item: Item, index: Index) -> dict[str, str]:
    if item.before[-2:] == ("extend", "piece"):
        return dict.fromkeys([*index.names("piece"), "any"], "piece")
    return {"piece": "keyword"} if item.before[-1] == "extend" else {}


def _bases(document: Document, item: Item, typed: Span) -> tuple[Span, list[Choice]]:
    own, is_quoted = Path(document.path), item.token.text[0] in "\"'"
    beside = sorted(path.name for path in own.parent.glob("*.cl") if path.name != own.name)
    span = Span(typed.source, item.token.start + 1, typed.end) if is_quoted else typed
    names = [*beside, *library_titles().values()]
    return span, [Choice(name, "game", name if is_quoted else f'"{name}"', "") for name in names]


def _words_for(item: Item, index: Index) -> dict[str, str]:
    """Each word, with its kind."""
    if kind := symbols.field_kind(item):
        return dict.fromkeys(index.names(kind), kind)
    if item.token.within == "script" and is_member(item):
        return dict.fromkeys(MEMBERS.get(item.before[-2], ()), "member")
    if item.opens_command:
        return dict.fromkeys(COMMANDS, "keyword") | dict.fromkeys(index.names("def"), "def")
    if item.opens_statement and (keys := _keys(item, index)):
        return keys
    if item.path[-1:] == ("traits",):
        return dict.fromkeys(TRAITS, "trait")
    if item.path == ("scratch",):
        return {name: kind for kind in symbols.FIELD_KINDS for name in index.names(kind)}
    if _follows_a_value(item):
        return dict.fromkeys(sorted(words.JOINING), "keyword")
    return _values(item, index)


def _keys(item: Item, index: Index) -> dict[str, str]:
    path = item.path
    if not path:
        return dict.fromkeys(SECTIONS, "key") | dict.fromkeys(DECLARATIONS, "keyword")
    is_in_declaration = item.blocks[-2:][0].is_declaration or path == ("piece",)
    if path[-1] in FIELDS and is_in_declaration:
        inner = {words.INNER_DECLARATION: "keyword"} if path[-1] in ("piece", "extend") else {}
        return dict.fromkeys(FIELDS[path[-1]], "key") | inner
    if path[-1] == "remove" and item.before[-1] == "":
        return {}
    if symbols.kind_declared_under(path) in ("ending", "rule") and path[-1] not in symbols.EDITS:
        return dict.fromkeys(symbols.EDITS, "key")
    if path[0] not in _KEYED_SECTIONS:
        return {}
    return dict.fromkeys(probe.choices(index.document, item, index.files, as_key=True), "key")


def _follows_a_value(item: Item) -> bool:
    previous = item.before[-1]
    if item.token.within == "script" or not previous:
        return False
    is_keyword = previous in words.KEYWORDS and item.before[-2] != "."
    return previous[-1] in ")]\"'" or (previous[-1].isalnum() and not is_keyword)


def _values(item: Item, index: Index) -> dict[str, str]:
    found = probe.choices(index.document, item, index.files, as_key=False)
    is_expression = "name" in found.values() or (
        "piece" in found.values() and item.is_among_commands
    )
    if is_expression and not is_member(item) and item.token.within != "script":
        found |= dict.fromkeys(probe.functions(), "function") | {"zone": "name"}
        found |= dict.fromkeys(index.names("def"), "def")
    if item.before[-1] == "in" and item.token.within != "script":
        opens_list = item.before[-3] == "for" or item.before[-4:-2] == ("choose", ":")
        found |= dict.fromkeys(_LISTS if opens_list else _PLACES, "keyword")
    own = {
        symbol.name: symbol.kind for symbol in index.declared if symbol.kind in ("piece", "zone")
    }
    return {word: own.get(word, kind) if kind == "name" else kind for word, kind in found.items()}
