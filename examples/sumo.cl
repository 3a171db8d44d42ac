# Nobody is captured in the ring. Step into an opponent to shove him one square on, if there is
# room behind him. Shoved onto the edge, a wrestler is out; lose your Champion and you lose the bout.
game: "Sumo"

board:
  size: 7
  zones:
    ring: [b2-f6]

pattern footwork = step(any) where target in zone.ring

piece Wrestler { move: footwork; value: 1; symbol: "W" }
piece Champion { move: footwork; value: 3; symbol: "C" }

setup:
  White: { c2: Wrestler, d2: Champion, e2: Wrestler, d3: Wrestler }
  Black: { c6: Wrestler, d6: Champion, e6: Wrestler, d5: Wrestler }

trigger shove {
  on: capture
  do: {
    let behind = target + direction(origin, target)
    if behind has piece {
      cancel                     # he is braced against someone, and nobody budges
    } else if behind in zone.ring {
      move captured to behind    # a captured piece comes back
    } else if captured.type == Champion {
      lose opponent with reason "pushed_out"
    }
  }
}

test "a shove gains ground" {
  play: [d3d4, d5d4]
  expect: piece_at(d4).owner == Black and piece_at(d3).owner == White
}

test "a braced wrestler stands firm" {
  play: [d3d4, c6b6, d4d5]
  expect: piece_at(d4).owner == White and piece_at(d5).owner == Black
}

test "the bout ends when a champion is out" {
  given: "7/3c3/3W3/7/7/3C3/7 w - - 0 1"
  play: [d5d6]
  outcome: White by pushed_out
}
