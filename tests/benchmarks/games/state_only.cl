# Triggers that only keep count.
trigger experience {
  on: capture
  do: set piece.state.exp += captured.value
}

trigger mileage {
  on: move
  do: set game.state.distance += distance
}
