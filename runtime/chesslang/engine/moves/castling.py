"""Which castlings a game has, which of them a position allows, and how they are spelled."""

from functools import partial

from chesslang.board.geometry import Geometry
from chesslang.board.moves import CASTLING, Move, MoveParts, move_of
from chesslang.board.pieces import Piece
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Castling
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.lazy import Lazy

Homes = dict[int, tuple[int, bool]]  # By square: who starts there, and whether as the royal.


class Castle:
    """One way to castle."""

    def __init__(
        self, rules: Ruleset, side: int, royal: int, partner: int, royal_to: int, partner_to: int
    ) -> None:
        board, names = rules.board, rules.board.names
        self.royal, self.partner = royal, partner
        self.royal_to, self.partner_to = royal_to, partner_to
        self.is_short = partner > royal
        self.rights = 1 << royal | 1 << partner
        self.royal_mask = 1 << royal ^ 1 << royal_to
        self.partner_mask = 1 << partner ^ 1 << partner_to
        self.landings = 1 << royal_to | 1 << partner_to
        squares = (royal, partner, royal_to, partner_to)
        self.path = board.rectangle(min(squares), max(squares)) & ~self.rights  # It must be empty.
        self.visited = board.rectangle(royal, royal_to)
        self.crossed = self.visited & ~(1 << royal_to) | 1 << royal

        def spelled(uci: str, target: int) -> Move:
            return move_of(MoveParts(CASTLING, uci, royal, target, partner=partner))

        # The first of these that no ordinary move of the royal shares is the one that is used.
        self.onto_partner = spelled(names[royal] + names[partner], partner)
        self.spellings = [self.onto_partner]
        if royal_to not in (royal, partner):
            rule = rules.declared.castling
            place = int(rules.declared.shuffled or bool(rule and rule.onto_partner))
            self.spellings.insert(place, spelled(names[royal] + names[royal_to], royal_to))
        self.in_full = spelled(f"castle:{names[royal]}:{names[partner]}", royal_to)

        royals = [e for e in rules.piece_types if "castle" in e.traits and rules.leads_castling(e)]
        self.may_be_mistaken = any("friendly_captures" in vars(each) for each in royals) or any(
            pattern[side].origins_of[royal_to] >> royal & 1
            for each in royals
            for pattern in each.move_patterns + each.taking_patterns
        )
        # No straight route crosses a corner, so a partner there keeps no attack off anything.
        self.partner_may_shield = not board.corners >> partner & 1 or not all(
            pattern[0].is_straight
            for each in rules.piece_types
            for pattern in each.capture_patterns
        )


class Castles:
    """All the castlings of one game. Copies share them, since they never change."""

    def __init__(self, rules: Ruleset, homes: Homes) -> None:
        self._rules = rules
        self.by_side = [_possible(rules, homes, side) for side in (0, 1)]
        self.by_move = {
            move: castle
            for castles in self.by_side
            for castle in castles
            for move in (*castle.spellings, castle.in_full)
        }
        self.royals_pass = any("passes" in vars(each) for each in rules.piece_types)
        # By side, and then by `State.castling`: those to which the right is kept.
        self.kept = [Lazy(partial(_kept, castles)) for castles in self.by_side]
        # By `State.castling`: the same, less the pieces that have nobody left to castle with.
        self.rights: Lazy[int, int] = Lazy(partial(_rights, self.by_side[0] + self.by_side[1]))

    def is_at_home(self, piece: Piece) -> bool:
        leads = self._rules.leads_castling(type(piece))
        return "castle" in piece.traits and any(
            piece.pos == (castle.royal if leads else castle.partner)
            for castle in self.by_side[piece.side]
        )


def _kept(castles: list[Castle], unmoved: int) -> list[Castle]:
    return [castle for castle in castles if unmoved & castle.rights == castle.rights]


def _rights(castles: list[Castle], unmoved: int) -> int:
    rights = 0
    for castle in _kept(castles, unmoved):
        rights |= castle.rights
    return rights


def _possible(rules: Ruleset, homes: Homes, side: int) -> list[Castle]:
    rule, board = rules.declared.castling, rules.board
    if rule is None:
        return []
    castlers = {s: leads for s, (owner, leads) in sorted(homes.items()) if owner == side}
    allowed = rule.partners & board.everywhere
    allowed = board.mirrored(allowed) if side else allowed
    found = []
    for royal in (square for square, leads in castlers.items() if leads):
        for partner in (square for square, leads in castlers.items() if not leads):
            if (allowed & board.rank_through(royal)) >> partner & 1:
                way = 1 if partner > royal else -1
                royal_to = _destination(board, rule, side, royal, partner, way)
                partner_to = (
                    None
                    if royal_to is None
                    else board.square(board.file(royal_to) - way, board.rank(royal_to))
                )
                if royal_to is not None and partner_to is not None:
                    found.append(Castle(rules, side, royal, partner, royal_to, partner_to))
    return found


def _destination(
    board: Geometry, rule: Castling, side: int, royal: int, partner: int, way: int
) -> int | None:
    if not rule.to:
        is_far_enough = board.rectangle(royal, partner).bit_count() > 3
        return board.shifted(royal, 2 * way, 0) if is_far_enough else None
    ends = sorted(board.mirror(square) if side else square for square in rule.to)
    end = ends[-1] if way > 0 else ends[0]
    is_on_the_right = board.file(end) >= board.width / 2
    if board.rank(end) != board.rank(royal) or (len(ends) == 1 and is_on_the_right != (way > 0)):
        return None
    return end


def open_castles(state: State, movers: int) -> list[Castle]:
    """Those with the right kept and the way clear. Check is not considered."""
    found, obstacles = [], state.boards[0] | state.boards[1]
    for castle in state.castles.kept[state.side][state.castling]:
        if in_the_way := castle.path & obstacles:
            if not state.castles.royals_pass:
                continue
            if in_the_way & (castle.landings | ~state.squares[castle.royal].passes(state)):
                continue
        if movers & castle.rights == castle.rights:
            if not state.blocked[state.side] & (castle.path | castle.landings):
                found.append(castle)
    return found


def castling_move(state: State, castle: Castle) -> Move:
    if not castle.may_be_mistaken:
        return castle.spellings[0]
    royal = state.squares[castle.royal]
    steps = royal.moves(state) & ~state.occupied | royal.friendly_captures(state) & state.occupied
    for target, _, _ in royal.takings(state):
        steps |= 1 << target
    free = (move for move in castle.spellings if not steps >> move.to_square & 1)
    return next(free, castle.in_full)
