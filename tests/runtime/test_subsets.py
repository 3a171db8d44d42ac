"""Tables that are read by a remainder."""

import random

import pytest

from chesslang.board.geometry import bitboard_of
from chesslang.board.subsets import MOST_SQUARES, modulus_for, table_of


@pytest.mark.parametrize("size", [25, 64, 90, 676])
@pytest.mark.parametrize("count", range(MOST_SQUARES + 1))
def test_each_subset_finds_its_own_entry(size, count):
    members = random.Random(size + count).sample(range(size), count)
    squares = bitboard_of(members)
    modulus = modulus_for(squares)
    table = table_of(squares, modulus, lambda subset: subset)
    for choice in range(2**count):
        subset = bitboard_of(each for i, each in enumerate(members) if choice >> i & 1)
        assert table[subset % modulus] == subset


def test_a_subset_of_many_squares_is_its_own_remainder():
    squares = bitboard_of(range(5, 6 + MOST_SQUARES))
    assert squares % modulus_for(squares) == squares
