# A die says which kind of piece must move: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king.
# If none of that kind can, the player passes. There is no check: capture the king to win.
game: "Dice Chess"

trigger throw {
  on: turn_start
  do: set game.state.kind = [Pawn, Knight, Bishop, Rook, Queen, King][1d6 - 1]
}

rules:
  check_detection: false
  # Passing repeats a position through no fault of the players.
  threefold_repetition: false
  forbid:
    other_kind: piece.type != game.state.kind

turn:
  pass: player.stalemated

victory:
  remove: [checkmate, stalemate]

test "a two moves a knight, and a four finds the rooks shut in" {
  rolls: [2, 4, 1]
  illegal: [e2e4]
  play: [Nf3]
  perft: [1]
  legal: [pass]
}
