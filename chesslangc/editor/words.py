"""The words of the language by kind, gathered from the compiler's own tables."""

import re
from importlib import resources

from chesslang.board import directions
from chesslangc.analysis.checking.scope import PLACED_NAMES
from chesslangc.analysis.inheritance.world import RESERVED
from chesslangc.syntax.script import tokens as script
from chesslangc.syntax.vocabulary import COMMANDS, DECLARATIONS, FIELDS

_TERMINAL = re.compile(r"//.*|[!&]/(?:\\.|[^/])+/|(/(?:\\.|[^/])+/|'[^']+')")


def _words_of_the_grammar() -> set[str]:
    """Those that it takes. Its comments and look-aheads may name any word."""
    grammar = (resources.files("chesslangc.syntax") / "grammar.tx").read_text(encoding="utf-8")
    terminals = " ".join(_TERMINAL.findall(grammar))
    return set(re.findall(r"[a-z]{2,}", re.sub(r"\[[^]']*\]|\\.", " ", terminals)))


# `captured` is far more often a name than the operator in `King captured`.
KEYWORDS = frozenset({*_words_of_the_grammar(), *COMMANDS} - {*DECLARATIONS, "captured"})
JOINING = KEYWORDS - {*COMMANDS}
LITERALS = frozenset(script.CONSTANTS)
BUILT_IN = frozenset({*PLACED_NAMES, *RESERVED, *directions.WORDS}) - KEYWORDS - LITERALS
SCRIPT_KEYWORDS = script.KEYWORDS | {"of"}

BODY_KEYS = ("do", "on_enter")  # commands stand under these
MOVEMENT_KEYS = ("move", "capture")
INNER_DECLARATION = "trigger"  # the only one that may stand inside another
INNER_WORDS = frozenset({INNER_DECLARATION, *(key for keys in FIELDS.values() for key in keys)})
