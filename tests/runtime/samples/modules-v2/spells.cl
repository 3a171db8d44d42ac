# Actions of each timing.
game: "Spells"
side_state: { mana: 4 }

board:
  size: 5x5

setup:
  fen: "rnkbr/pp1pp/5/PP1PP/RNKBR w -"

effect wall { blocks: enemy; duration: 2 }

action blink {
  by: Knight
  when: player.state.mana >= 2
  choose: spot in squares in radius(1) from piece where empty
  description: "Blink"
  do: { move piece to spot; set player.state.mana -= 2 }
}

action pray { timing: free; when: player.state.mana < 2; do: set player.state.mana += 1d2 }
action build { timing: with; by: Rook; optional: true; do: mark origin with wall }

rules:
  forbid:
    zeal: action == "pray" and turn_number % 3 == 0
