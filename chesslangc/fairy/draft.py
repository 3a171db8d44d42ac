"""A whole game in ChessLang, in parts that can be compared with another game's."""

from dataclasses import dataclass, field
from typing import NamedTuple

from chesslangc.fairy.army import Kind
from chesslangc.fairy.values import Squares


class Setting(NamedTuple):
    value: str
    is_default: bool = False  # It holds in a game that never states it.


Settings = dict[str, Setting]  # By path, as in "rules.castling.to".
Declaration = tuple[str, list[str]]  # A head and its lines.
Conditions = dict[str, str]  # By name.


@dataclass
class Draft:
    size: tuple[int, int]
    holes: Squares
    zones: dict[str, Squares]
    kinds: list[Kind]
    fen: str
    declarations: dict[str, list[str]]  # By head, as in "piece Pawn" or "trigger pocket".
    settings: Settings
    conditions: dict[str, Conditions] = field(default_factory=dict)  # By path, as in "rules.must".


def is_definition(head: str) -> bool:
    return head.startswith(("def ", "pattern "))
