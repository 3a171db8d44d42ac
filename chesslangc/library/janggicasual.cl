# Janggi with neither bikjang nor the count of points.
game: "Casual Janggi"
extends: "janggitraditional"

def is_bikjang() = false

draw:
  remove: [bikjang]

test "the generals may face each other" {
  play: [e4d4, e7d7, a1a2, pass]
  outcome: none
  play: [pass]
  outcome: draw by two_passes
}
