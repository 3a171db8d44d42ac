"""The names that a game declares, and every place where a file mentions one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from chesslangc.editor import words
from chesslangc.editor.roles import Role, is_member, role_of
from chesslangc.editor.structure import Block, Item
from chesslangc.syntax.tokens import Kind

PIECE_FIELD, GAME_FIELD, SIDE_FIELD = FIELD_KINDS = ("piece field", "game field", "side field")
VARIABLE, SCRIPT_VARIABLE = "variable", "script variable"

# What the keys under a path declare.
_DECLARING_PATHS = {
    ("pieces",): "piece",
    ("state",): GAME_FIELD,
    ("side_state",): SIDE_FIELD,
    ("piece", "state"): PIECE_FIELD,
    ("extend", "state"): PIECE_FIELD,
    ("board", "zones"): "zone",
    ("victory",): "ending",
    ("draw",): "ending",
    ("rules", "must"): "rule",
    ("rules", "most"): "rule",
    ("rules", "forbid"): "rule",
    ("rules", "restrict"): "rule",
}
EDITS = ("add", "replace", "remove")
_SIDES = ("player", "opponent", "owner", "White", "Black")
_BINDERS = ("let", "for")
_SCRIPT_BINDERS = ("let", "const", "var", "function")
_PROSE_KEYS = ("game", "extends", "description", "symbol", "visual", "given", "fen")
_KINDS_AFTER = {
    **dict.fromkeys(("with", "has", "unmark"), ("effect",)),
    **dict.fromkeys(("in", "own"), ("zone",)),
    "by": ("ending", "trigger", "action"),
}
_KINDS_ANYWHERE = ("piece", "zone", "effect", "action")


class Symbol(NamedTuple):
    kind: str  # a declaration's keyword, or one of the kinds above
    name: str
    scope: Block | None = None  # for a name that is not seen everywhere


@dataclass
class Mention:
    symbol: Symbol
    item: Item
    declares: bool

    @property
    def extent(self) -> tuple[int, int]:
        """Of the name, without any quotes."""
        token = self.item.token
        quoted = token.kind is Kind.STRING
        return token.start + quoted, token.end - quoted


def declarations(items: list[Item]) -> list[Mention]:
    return [Mention(symbol, item, True) for item in items if (symbol := _declared_by(item))]


def mentions(items: list[Item], own: list[Mention], inherited: Iterable[Symbol]) -> list[Mention]:
    """`own` holds the declarations among the items."""
    declared = {each.item: each for each in own}
    known = {*inherited, *(each.symbol for each in own)}
    found = []
    for item in items:
        if item in declared:
            found.append(declared[item])
        elif symbol := _meant_by(item, known):
            found.append(Mention(symbol, item, False))
    return found


def name_in(item: Item) -> str:
    token = item.token
    return token.text[1:-1] if token.kind is Kind.STRING else token.text


def kind_declared_under(path: tuple[str, ...]) -> str | None:
    kind = _DECLARING_PATHS.get(path[:-1]) if path and path[-1] in EDITS else None
    return kind if kind in ("ending", "rule") else _DECLARING_PATHS.get(path)


def field_kind(item: Item) -> str | None:
    """Whose field stands here, if this is the place after `state.`."""
    if not is_member(item) or item.before[-2] != "state":
        return None
    holder = item.before[-4] if item.before[-3] == "." else ""
    if holder == "game":
        return GAME_FIELD
    return SIDE_FIELD if holder in _SIDES else PIECE_FIELD


def _declared_by(item: Item) -> Symbol | None:
    if item.token.kind not in (Kind.WORD, Kind.STRING):
        return None
    name, head = name_in(item), item.head
    if head:
        is_named = item.token is head.name and head.word != "extend"
        owner = item.blocks[0] if item.blocks[0] is not head else None
        return Symbol(head.word, name, owner) if is_named else None
    if item.is_key:
        kind = kind_declared_under(item.path)
        is_edit = name in EDITS and kind in ("ending", "rule")
        return Symbol(kind, name) if kind and not is_edit else None
    return _bound_by(item) if item.token.kind is Kind.WORD and item.blocks else None


def _bound_by(item: Item) -> Symbol | None:
    """A variable. It is seen throughout its declaration, or in a script throughout its braces."""
    name, previous = item.token.text, item.before[-1]
    if item.token.within == "script":
        scope = next((block for block in reversed(item.blocks) if block.word == "{"), None)
        return Symbol(SCRIPT_VARIABLE, name, scope) if previous in _SCRIPT_BINDERS else None
    is_bound = previous in _BINDERS and item.after in ("=", "in") and item.is_among_commands
    is_chosen = item.before[-2:] == ("choose", ":")
    scope = next((block for block in reversed(item.blocks) if block.is_declaration), None)
    is_parameter = (
        scope is not None and scope.word == "def" and item.blocks[-1] in scope.children[:1]
    )
    return Symbol(VARIABLE, name, scope) if is_bound or is_chosen or is_parameter else None


def _meant_by(item: Item, known: set[Symbol]) -> Symbol | None:
    if item.token.kind not in (Kind.WORD, Kind.STRING):
        return None
    name = name_in(item)
    if kind := field_kind(item):
        # A variable may hold a side, and a field may be set that nothing declares.
        others = [Symbol(SIDE_FIELD, name)] if kind == PIECE_FIELD else []
        return next((s for s in (Symbol(kind, name), *others) if s in known), Symbol(kind, name))
    candidates = (*_variables(item), *(Symbol(kind, name) for kind in _kinds_at(item)))
    return next((symbol for symbol in candidates if symbol in known), None)


def _variables(item: Item) -> Iterator[Symbol]:
    if item.token.kind is Kind.WORD and not (item.is_key or is_member(item) or item.head):
        kind = SCRIPT_VARIABLE if item.token.within == "script" else VARIABLE
        yield from (Symbol(kind, item.token.text, block) for block in reversed(item.blocks))


def _kinds_at(item: Item) -> tuple[str, ...]:
    """The kinds of name that can stand here, the likeliest first."""
    path, previous = item.path, item.before[-1]
    if item.head:
        return ("piece",) if item.token is item.head.name else ()
    if item.is_key:
        return _kinds_of_key(path)
    if is_member(item):
        return ("zone",) if item.before[-2] == "zone" else ("piece",)
    if not path or path[-1] in (*_PROSE_KEYS, "on", "traits") or previous == "reason":
        return ()
    if path[0] == "look":
        return (PIECE_FIELD,) if path[-1] == "badge" else ()
    if path[:2] == ("rules", "claims"):
        return ("ending",)
    if path == ("scratch",):
        return FIELD_KINDS
    if path[-1] == "remove" and (kind := kind_declared_under(path)):
        return (kind,)
    if item.token.kind is Kind.STRING:
        return (*_KINDS_AFTER.get(previous, ()), "piece", "effect", "action")
    if item.token.within == "script":
        return ("piece",)
    if item.after == "(":
        return ("def",) if item.token.text not in words.KEYWORDS else ()
    is_free = role_of(item) not in (Role.KEYWORD, Role.BUILT_IN)
    is_movement = path[-1] in ("pattern", *words.MOVEMENT_KEYS) and previous in ("", *":=|+(")
    return (
        *_KINDS_AFTER.get(previous, ()),
        *(("pattern",) if is_movement and is_free else ()),
        *(_KINDS_ANYWHERE if is_free else ()),
    )


def _kinds_of_key(path: tuple[str, ...]) -> tuple[str, ...]:
    if path[:1] == ("setup",) or path in (("look", "names"), ("look", "glyphs")):
        return ("piece",)
    if path == ("look", "zones"):
        return ("zone",)
    if path[:2] == ("test", "state"):
        return FIELD_KINDS[::-1] if len(path) == 2 else FIELD_KINDS
    return ("effect",) if path[:2] == ("test", "marks") else ()
