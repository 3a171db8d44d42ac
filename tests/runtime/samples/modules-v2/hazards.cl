game: "Hazards"

effect trap { visual: "red" }

extend piece Rook {
  move: slide(orthogonal) takes pieces adjacent to target where (
    piece_at(it + direction(target, it)).owner == player
  )
}

trigger convert {
  when: piece.type == Bishop and target on rank 5
  do: for p in opponent.pieces adjacent to target where Pawn { set p.owner = player }
}

trigger lay { when: piece.type == Queen; do: mark origin with trap }

extend piece Bishop { all: through friend }

trigger fall {
  when: target has trap and piece.type != King
  do: transform piece to Knight
}

setup:
  hand:
    White: [Knight]

action gate {
  timing: with
  optional: true
  choose: recruit in hand
  do: { remove recruit from hand; create recruit at origin }
}
