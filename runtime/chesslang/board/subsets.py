"""Tables with an entry for each subset of some squares, read as `table[subset % modulus]`.

A dict would do, but bitboards that differ only in their high bits collide in one, which doubles the
cost of a look.
"""

from collections.abc import Callable
from functools import lru_cache

from chesslang.board.geometry import squares_of

MOST_SQUARES = 8  # the list for n squares has about 3**n / 4 entries


def modulus_for(squares: int) -> int:
    """A number that leaves each subset a remainder of its own. For many squares, the subset itself."""
    if squares.bit_count() > MOST_SQUARES:
        return 1 << squares.bit_length()
    # An odd modulus that serves some squares serves them wherever they are shifted to.
    return _odd_modulus(squares and squares // (squares & -squares))


@lru_cache(2**12)
def _odd_modulus(squares: int) -> int:
    members = squares_of(squares)
    modulus: int = max(2 ** len(members), 3 ** len(members) // 6) | 1
    while not _tells_apart(modulus, members):
        modulus += 2
    return modulus


def _tells_apart(modulus: int, members: list[int]) -> bool:
    remainders, every = 1, (1 << modulus) - 1  # as bits
    for square in members:
        with_it = remainders << pow(2, square, modulus)
        with_it = with_it & every | with_it >> modulus
        if with_it & remainders:
            return False
        remainders |= with_it
    return True


def table_of(squares: int, modulus: int, compute: Callable[[int], int]) -> list[int]:
    table, subsets = [0] * modulus, [0]
    for square in squares_of(squares):
        subsets += [subset | 1 << square for subset in subsets]
    for subset in subsets:
        table[subset % modulus] = compute(subset)
    return table


def table_of_losses(whole: int, losses: dict[int, int], modulus: int) -> list[int]:
    """The same, where each square of a subset takes its own bits away from a whole."""
    table, entries = [0] * modulus, [(0, whole)]
    for square, lost in losses.items():
        bit, kept = 1 << square, ~lost
        entries += [(subset | bit, left & kept) for subset, left in entries]
    for subset, left in entries:
        table[subset % modulus] = left
    return table
