"""The `chess960` shuffle, for any back rank."""

from chesslang.chance import Chance
from chesslang.geometry import Geometry
from chesslang.notation.fen_reader import Man
from chesslang.pieces import PieceType

_MOST_DRAWS = 10_000  # some armies have no proper order at all


def shuffle_back_rank(
    men: dict[int, Man],
    types: dict[int, PieceType],
    colourbound: tuple[PieceType, ...],
    board: Geometry,
    chance: Chance,
) -> dict[int, Man]:
    """Draws orders until one is proper. Black's pieces take the same files as White's."""
    squares = sorted(s for s, man in men.items() if man.side == 0 and board.rank(s) == 0)
    order = squares[:]
    for _ in range(_MOST_DRAWS):
        for last in range(len(order) - 1, 0, -1):
            other = chance.pick(last + 1)
            order[last], order[other] = order[other], order[last]
        if _is_proper({to: types[s] for to, s in zip(squares, order, strict=True)}, colourbound):
            break
    shuffled = dict(men)
    for square, source in zip(squares, order, strict=True):
        shuffled[square] = men[source]
        shuffled[board.mirror(square)] = men[board.mirror(source)]
    return shuffled


def _is_proper(rank: dict[int, PieceType], colourbound: tuple[PieceType, ...]) -> bool:
    """Royals between their castling partners, and colourbound pairs on both colours."""
    castlers = [each.royal for each in rank.values() if "castle" in each.traits]
    if castlers.count(False) >= 2 and (castlers[0] or castlers[-1]):
        return False
    for piece_type in colourbound:
        colours = [square % 2 for square, each in rank.items() if each is piece_type]
        if abs(colours.count(0) - colours.count(1)) > 1:
            return False
    return True
