"""How a game is drawn and what its pieces are called. None of this changes its rules."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

# The first of each is the default.
SQUARE_STYLES = ("checkered", "plain", "lines")
PIECE_STYLES = ("figures", "discs", "wedges")
ZONE_STYLES = ("outline", "shade", "cross", "river", "hidden")
LONGEST_GLYPH = 3

_WORD_GAP = re.compile("_+|(?<=[a-z])(?=[A-Z])")


class Look(NamedTuple):
    squares: str = SQUARE_STYLES[0]
    pieces: str = PIECE_STYLES[0]
    zones: Mapping[str, str] = MappingProxyType({})
    names: Mapping[str, str] = MappingProxyType({})  # By piece type.
    glyphs: Mapping[str, tuple[str, str]] = MappingProxyType({})  # For White and for Black.
    badge: str = ""  # The state field that a piece wears, if not its first number.

    def name_of(self, piece_type: str) -> str:
        return self.names.get(piece_type) or as_words(piece_type)

    def style_of(self, zone: str) -> str:
        return self.zones.get(zone, ZONE_STYLES[0])


def as_words(name: str) -> str:
    """`DragonHorse` is `Dragon Horse`, and `last_rank` is `last rank`."""
    return _WORD_GAP.sub(" ", name).strip() or name
