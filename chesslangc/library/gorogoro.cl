# Shogi on five by six, with only golds, silvers and three pawns.
game: "Gorogoro Shogi"
extends: "shogi"

board:
  size: 5x6
  zones:
    camp: [a5-e6]
    last_rank: [a6-e6]
    last_two_ranks: [a5-e6]

setup:
  fen: "sgkgs/5/1ppp1/1PPP1/5/SGKGS w"

test "the pawns start face to face" {
  legal: [c3c4]
}
