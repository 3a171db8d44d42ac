# Definitions, each side's state, directions, places and the other small forms.
game: "Forms"
state: { way: null, spots: [c3, d4] }
side_state: { mana: if player == White then 1 else 2 }
scratch: [notes]

board:
  size: 6x6

setup:
  fen: "rn1k1r/1pppp1/6/6/1PPPP1/RN1K1R w"
  hand:
    White: [Pawn, Pawn]

effect duck { blocks: all; symbol: "!"; aliases: ["*"] }

def twice(n) = n + n
def heal(p, n) { set p.state.hp = min(p.state.hp + n, 9) }

extend piece any { state: { hp: 3 } }
extend piece Knight { move: offset(0, 1); aliases: ["H"] }

trigger notes {
  on: settled
  do: {
    set game.state.way = direction(origin, target)
    set game.state.notes = [target + game.state.way, target + 2 * forward, origin + offset(player.state.mana, 1)]
    set game.state.seen = [count(squares in between(origin, target)), count(squares in line(NE) from target)]
    set game.state.threats = [count(pieces attacking target), count(pieces attacked by piece), c3 in reach of piece]
    set game.state.past = [last_move.target, moves_made, promotion, count(Pawn in hand), captured.owner.state.mana]
    set game.state.near = [count(pieces in game.state.spots), twice(1d4), (player.state.mana)d6]
    for i in 1..2 { heal(piece, i) }
    for each in game.state.spots { unmark each }
  }
}

trigger fresh { when: piece.type == Rook; do: { set piece.hasMoved = false; remove Pawn from hand } }
trigger trample { when: piece.type == Knight; do: capture piece_at(target + forward) }
trigger quack { on: capture; when: piece.type == Pawn; do: mark origin with duck }
trigger convert { on: capture; choose: T in [Knight, Rook]; optional: true; do: create T at hand }

victory:
  echo: last_move.captured.type == Rook and player.state.mana > 5
