# Chess with hit points. A capture is only an attack: roll to hit, roll for damage, and take the
# square if the defender falls. Otherwise the attacker stays where it was, and the move is spent.
game: "Skirmish"

rules:
  check:
    can_ignore: true    # a king may stand and fight
  castling: false
  en_passant: false
  threefold_repetition: false    # a run of misses is no draw

victory:
  remove: [checkmate]   # you win by slaying the king

extend piece Pawn { state: { hp: 4, armour: 8 } }
extend piece Knight { state: { hp: 8, armour: 12 } }
extend piece Bishop { state: { hp: 7, armour: 10 } }
extend piece Rook { state: { hp: 11, armour: 13 } }
extend piece Queen { state: { hp: 9, armour: 11 } }

# A piece's value is its bonus to hit.
extend piece King { state: { hp: 14, armour: 12 }; value: 4 }

trigger attack {
  on: capture
  do: {
    let die = 1d20
    if die == 20 {
      set captured.state.hp -= 4d6    # a critical hit
    } else if die + piece.value >= captured.state.armour {
      set captured.state.hp -= 2d6
    }
    # Cancelling puts both pieces back, but the wound stays.
    if captured.state.hp > 0: cancel
  }
}

test "a miss costs the move" {
  rolls: [6]
  play: [e4, d5, exd5]
  expect: piece_at(e4).owner == White and piece_at(d5).state.hp == 4
  legal: [dxe4]
}

test "wounds add up" {
  rolls: [7, 1, 2, 15, 1, 1]
  play: [e4, d5, exd5]
  expect: piece_at(d5).state.hp == 1
  play: [a6, exd5]
  expect: piece_at(d5).owner == White
}

test "a critical hit can slay a king" {
  given: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1"
  rolls: [20, 4, 4, 3, 3]
  play: [e1e8]
  outcome: White by royal_captured
}
