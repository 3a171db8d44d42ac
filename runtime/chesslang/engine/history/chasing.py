"""Perpetual chasing, by the Asian rules of Xiangqi. `docs/long-games.md` states them.

It is judged only when a position repeats, from the bitboards that the history keeps.
"""

from collections.abc import Iterator
from functools import lru_cache

from chesslang.board.geometry import Geometry, bitboard_of, squares_of
from chesslang.board.patterns import Way
from chesslang.board.reach import Pattern, pattern
from chesslang.engine.history.play import BOARDS, MOVE, SIDE
from chesslang.engine.history.repetition import first_occurrence
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import TypeNames
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.sides import Side


def perpetual_chase(state: State, side: Side) -> bool:
    """Whether the position is a repeat, and every move of the side's since has chased one piece."""
    if (first := first_occurrence(state)) is None:
        return False
    frames = state.history[max(first - 1, 0) :]  # The move that led to the position counts too.
    boards = [*(frame[BOARDS] for frame in frames), state.boards]
    positions = [_Position(state.rules, each) for each in boards]
    prey = -1  # Until the side has moved, any piece could be the one.
    for frame, before, after in zip(frames, positions, positions[1:], strict=False):
        origin, target = frame[MOVE].from_square, frame[MOVE].to_square
        if frame[SIDE] == side.number:
            prey &= _chased(before, after, side.number, origin, target)
        elif prey > 0 and origin is not None and target is not None and prey >> origin & 1:
            prey ^= 1 << origin ^ 1 << target
        if not prey:
            break
    return prey > 0


class _Position:
    """Where the pieces stood, and what their patterns reached."""

    def __init__(self, rules: Ruleset, boards: list[int]) -> None:
        self.rules, self.board, self.boards = rules, rules.board, boards
        self.occupied = boards[0] | boards[1]
        self.royals = sum(boards[kind] for kind in rules.royal_kinds)
        self.soldiers = self.of(rules.declared.chasing.soldiers)
        self.types = {s: each for each in rules.piece_types for s in squares_of(boards[each.kind])}

    def of(self, names: TypeNames) -> int:
        return sum(self.boards[kind] for kind in self.rules.kinds_of(names))

    def attacks(self, square: int, lifted: int = 0, *, is_confined: bool = True) -> int:
        patterns, side, found = self.types[square].capture_patterns, self.boards[1] >> square & 1, 0
        for each in patterns if is_confined else _free(self.board, patterns):
            found |= each[side].squares(square, self.occupied & ~lifted, self.rules.holes)
        return found

    def attackers(self, side: int, square: int, lifted: int = 0) -> int:
        army = squares_of(self.boards[side] & ~lifted)
        return bitboard_of(each for each in army if self.attacks(each, lifted) >> square & 1)

    def targets(self, side: int) -> int:
        """The pieces of a side's that can be chased."""
        home = self.rules.declared.chasing.home
        at_home = self.soldiers & (self.board.mirrored(home) if side else home)
        return self.boards[side] & ~(self.royals | at_home)

    def shields(self, side: int) -> int:
        """The pieces of either side that alone keep an attack off one of this side's royals."""
        found = 0
        for square in squares_of(self.boards[1 - side]):
            for each in self.types[square].capture_patterns:
                for route in each[1 - side].routes_from[square]:
                    if route.bit & self.royals & self.boards[side]:
                        between = route.span & self.occupied
                        found |= between if between.bit_count() == 1 + len(route.screens) else 0
        return found

    def pinned(self, side: int) -> int:
        """Its own shields, and its only other piece on a file that the royals share."""
        found = self.shields(side)
        for royal in squares_of(self.royals & self.boards[side]):
            file = self.board.file_through[royal]
            others = file & self.boards[side] & ~self.royals
            if file & self.royals & self.boards[1 - side] and others.bit_count() == 1:
                found |= others
        return found & self.boards[side]

    def is_faced(self, side: int, square: int, lifted: int) -> bool:
        """Whether one of the side's royals has an open file to a square."""
        royals = self.royals & self.boards[side] & self.board.file_through[square]
        others = self.occupied & ~lifted
        return any(not self.board.between(each, square) & others for each in squares_of(royals))


@lru_cache(maxsize=256)
def _free(board: Geometry, patterns: tuple[Pattern, ...]) -> tuple[Pattern]:
    """The same ways, without the zones that confine them."""
    ways = (Way(way.legs) for each in patterns for way in each[0].ways)
    return (pattern(board, *ways),)


def _chased(
    before: _Position, after: _Position, side: int, origin: int | None, target: int | None
) -> int:
    """The pieces that one move chases."""
    if target is None:
        return 0
    found = 0
    for attacker, squares in _fresh_attacks(before, after, side, origin, target):
        for victim in squares_of(squares & after.targets(1 - side)):
            if _is_weaker(after, attacker, victim) or _is_exposed(after, side, attacker, victim):
                found |= 1 << victim
    for shield in squares_of(after.shields(1 - side) & ~before.shields(1 - side)):
        is_ours = after.boards[side] >> shield & 1
        found |= (_under_cover if is_ours else _left_unguarded)(after, side, shield)
    return found


def _fresh_attacks(
    before: _Position, after: _Position, side: int, origin: int | None, target: int
) -> Iterator[tuple[int, int]]:
    """Each attacker, with the squares that the move has made it attack."""
    board, chasers = after.board, after.boards[side] & ~(after.royals | after.soldiers)
    if chasers >> target & 1:
        ways = (way for each in after.types[target].capture_patterns for way in each[side].ways)
        is_rider = any(way.legs[0].mode != "step" for way in ways)
        heading = board.direction(origin, target) if is_rider and origin is not None else None
        ahead = bitboard_of(board.ray(target, *heading)) if heading else 0
        yield target, after.attacks(target) & ~ahead
    for square in squares_of(chasers & before.boards[side]):
        now, then = (each.attacks(square, is_confined=False) for each in (after, before))
        yield square, now & ~then


def _is_weaker(position: _Position, attacker: int, victim: int) -> bool:
    classes = position.rules.declared.chasing.classes
    levels = {name: level for level, names in enumerate(classes) for name in names}
    ours, theirs = (levels.get(position.types[each].type) for each in (attacker, victim))
    return ours is not None and theirs is not None and ours < theirs


def _is_exposed(position: _Position, side: int, attacker: int, victim: int) -> bool:
    """Whether the victim has no real guard, and the attack is no offer of an exchange."""
    pinned, lifted, kind = position.pinned(1 - side), 1 << attacker, position.types[attacker]
    if kind is position.types[victim] and position.attacks(victim, is_confined=False) & lifted:
        if not pinned >> victim & 1 or _is_hobbled(position, attacker):
            return False
    guards = position.attackers(1 - side, victim, lifted) & ~pinned
    return not guards or (not guards & ~position.royals and position.is_faced(side, victim, lifted))


def _is_hobbled(position: _Position, square: int) -> bool:
    """Whether a piece moves in two legs, as a horse does, and has a diagonal neighbour."""
    board, patterns = position.board, position.types[square].capture_patterns
    is_bent = any(len(way.legs) > 1 for each in patterns for way in each[0].ways)
    corners = (board.shifted(square, *step) for step in board.lattice.diagonal)
    return is_bent and any(each in position.types for each in corners)


def _left_unguarded(position: _Position, side: int, shield: int) -> int:
    """The attacked pieces whose guard has just been pinned."""
    guarded = position.attacks(shield, is_confined=False) & position.targets(1 - side)
    free = ~position.shields(side)
    return bitboard_of(s for s in squares_of(guarded) if position.attackers(side, s) & free)


def _under_cover(position: _Position, side: int, shield: int) -> int:
    """The pieces that this one could take while it uncovers a check."""
    royals, found = position.royals & position.boards[1 - side], 0
    for victim in squares_of(position.attacks(shield) & position.boards[1 - side]):
        is_guarded = position.attackers(1 - side, victim) & royals
        if not is_guarded or position.attackers(side, victim, 1 << shield | royals):
            found |= 1 << victim
    return found
