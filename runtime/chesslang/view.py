"""What one side sees of a game."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from chesslang.board.geometry import squares_of
from chesslang.board.moves import Move
from chesslang.board.pieces import Effect, Piece, PieceType
from chesslang.engine.fog.guess import Knowledge, knowledge_of
from chesslang.errors import IllegalMoveError
from chesslang.formats import fen_writer, san
from chesslang.opening import Opening
from chesslang.sides import Side

if TYPE_CHECKING:
    from chesslang.game import Game

_Game = TypeVar("_Game", bound="Game")


class View:
    """The position as it stood when the view was taken. It holds nothing that is hidden."""

    def __init__(self, game: "Game", side: Side) -> None:
        self._seen = as_seen(game, side, with_moves=False)
        self._side = side

    @property
    def side(self) -> Side:
        return self._side

    @property
    def turn(self) -> Side:
        return self._seen.turn

    @property
    def visible(self) -> frozenset[int]:
        """The squares on which pieces and marks are seen."""
        spec = self._seen.spec
        return frozenset(squares_of(spec.board.everywhere & ~spec.holes & ~self._seen._fog))

    @property
    def state(self) -> Mapping[str, Any]:
        return self._seen.state

    def side_state(self, side: str | bool) -> Mapping[str, Any]:
        return self._seen.side_state(side)

    def piece_at(self, square: SupportsIndex | str) -> Piece | None:
        """None if the square is empty or not visible."""
        return self._seen.piece_at(square)

    def pieces(
        self, *, owner: str | bool | None = None, type: str | PieceType | None = None
    ) -> list[Piece]:
        return self._seen.pieces(owner=owner, type=type)

    def effects_at(self, square: SupportsIndex | str) -> list[Effect]:
        return self._seen.effects_at(square)

    def hand(self, side: str | bool) -> Mapping[str, int]:
        return self._seen.hand(side)

    def svg(self, *, flipped: bool = False, size: int | None = None) -> str:
        return self._seen.svg(flipped=flipped, size=size)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return fen_writer.diagram(self._seen._state, self._seen._fog)

    def __repr__(self) -> str:
        return f"<{self._side}'s view of {self._seen.name}>"


class _InFog:
    """In place of a game's own methods, which would judge a position that has pieces missing."""

    _state: Any

    def outcome(self, *, claim_draw: bool = True) -> None:
        return None

    def is_check(self) -> bool:
        return False

    def royals_in_check(self) -> list[Piece]:
        return []

    status = None

    def san(self: Any, move: Any) -> str:
        return san.unsigned(self._state, self._resolve(move), self._state.legal)

    def _find(self, text: str, *finders: Any) -> Move:
        state, text = self._state, text.strip()
        for find in finders:
            if move := find(state, text, state.legal):
                return move  # type: ignore[no-any-return]
        if len(meant := san.matching_san(state, text, state.legal)) > 1:
            raise IllegalMoveError(f"{text} could be {' or '.join(map(str, meant))}")
        raise IllegalMoveError(f"{text!r} is not one of your legal moves")


@lru_cache(maxsize=16)
def _in_fog(game_class: Any) -> Any:
    return type("Game", (_InFog, game_class), {})


def knowledge(game: "Game", side: Side | None, *, with_moves: bool = True) -> Knowledge:
    legal = list(game.legal_moves) if with_moves and side is game.turn else []
    return game._ask(knowledge_of, game._state, side, legal)


def as_seen(game: _Game, side: Side | None, *, with_moves: bool = True) -> _Game:
    """A game that holds only what a side sees, and its legal moves. It is for showing, not playing."""
    known, spec = knowledge(game, side, with_moves=with_moves), game.spec
    game_class: Any = type(game)
    seen: _Game = object.__new__(_in_fog(game_class))
    seen._fog = spec.board.everywhere & ~spec.holes & ~known.sight.visible
    return seen._start(Opening(None, 0, None, {}, lay=known.lay), quiet=True)
