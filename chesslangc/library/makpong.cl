# Makruk in which a king may not run from check. It may only take a lone checker.
game: "Makpong"
extends: "makruk"

def is_lone_checker(p) = p attacking King and count(opponent.pieces attacking King) == 1

rules:
  restrict:
    stand_fast: piece.type == King and player.in_check and not is_lone_checker(captured)

test "a check that cannot be blocked is mate" {
  given: "4k3/8/8/8/8/8/8/R2K4 w - - 0 1"
  play: [Ra8]
  outcome: White by checkmate
}
