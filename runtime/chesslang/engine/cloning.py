"""Copies a position without its past. Scripts hold closures, so their games cannot be cloned."""

import copy
from typing import Any

from chesslang.board.pieces import Fields, Piece
from chesslang.chance import Chance
from chesslang.engine.position.digest import digest
from chesslang.engine.position.state import State
from chesslang.engine.rule_api import RuleApi
from chesslang.events import Event

_new = object.__new__


def clone(state: State, chance: Chance) -> RuleApi:
    twin = RuleApi(state.rules, state.cuts, chance)
    twin.boards, twin.turns_ahead = state.boards[:], state.turn_number
    # None of these is ever changed in place.
    twin.castles, twin.castling, twin.double_step = state.castles, state.castling, state.double_step
    twin.hands, twin.marks, twin.blocked = state.hands, state.marks, state.blocked
    twin.side, twin.made, twin.used_actions = state.side, state.made, state.used_actions
    twin.created, twin.clock, twin.tallies = state.created, state.clock, state.tallies
    twin.result, twin.verdict, twin.legal = state.result, state.verdict, state.legal
    twin.piece_state, twin.cooldowns = state.piece_state, state.cooldowns
    twin.plain_move_info, twin.extras = state.plain_move_info, state.extras
    _copy_pieces(state, twin)
    white, black = state.sides
    if (
        state.piece_state
        or state.fields
        or white.fields
        or black.fields
        or state.pending
        or state.last_move
    ):
        _Carrier(state, twin).carry_over()
    return twin


def _copy_pieces(state: State, twin: State) -> None:
    """Where no rule gives pieces any fields, the copies share the empty ones of the originals."""
    squares, has_fields = twin.squares, state.piece_state or state.rules.declared.script
    for old in filter(None, state.squares):
        new = squares[old.pos] = _new(type(old))
        new.id, new.side, new.pos = old.id, old.side, old.pos
        new.start, new.moved, new.promoted_from = old.start, old.moved, old.promoted_from
        new.fields = Fields() if has_fields else old.fields


class _Carrier:
    """Copies whatever may refer to pieces, so that it refers to the twin's."""

    def __init__(self, state: State, twin: State) -> None:
        self._state, self._twin = state, twin
        self._pieces = {piece: twin.squares[piece.pos] for piece in filter(None, state.squares)}

    def carry_over(self) -> None:
        state, twin = self._state, self._twin
        holders: list[Any] = [*(self._pieces.items() if state.piece_state else ()), (state, twin)]
        for old, new in (*holders, *zip(state.sides, twin.sides, strict=True)):
            self._fill(new.fields, old.fields)
        twin.last_move = state.last_move and self._event(state.last_move)
        if pending := state.pending:
            agenda = tuple(
                (each, self._event(about), split) for each, about, split in pending.agenda
            )
            twin.pending = pending._replace(event=self._event(pending.event), agenda=agenda)
        if type(state.extras) is list:
            twin.extras = digest(twin)

    def _fill(self, new: Fields, old: Fields) -> None:
        for name, value in old.items():
            new[name] = self._value(value)

    def _value(self, value: object) -> object:
        if type(value) is tuple:
            return tuple(map(self._value, value))
        if not isinstance(value, Piece):
            return value
        if value not in self._pieces:
            self._pieces[value] = gone = copy.copy(value)
            gone.fields = Fields()
            self._fill(gone.fields, value.fields)
        return self._pieces[value]

    def _event(self, event: Event, *, with_previous: bool = True) -> Event:
        names = {
            name: self._value(value) for name, value in vars(event).items() if name != "before"
        }
        previous = event.previous if with_previous else None
        names["previous"] = previous and self._event(previous, with_previous=False)
        return event.having(**names, before=None)
