# The rules of saved-v1.json. Every release must open that file, so neither may ever change.
game: "Saved Sample"

state: { gold: 0, purse: ["tin"] }

effect ash { duration: 4 }

piece Knight {
  move: leap(2, 1)
  state: { hp: 1d6 }
  symbol: "N"
}

trigger wages {
  on: move
  do: {
    set game.state.gold += 1d6
    set game.state.last = piece
    mark random_empty_square with ash
  }
}

trigger ransom {
  on: capture
  optional: true
  do: set game.state.gold += 10
}

script {
  let count = 0
  game.on("move", ({ to }) => { game.state.seen = { count: ++count, on: [toSquare(to)] } })
}
