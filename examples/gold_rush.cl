# Every fourth turn a nugget turns up on a random empty square. Stop on it to pan 1d6 of gold, or
# twice that with a pawn. The first to 20 wins; if the river runs dry first, the richer side does.
game: "Gold Rush"

state: { turns_left: 80 }
side_state: { gold: 0 }

effect nugget {
  visual: "gold"
  on_enter: {
    unmark target with nugget
    set player.state.gold += 1d6 * (if piece.type == Pawn then 2 else 1)
  }
}

trigger first_strike {
  on: game_start
  do: mark squares in [d4, d5] with nugget
}

trigger new_strike {
  on: turn_start
  when: turn_number % 4 == 0
  do: mark random_empty_square with nugget
}

# Losing an officer costs you half your gold.
trigger robbery {
  on: capture
  when: captured.value >= 3
  do: set opponent.state.gold /= 2
}

trigger river_runs_dry {
  on: turn_end
  do: {
    set game.state.turns_left -= 1
    if game.state.turns_left == 0 {
      unmark nugget
      if White.state.gold > Black.state.gold {
        win White with reason "richer"
      } else if Black.state.gold > White.state.gold {
        win Black with reason "richer"
      } else {
        draw with reason "equal_shares"
      }
    }
  }
}

victory:
  fortune: player.state.gold >= 20

test "a pawn pans double" {
  rolls: [5, 2]
  play: [d4, d5]
  expect: White.state.gold == 10 and Black.state.gold == 4
  expect: not (d4 has nugget)
}

test "two lucky pans make a fortune" {
  rolls: [6, 4]
  play: [d4, a6, d5]
  outcome: White by fortune
}
