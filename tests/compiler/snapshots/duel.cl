# State, dice and `cancel`, with nothing of chess on the board.
board:
  size: 3

piece Fencer {
  move: step(any)
  state: { hp: 2d4 }
}

setup:
  White Fencer: [a1]
  Black Fencer: [c3]

trigger parry {
  on: capture
  do: {
    set captured.state.hp -= 1d6
    if captured.state.hp > 0: cancel
  }
}
