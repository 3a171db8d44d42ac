# Atomic with no check. A king may capture, and a side that blows up its own king loses.
game: "No-check Atomic"
extends: "atomic"

piece King {
  move: step(any)
  traits: [castle]
  symbol: "K"
}

rules:
  check_detection: false
  castling:
    by: [King]

victory:
  remove: [checkmate, royal_captured, insufficient]
  add:
    # If both kings go in one blast, the side that moved loses.
    extinction: count(opponent.King) == 0 and (count(King) > 0 or player.to_move)

test "blowing up both kings loses" {
  given: "8/8/8/4k3/4K3/8/8/8 w - - 0 1"
  play: [e4e5]
  outcome: Black by extinction
}
