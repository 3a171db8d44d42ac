# Captures are compulsory, and check still counts. Win by being mated, stalemated or bared.
game: "Losers Chess"

rules:
  must:
    take: capture

victory:
  remove: [stalemate]
  replace:
    checkmate: player.checkmated
  add:
    stalemate: player.stalemated
    bare_king: pieces == 1

test "the side that is mated wins" {
  play: [f3, e5, g4, Qh4]
  outcome: White by checkmate
}
