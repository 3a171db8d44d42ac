# Los Alamos chess with secrets. Each side may lay two mines that the other cannot see, and one of
# its pawns is a spy, who wins by reaching the far rank.
game: "Minefield"
extends: "Los Alamos Chess"

side_state: { mines: 2 }

view:
  hide: [mine, mines, spy]

effect mine {
  visual: "crimson"
}

extend piece Pawn {
  state: { spy: false }
}

trigger recruit {
  on: game_start
  do:
    for side in [White, Black]:
      let chosen = 1d6 - 1
      for pawn in side.pieces where Pawn and pos.file == chosen: set pawn.state.spy = true
}

# Two mines never share a square, so laying one on the enemy's clears that away.
action lay {
  timing: free
  description: "Lay a mine"
  when: player.state.mines > 0
  choose: spot in squares where empty and square.rank >= 2 and square.rank <= 3
  do: { mark spot with mine; set player.state.mines -= 1 }
}

# It goes off under either side, so remember where yours are. Kings tread lightly.
trigger blast {
  on: move
  when: target has mine and piece.type != King
  do: { remove piece; unmark target with mine }
}

trigger defect {
  on: promotion
  when: piece.state.spy
  do: win player with reason "espionage"
}

test "a mine is seen only by the side that laid it" {
  rolls: [1, 6]
  play: ["lay:c4", a3]
  seen: { White: [c4 has mine, White.state.mines, a3.state.spy], Black: [c4] }
  unseen: { Black: [c4 has mine, White.state.mines, a3.state.spy] }
  play: [c4]
  expect: piece_at(c4) == null
}

test "the spy wins on the far rank" {
  given: "5k/P5/6/6/6/5K w"
  rolls: [1, 1]
  play: [a5a6q]
  outcome: White by espionage
}
