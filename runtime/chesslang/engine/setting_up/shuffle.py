"""The `chess960` shuffle, for any back rank."""

from chesslang.board.fen_reader import Man
from chesslang.board.pieces import PieceType
from chesslang.chance import Chance
from chesslang.engine.rules.ruleset import Ruleset

_MOST_DRAWS = 10_000  # Some armies have no proper order at all.


def shuffled(rules: Ruleset, chance: Chance) -> dict[int, Man]:
    """Draws orders until one is proper. Black's pieces take the same files as White's."""
    board, men = rules.board, rules.setup.men
    squares = sorted(s for s, man in men.items() if man.side == 0 and board.rank(s) == 0)
    order = squares[:]
    for _ in range(_MOST_DRAWS):
        for last in range(len(order) - 1, 0, -1):
            other = chance.pick(last + 1)
            order[last], order[other] = order[other], order[last]
        rank = {to: rules.type_of(men[s]) for to, s in zip(squares, order, strict=True)}
        if _is_proper(rules, rank):
            break
    placed = dict(men)
    for square, source in zip(squares, order, strict=True):
        placed[square] = men[source]
        placed[board.mirror(square)] = men[board.mirror(source)]
    return placed


def _is_proper(rules: Ruleset, rank: dict[int, PieceType]) -> bool:
    """Royals stand between their castling partners, and colourbound pairs on both colours."""
    castlers = [rules.leads_castling(each) for each in rank.values() if "castle" in each.traits]
    if castlers.count(False) >= 2 and (castlers[0] or castlers[-1]):
        return False
    for piece_type in rules.declared.colourbound:
        colours = [rules.board.colour(s) for s, each in rank.items() if each is piece_type]
        if abs(colours.count(0) - colours.count(1)) > 1:
            return False
    return True
