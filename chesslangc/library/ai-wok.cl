# Makruk with a strong piece in the met's place.
game: "Ai-Wok"
extends: "makruk"

piece AiWok {
  move: slide(orthogonal) | leap(2, 1) | step(diagonal)
  value: 10
  symbol: "A"
}

setup:
  replace:
    Met: AiWok

rules:
  promotion:
    pieces: [AiWok]

test "it leaps out at once" {
  legal: [e1c2, e1d2, e1e2]
  illegal: [e1e3]
}
