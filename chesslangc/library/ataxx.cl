# Put a new stone beside one of yours, or jump one two squares. The enemy stones around it turn.
# When neither side can move, the side with more stones wins.
game: "Ataxx"
extends: "flipello"

board:
  size: 7x7
  zones:
    centre: []

piece Stone {
  move: step(any, 2) | leap(2, 1)
  capture: none
  supply: endless
  drop: where count(player.pieces adjacent to target) > 0
  value: 1
  symbol: "P"
}

trigger flip {
  do: for turned in opponent.pieces adjacent to target: set turned.owner = player
}

setup:
  fen: "P5p/7/7/7/7/7/p5P w"

victory:
  points: pieces > opponent.pieces and (finished() or position_count >= 3)

draw:
  repetition: position_count >= 3

test "a new stone turns its neighbours" {
  given: "P1p4/7/7/7/7/7/6p w"
  play: ["P@b7"]
  expect: White.pieces == 3
}
