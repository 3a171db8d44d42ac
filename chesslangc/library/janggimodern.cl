# Janggi as it is played online: no bikjang, and a side may not shuttle a piece to and fro.
game: "Modern Janggi"
extends: "janggi"

def is_bikjang() = false
def is_overdue() = halfmove_clock >= 200
def is_repeated() = position_count >= 4

# `run` counts the moves of one piece: to a square, away from it, and then to and fro.
side_state: { run: 0, left: null, reached: null, rests: 0 }
scratch: [run, left, reached, rests]

trigger shuttle {
  on: move
  do: {
    let goes_on = origin == player.state.reached and player.state.rests == 0
    let goes_back = origin == player.state.reached and target == player.state.left
    # One pass just before the last move does not break the run.
    if goes_back and (goes_on or player.state.rests == 1 and player.state.run == 4): set player.state.run += 1
    else: set player.state.run = min(player.state.run + 1, if goes_on then 2 else 1)
    set player.state.left = origin
    set player.state.reached = target
    set player.state.rests = 0
    if piece.type in [General, Advisor] or captured != null: set player.state.run = 0
    if captured != null: set opponent.state.run = 0
  }
}

trigger rest {
  on: turn_end
  when: passes > 0
  do: set player.state.rests += 1
}

# The answer to a check is no part of a run.
trigger checked {
  on: check
  do: set opponent.state.run = -1
}

victory:
  shuttling: opponent.state.run >= 5

test "the third step to the same square loses" {
  play: [a1a3, i10i9, a3a2, i9h9, a2a3, h9g9, a3a2, g9f9]
  outcome: none
  play: [a2a3]
  outcome: Black by shuttling
}
