"""What a variant is made of, for tools and programs to read."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple, SupportsIndex

from chesslang.board.geometry import Geometry
from chesslang.board.look import Look
from chesslang.board.moves import Move
from chesslang.board.pieces import Effect, PieceType
from chesslang.engine.rules.ruleset import FieldNames, Ruleset


class Zone(NamedTuple):
    """A bitboard for each side. They differ if a rule reads the zone with `own`."""

    white: int
    black: int


class ActionSpec(NamedTuple):
    timing: str
    description: str
    by: tuple[str, ...] | None  # The types that can take it, if a piece takes it.
    choices: tuple[str, ...]  # Each is "square", "piece", "type" or "value".


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Spec:
    """The description of a variant, as `Game.spec` gives it."""

    board: Geometry
    holes: int  # A bitboard.
    zones: Mapping[str, Zone]
    piece_types: Mapping[str, PieceType]
    effects: Mapping[str, type[Effect]]
    actions: Mapping[str, ActionSpec]
    # By holder: "game", "side" or "piece". It is None if a script may make up others.
    state_fields: FieldNames | None
    has_hands: bool
    has_secrets: bool  # A side does not see everything.
    is_shuffled: bool
    look: Look

    @property
    def size(self) -> tuple[int, int]:
        """In files and ranks."""
        return self.board.width, self.board.height

    @property
    def square_names(self) -> tuple[str, ...]:
        return tuple(self.board.names)

    def square(self, square: SupportsIndex | str) -> int:
        """The index of a square that is given by its name or its index."""
        board = self.board
        if isinstance(square, str):
            found = board.find(square)
        else:
            found = operator.index(square) if hasattr(square, "__index__") else None
        if found is None or not 0 <= found < board.size:
            raise ValueError(f"the {board} board has no square {square!r}")
        return found

    def squares_of(self, move: Move) -> list[int]:
        """The squares that a move names: where it starts and ends, and those chosen for an action."""
        kinds = self.actions[move.action].choices if move.action else ()
        chosen = (
            c for kind, c in zip(kinds, move.choices, strict=False) if kind in ("square", "piece")
        )
        named = (move.from_square, move.to_square, *chosen)
        return list(dict.fromkeys(each for each in named if isinstance(each, int)))


def spec_of(rules: Ruleset, state_fields: FieldNames | None) -> Spec:
    declared = rules.declared
    zones = {
        name: Zone(area, rules.board.mirrored(area) if name in declared.mirrored_zones else area)
        for name, area in declared.zones.items()
    }
    actions = {
        each.name: ActionSpec(
            each.timing, each.description, each.by, tuple(c.kind for c in each.choices)
        )
        for each in declared.actions
    }
    return Spec(
        board=rules.board,
        holes=rules.holes,
        zones=MappingProxyType(zones),
        piece_types=MappingProxyType(rules.types),
        effects=MappingProxyType({each.name: each for each in declared.effects}),
        actions=MappingProxyType(actions),
        state_fields=None if state_fields is None else MappingProxyType(state_fields),
        has_hands=declared.has_hands,
        has_secrets=bool(declared.sees or declared.hidden),
        is_shuffled=declared.shuffled,
        look=declared.look,
    )
