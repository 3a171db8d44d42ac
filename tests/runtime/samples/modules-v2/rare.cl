# Names of the interface that few games need, under a title that belongs to another game.
game: "Atomic"
state: { line: 0, spot: null, way: null }

rules:
  castling: { onto_partner: true }

trigger survey {
  do: {
    set game.state.line = aligned(player.pieces) + groups(opponent.pieces)
    set game.state.spot = { file: game.state.line, rank: 1 }
    set game.state.way = direction(game.state.spot, target)
    for s in squares where opponent.pieces adjacent to it: set game.state.spot = s
    if count(captured.owner.pieces) == 1: win player
  }
}
