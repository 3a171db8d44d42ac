# A Mongolian game of nine knights a side. A knight that lasts a turn on the centre square wins.
game: "Jeson Mor"

board:
  size: 9x9

setup:
  White Knight: [a1-i1]
  Black Knight: [a9-i9]

rules:
  castling: false
  en_passant: false
  promotion: false

victory:
  remove: [checkmate, royal_captured, stalemate]
  add:
    goal: player.to_move and piece_at(e5).owner == player

test "the opponent has one move in which to take it" {
  given: "n8/9/9/9/9/9/3N5/9/9 w - - 0 1"
  play: [d3e5]
  outcome: none
  play: [a9b7]
  outcome: White by goal
}
