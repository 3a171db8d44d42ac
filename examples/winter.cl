# Each queen is a Snow Queen. She moves three squares at most, but wherever she stops, the empty
# squares around her freeze, and for two turns no enemy can enter or cross them. The pawns next to
# her are chilled, and sit out their next turn.
game: "Winter"

piece SnowQueen {
  move: slide(any, 3)
  value: 8
  symbol: "S"
}

setup:
  replace:
    Queen: SnowQueen

rules:
  promotion:
    pieces: [SnowQueen, Rook, Bishop, Knight]

effect ice {
  blocks: enemy
  duration: 2
  visual: "lightblue"
}

trigger freeze {
  when: piece.type == SnowQueen
  do: {
    mark squares adjacent to target where empty with ice
    # A piece cannot move while its cooldown is above 0.
    for pawn in opponent.pieces adjacent to target where Pawn {
      set pawn.state.cooldown = 1
    }
  }
}

# A turn trigger that says `piece` runs for each of the player's pieces.
trigger thaw {
  on: turn_end
  when: piece.state.cooldown > 0
  do: set piece.state.cooldown -= 1
}

test "ice shelters the queen from a rook" {
  given: "3rk3/8/8/8/8/8/8/3SK3 w - - 0 1"
  play: [Sd4]
  expect: d5 has ice
  legal: [Rd6]
  illegal: [d8d5, d8d4]
}

test "ice melts when two more turns have ended" {
  given: "3rk3/8/8/8/8/8/8/3SK3 w - - 0 1"
  play: [Sd4, Kf8]
  expect: d5 has ice
  play: [Ke2]
  legal: [Rxd4]
}

test "a chilled pawn misses one turn" {
  given: "4k3/8/8/2p5/8/8/8/3SK3 w - - 0 1"
  play: [Sd4]
  illegal: [c5d4]
  play: [Kf8, Ke2]
  legal: [cxd4]
}
