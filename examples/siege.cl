# Two castles on a 10x10 field, with two ponds between them. Checkmate wins, and so does
# marching a ram through the enemy's gate.
game: "Siege"

board:
  size: 10x10
  holes: [c5, c6, h5, h6]
  zones:
    gate: [e10, f10]    # the gate White attacks; `own` mirrors it for Black

# Moves like a short rook, and captures by lobbing a stone over one piece.
piece Catapult {
  move: slide(orthogonal, 2)
  capture: hop(orthogonal, 3)
  value: 4
  symbol: "C"
}

# Slow, and too solid to capture. Only a blast can stop it.
piece Ram {
  move: step(forward) | step(sideways)
  capture: none
  traits: [immune]
  value: 4
  symbol: "M"
}

def blast(centre) { remove pieces in radius(1) from centre where not King }

# Whoever takes a keg regrets it, and its owner may light it after any move it makes.
piece Keg {
  move: step(any)
  capture: none
  value: 2
  symbol: "G"

  trigger light_fuse {
    optional: true
    description: "Light the fuse?"
    do: blast(target)
  }
}

trigger keg_bursts {
  on: capture
  when: captured.type == Keg
  do: blast(target)
}

setup:
  fen: "rcbgqkgbcr/1n1m2m1n1/pppppppppp/10/10/10/10/PPPPPPPPPP/1N1M2M1N1/RCBGQKGBCR w"

rules:
  castling: false

victory:
  add:
    gate_broken: Ram in own zone.gate

test "a ram in the gate wins" {
  given: "k9/4M5/10/10/10/10/10/10/10/K9 w - - 0 1"
  play: [e9e10]
  outcome: White by gate_broken
}

test "only a keg stops a ram" {
  given: "k3r5/10/4M5/10/4g5/10/10/10/10/K9 b - - 0 1"
  illegal: [e10e8]
  play: [e6e7, yes]
  expect: not any Ram and not any Keg
}

test "a catapult needs something to shoot over" {
  given: "k9/10/10/10/10/4n5/10/4P5/10/K3C2n2 w - - 0 1"
  legal: [e1e5]
  illegal: [e1h1]
}
