# Fog-of-war chess: a side sees only its own pieces and where they could go. There is no check, and
# taking the king wins.
game: "Dark Chess"

view:
  squares: friend or square in reach of player.pieces

rules:
  check_detection: false

victory:
  remove: [checkmate]

test "a pawn does not see what blocks it" {
  play: [e4, e5]
  seen: { White: [e4, h5, a6] }
  unseen: { White: [e5, d5], Black: [e4] }
}
