# Xiangqi in which White has no horses or cannons, and one chariot with the powers of all three.
# Chasing is allowed.
game: "Manchu Chess"
extends: "xiangqi"

piece Banner {
  move: slide(orthogonal) | step(orthogonal) + step(outward-diagonal)
  capture: =move | hop(orthogonal)
  value: 18
  symbol: "M"
}

setup:
  fen: "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/9/9/M1BAKAB2 w"

victory:
  remove: [perpetual_chase]

def is_overdue() = halfmove_clock >= 100

look:
  glyphs: { Banner: "旗" }

test "the banner moves like a horse, and captures like a cannon" {
  legal: [a1b3, a1a7]
}
