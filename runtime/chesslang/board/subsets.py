"""Tables with an entry for each subset of some squares, read as `table[subset % modulus]`.

A dict would do, but bitboards that differ only in their high bits collide in one, which doubles the
cost of a look.
"""

from collections.abc import Callable

from chesslang.board.geometry import squares_of

MOST_SQUARES = 8  # the list for n squares has about 3**n / 4 entries


def modulus_for(squares: int) -> int:
    """A number that leaves each subset a remainder of its own. For many squares, the subset itself."""
    members = squares_of(squares)
    if len(members) > MOST_SQUARES:
        return 2 << members[-1]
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
