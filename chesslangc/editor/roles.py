"""The part that a word plays, as far as its place alone can tell. Highlighters colour by it."""

from enum import Enum, auto

from chesslang.board.geometry import SQUARE_NAME
from chesslangc.editor import words
from chesslangc.editor.structure import Item


class Role(Enum):
    DECLARATION = auto()  # the keyword that opens one
    DECLARED = auto()  # the name that follows it
    KEY = auto()
    MEMBER = auto()
    KEYWORD = auto()
    FUNCTION = auto()
    LITERAL = auto()
    BUILT_IN = auto()
    NAME = auto()


def role_of(item: Item) -> Role:
    word, in_script = item.token.text, item.token.within == "script"
    if head := item.head:
        return Role.DECLARED if item.token is head.name else Role.DECLARATION
    if item.is_key:
        return Role.KEY
    if is_member(item):
        return Role.MEMBER
    if word in (words.SCRIPT_KEYWORDS if in_script else words.KEYWORDS):
        return Role.KEYWORD
    if item.after == "(":
        return Role.FUNCTION
    if word in words.LITERALS or (SQUARE_NAME.fullmatch(word) and not in_script):
        return Role.LITERAL
    return Role.BUILT_IN if word in words.BUILT_IN and not in_script else Role.NAME


def is_member(item: Item) -> bool:
    """Two dots make a range, and three spread a list."""
    return item.before[-1] == "." and item.before[-2] != "."
