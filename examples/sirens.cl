# Sirens replace the bishops, and never capture. At the end of your turn, every enemy pawn or
# knight next to one of your sirens hears her song. One that has heard it twice changes sides.
game: "Sirens"

piece Siren {
  move: slide(diagonal) | step(orthogonal)
  capture: none
  value: 4
  symbol: "S"
}

setup:
  replace:
    Bishop: Siren

effect spellbound {
  visual: "violet"
  duration: 1
}

trigger song {
  on: turn_end
  when: piece.type == Siren
  do: {
    # The marks only show the players who is listening.
    mark opponent.pieces adjacent to piece where Pawn or Knight with spellbound
    for sailor in opponent.pieces adjacent to piece where Pawn or Knight {
      set sailor.state.verses += 1
      if sailor.state.verses >= 2 {
        set sailor.owner = player
        set sailor.state.verses = 0
      }
    }
  }
}

test "the second verse wins a knight over" {
  given: "4k3/8/8/3n4/8/8/1S6/4K3 w - - 0 1"
  play: [Sd4]
  expect: d5 has spellbound and piece_at(d5).owner == Black
  play: [Kd8, Ke2]
  expect: piece_at(d5).owner == White
}

test "a rook is deaf" {
  given: "4k3/8/8/3r4/8/8/1S6/4K3 w - - 0 1"
  play: [Sd4, Kd8, Ke2]
  expect: piece_at(d5).owner == Black
}
