# A side that runs out of pawns loses. There is no check, and pawns promote to kings.
game: "Kinglet"
extends: "extinction"

rules:
  promotion:
    pieces: [King]

victory:
  replace:
    extinction: count(opponent.Pawn) == 0

test "promoting the last pawn loses" {
  given: "8/P6p/8/8/8/8/8/8 w - - 0 1"
  play: [a7a8k]
  outcome: Black by extinction
}
