# A small wargame. An attack rolls one die for each of the attacker's levels, and takes that many
# hit points from its victim. Each kill earns a level. Slay the enemy's Captain to win.
game: "Warband"

board:
  size: 7x7
  holes: [b4, f4]

piece Soldier { move: slide(orthogonal, 2); state: { hp: 6 }; value: 2; symbol: "S" }
piece Rider { move: leap(2, 1); state: { hp: 7 }; value: 3; symbol: "R" }
piece Captain { move: step(any); state: { hp: 12 }; value: 8; symbol: "C" }

# It shoots over its friends, from two or three squares away.
piece Archer {
  move: step(any)
  capture: slide(any, 3) through friend where distance >= 2 stays
  state: { hp: 4 }
  value: 3
  symbol: "A"
}

extend piece any { state: { level: 1 } }

setup:
  fen: "r1aca1r/1sssss1/7/7/7/1SSSSS1/R1ACA1R w"

look:
  badge: hp

trigger attack {
  on: capture
  do: {
    set captured.state.hp -= (piece.state.level)d6
    if captured.state.hp > 0 {
      cancel    # both stay where they were, and the wound stays too
    } else {
      set piece.state.level = min(piece.state.level + 1, 4)
    }
  }
}

victory:
  add:
    captain_slain: count(opponent.Captain) == 0

test "an archer shoots over a friend, and a kill earns a level" {
  given: "6c/7/7/3s3/7/3S3/C2A3 w"
  rolls: [6]
  play: [d1d4]
  expect: piece_at(d1).state.level == 2 and not d4 has piece
}

test "a veteran rolls more dice" {
  given: "7/7/7/3c3/7/3S3/C6 w"
  state: { d2: { level: 3 } }
  chance: 3/8 after d2d4 that count(Black.Captain) == 0
  rolls: [1, 2, 3]
  play: [d2d4]
  expect: piece_at(d4).state.hp == 6
}
