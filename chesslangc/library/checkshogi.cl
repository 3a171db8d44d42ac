# Shogi in which the first check wins.
game: "Check Shogi"
extends: "shogi"

victory:
  remove: [perpetual_check]
  add:
    checks: checks >= 1

rules:
  forbid:
    remove: [pawn_drop_mate]

test "one check is enough" {
  play: [c3c4, g7g6, b2g7]
  outcome: White by checks
}
