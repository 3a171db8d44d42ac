# Sappers stand in for the knights, and each carries two mines. After it moves, a sapper may bury
# one on the square it left. Whoever stops there next, friend or foe, is blown up.
game: "Sappers"

piece Sapper {
  move: leap(2, 1)
  state: { mines: 2 }
  value: 4
  symbol: "S"
}

setup:
  replace:
    Knight: Sapper

effect mine {
  visual: "orange"
  on_enter: {
    unmark target with mine
    remove piece
  }
}

trigger bury_mine {
  when: piece.type == Sapper and piece.state.mines > 0
  optional: true
  description: "Bury a mine on the square you left?"
  do: {
    mark origin with mine
    set piece.state.mines -= 1
  }
}

test "the turn waits for an answer" {
  play: [Sf3]
  legal: [yes, no]
  illegal: [e5]
  play: [yes]
  expect: g1 has mine and piece_at(f3).state.mines == 1
}

test "a mine goes off once" {
  given: "3rk3/8/8/8/3S4/8/8/4K3 w - - 0 1"
  play: [Sf3, yes, Rd4]
  expect: count(Black.Rook) == 0 and not (d4 has mine)
}

# No rule says so: a move that loses your own king is never legal.
test "a king will not step on a mine" {
  given: "8/8/8/4k3/3S4/8/8/4K3 w - - 0 1"
  play: [Sb3, yes]
  illegal: [e5d4]
  legal: [e5e4]
}
