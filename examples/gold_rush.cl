# Every fourth turn a nugget turns up on a random empty square. Stop on it to pan 1d6 of gold, or
# twice that with a pawn. The first to 20 wins; if the river runs dry first, the richer side does.
game: "Gold Rush"

state: { white: 0, black: 0, turns_left: 80 }

effect nugget {
  visual: "gold"
  on_enter: {
    unmark target with nugget
    set game.state.find = 1d6
    if piece.type == Pawn: set game.state.find *= 2
    if player == White {
      set game.state.white += game.state.find
    } else {
      set game.state.black += game.state.find
    }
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
  do: {
    if opponent == White {
      set game.state.white /= 2
    } else {
      set game.state.black /= 2
    }
  }
}

trigger river_runs_dry {
  on: turn_end
  do: {
    set game.state.turns_left -= 1
    if game.state.turns_left == 0 {
      unmark nugget
      if game.state.white > game.state.black {
        win White with reason "richer"
      } else if game.state.black > game.state.white {
        win Black with reason "richer"
      } else {
        draw with reason "equal_shares"
      }
    }
  }
}

victory:
  add:
    fortune: player == White and game.state.white >= 20 or player == Black and game.state.black >= 20

test "a pawn pans double" {
  rolls: [5, 2]
  play: [d4, d5]
  expect: game.state.white == 10 and game.state.black == 4
  expect: not (d4 has nugget)
}

test "two lucky pans make a fortune" {
  rolls: [6, 4]
  play: [d4, a6, d5]
  outcome: White by fortune
}
