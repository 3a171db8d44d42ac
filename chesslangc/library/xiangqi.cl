# Chinese chess. White is Red.
# A side that repeats a position by checking, or by chasing one piece, loses.
game: "Xiangqi"

board:
  size: 9x10
  zones:
    palace: [d1-f3]
    home: [a1-i5]  # this side of the river

piece General {
  move: step(orthogonal) where target in own zone.palace
  traits: [royal]
  symbol: "K"
}

piece Advisor {
  move: step(diagonal) where target in own zone.palace
  value: 2
  symbol: "A"
}

piece Elephant {
  move: step(diagonal, 2) where clear and target in own zone.home
  value: 2
  symbol: "B"
  aliases: ["E"]
}

piece Horse {
  move: step(orthogonal) + step(outward-diagonal)
  value: 4
  symbol: "N"
  aliases: ["H"]
}

piece Chariot {
  move: slide(orthogonal)
  value: 9
  symbol: "R"
}

piece Cannon {
  move: slide(orthogonal)
  capture: hop(orthogonal)
  value: 5
  symbol: "C"
}

piece Soldier {
  move: step(forward)
  move: step(sideways) where origin not in own zone.home
  value: 1
  symbol: "P"
}

setup:
  fen: "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"

rules:
  castling: false
  en_passant: false
  promotion: false
  forbid:
    flying_general: facing(General, opponent.General)
  chasing:
    classes: [[Advisor, Elephant], [Horse, Cannon], [Chariot]]
    soldiers: [Soldier]
    home: zone.home
  claims: [perpetual_chase]

# Of one side's checks, only ten count towards the fifty moves.
def is_overdue() = (
  halfmove_clock >= 100 and halfmove_clock >= 80 + 2 * max(White.recent_checks, Black.recent_checks)
)

victory:
  remove: [stalemate]
  add:
    stalemate: opponent.stalemated
    perpetual_check: position_count >= 3 and opponent.perpetual_check and not player.perpetual_check
    perpetual_chase: (
      position_count >= 3 and opponent.perpetual_chase and not player.perpetual_chase
      and not player.perpetual_check and not is_overdue()
    )

draw:
  replace:
    fifty_moves: is_overdue()

look:
  squares: lines
  pieces: discs
  zones: { palace: cross, home: river }
  glyphs:
    General: ["帥", "將"]
    Advisor: ["仕", "士"]
    Elephant: ["相", "象"]
    Horse: ["傌", "馬"]
    Chariot: ["俥", "車"]
    Cannon: ["炮", "砲"]
    Soldier: ["兵", "卒"]

test "the generals may not face each other" {
  given: "3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1"
  legal: [e1f1, e1e2]
  illegal: [e1d1]
}

test "a cannon captures over one piece" {
  legal: [b3b10, b3b7]
  illegal: [b3b8, b3b9]
}

test "a chariot may not chase a loose cannon for ever" {
  given: "3k5/9/9/7c1/9/9/9/9/8R/4K4 w - - 0 1"
  play: [i2h2, h7i7, h2i2, i7h7, i2h2, h7i7, h2i2, i7h7]
  outcome: Black by perpetual_chase
}
