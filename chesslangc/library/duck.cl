# After each move the player puts the duck on another empty square, which it blocks for both sides.
# There is no check: capture the king to win. A side with no move wins.
game: "Duck Chess"

effect duck {
  blocks: all
  visual: "yellow"
  aliases: ["*"]
}

trigger waddle {
  on: move
  description: "Where does the duck go?"
  choose: square where empty and not square has duck
  do: { unmark duck; mark square with duck }
}

rules:
  check_detection: false

victory:
  remove: [checkmate, stalemate]
  add:
    stalemate: player.stalemated

test "the duck blocks, and must move on" {
  play: [e2e4, "@e6"]
  illegal: [e7e6, e7e5]
  play: [d7d5]
  illegal: ["@e6"]
}
