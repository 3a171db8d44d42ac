# Antichess in which, when a side has no move, the side with fewer pieces wins.
game: "Suicide Chess"
extends: "antichess"

victory:
  remove: [insufficient]
  replace:
    stalemate: (player.stalemated or opponent.stalemated) and pieces < opponent.pieces

draw:
  even_stalemate: player.stalemated

test "a blocked pair of pawns is a draw" {
  given: "8/8/p7/8/P7/8/8/8 w - - 0 1"
  play: [a5]
  outcome: draw by even_stalemate
}
