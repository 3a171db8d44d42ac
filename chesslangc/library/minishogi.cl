# Shogi on five by five, with no lance or knight. Pieces promote on the last rank.
game: "Minishogi"
extends: "shogi"

board:
  size: 5x5
  zones:
    camp: [a5-e5]
    last_rank: [a5-e5]
    last_two_ranks: [a4-e5]

setup:
  fen: "rbsgk/4p/5/P4/KGSBR w"

# Repeating a position is a loss for the side that began, unless the other gave perpetual check.
victory:
  remove: [repetition]
  add:
    fourfold: player == Black and position_count >= 4 and not Black.perpetual_check

test "the first player loses by repetition" {
  play: [a1b2, e5d4, b2a1, d4e5, a1b2, e5d4, b2a1, d4e5, a1b2, e5d4, b2a1, d4e5]
  outcome: Black by fourfold
}
