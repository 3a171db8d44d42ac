# Janggi with draws in place of the count of points.
game: "Traditional Janggi"
extends: "janggi"

victory:
  remove: [points]

draw:
  bikjang: passes > 0 and game.state.bikjang
  two_passes: passes >= 2
  fifty_moves: is_overdue()
  repetition: is_repeated()

test "bikjang is a draw" {
  play: [e4d4, e7d7, pass]
  outcome: draw by bikjang
}
