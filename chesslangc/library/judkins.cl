# Shogi on six by six, with no lance. Pieces promote on the last two ranks.
game: "Judkins Shogi"
extends: "shogi"

board:
  size: 6x6
  zones:
    camp: [a5-f6]
    last_rank: [a6-f6]
    last_two_ranks: [a5-f6]

setup:
  fen: "rbnsgk/5p/6/6/P5/KGSNBR w"

test "a knight must promote where it could not move again" {
  play: [d1c3, f5f4]
  legal: ["c3b5+"]
  illegal: [c3b5]
}
