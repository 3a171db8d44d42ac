# Chess with magic. Each turn brings a point of mana, up to six, and a side may spend its mana on
# an ability in place of a move. An ability can answer a check.
game: "Mana"

side_state: { mana: 0 }

def spend(points) { set player.state.mana -= points }

trigger income {
  on: turn_start
  do: set player.state.mana = min(player.state.mana + 1, 6)
}

action blink {
  description: "Blink (2 mana): a knight goes to any empty square within three"
  by: Knight
  when: player.state.mana >= 2
  choose: spot in squares in radius(3) from piece where empty
  do: { move piece to spot; spend(2) }
}

action summon {
  description: "Summon (4 mana): a pawn appears beside the king"
  by: King
  when: player.state.mana >= 4
  choose: spot in squares adjacent to piece where empty and not (spot on rank 1 or spot on rank 8)
  do: { create Pawn at spot; spend(4) }
}

action fireball {
  description: "Fireball (6 mana): a bishop burns an enemy within two squares"
  by: Bishop
  when: player.state.mana >= 6
  choose: victim in opponent.pieces in radius(2) from piece where not King
  do: { capture victim; spend(6) }
}

test "an ability must be paid for" {
  illegal: [blink:b1:b4]
  play: [e4, e5, blink:b1:b4]
  expect: White.state.mana == 0 and Black.state.mana == 2
}

test "a summoned pawn blocks a check" {
  given: "7k/8/8/8/4r3/8/8/4K3 w - - 0 1"
  state: { White: { mana: 4 } }
  legal: [summon:e1:e2]
  illegal: [summon:e1:d2]
}

test "a fireball answers a check" {
  given: "7k/8/8/8/8/8/3B1PPP/3r2K1 w - - 0 1"
  state: { White: { mana: 6 } }
  only: [Be1, fireball:d2:d1]
}
