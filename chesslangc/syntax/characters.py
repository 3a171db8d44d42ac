"""Characters that have no place outside text and comments, and what was meant by them."""

import unicodedata

# Stands for text whose fault has been reported. The grammar refuses it, so its line is left out.
SPOILT = "\x01"

CURLY_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u00b4`"

_LOOK_ALIKES = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
_LOOK_ALIKES |= {"≥": ">=", "≤": "<=", "≠": "!=", "×": "x' or '*", "÷": "/", "、": ","}


def complaint(token: str) -> tuple[str, str]:
    """A message and a hint, for one character, a colour code or text in curly quotes."""
    char = token[0]
    if char in CURLY_QUOTES:
        kind = "not a quote" if char in "\u00b4`" else "a curly quote"
        return f"{char} is {kind}", 'use straight quotes: "like this"'
    if token.startswith("\x1b["):
        return "this is a terminal's colour code", "copy the text again without its colours"
    name = unicodedata.name(char, "a control character").lower()
    message = f"unexpected character U+{ord(char):04X} ({name})"
    plain = _LOOK_ALIKES.get(char) or unicodedata.normalize("NFKC", char)
    if plain.isascii() and plain.isprintable():
        return message, f"write '{plain}'"
    return message, "" if char.isprintable() else "it is invisible: delete it, or retype the line"
