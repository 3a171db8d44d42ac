# Two swarms on 37 hexagons. Mate the other queen, or bring your own to the flower in the middle.
game: "Honeycomb"

board:
  shape: hex
  size: 4
  zones:
    flower: [d4]

piece Queen {
  move: step(orthogonal)
  traits: [royal]
  symbol: "Q"
}

# A worker cannot sting. It wins by crowding: see the trigger below.
piece Worker {
  move: step(orthogonal)
  capture: none
  value: 2
  symbol: "W"
}

# It slips between cells, so no wall of workers keeps it out.
piece Hornet {
  move: slide(diagonal, 2)
  value: 4
  symbol: "H"
}

setup:
  White:
    Queen: [d1]
    Hornet: [c1, e1]
    Worker: [b1, c2, d2, e2, f1]
  Black:
    Queen: [d7]
    Hornet: [c6, e6]
    Worker: [b5, c5, d6, e5, f5]

# Bees kill an intruder by crowding round it.
trigger swarm {
  on: move
  when: piece.type == Worker
  do:
    for intruder in opponent.pieces adjacent to target where not Queen:
      if count(player.pieces adjacent to intruder where Worker) >= 2: capture intruder
}

victory:
  nectar: Queen in flower and count(opponent.pieces adjacent to d4) == 0

test "two workers crowd out a hornet" {
  given: "q/3/5/3h3/2W4/4W2/3Q3 w"
  play: [e2e3]
  expect: piece_at(d4) == null and White.captures == 1
}

test "the flower counts only when no enemy is beside it" {
  given: "q/3/2w2/7/3Q3/7/7 w"
  play: [d3d4]
  outcome: none
  play: [d5d6]
  outcome: White by nectar
}
