# Burmese chess. The players first set out their pieces, and a pawn promotes in a move of its own.
game: "Sittuyin"
extends: "asean"

board:
  zones:
    camp: [a1-h3]
    diagonals: [a8, b7, c6, d5, e5, f6, g7, h8]

def may_promote(pawn) = count(General) == 0 and (pawn in own zone.diagonals or count(Pawn) == 1)
def is_sidestep(start, end) = start.file != end.file and not end has piece

# It promotes where it stands, or by stepping as the new piece does.
piece Pawn {
  move: step(forward)
  move: step(diagonal) where may_promote(piece)
  capture: step(forward-diagonal)
  promote: [General] where may_promote(piece) and (target == origin or is_sidestep(origin, target))
  must_promote: is_sidestep(origin, target)
  promote_in_place: true
  traits: [promote]
  value: 1
  symbol: "P"
}

piece General {
  move: step(diagonal)
  value: 2
  symbol: "F"
}

piece Elephant {
  move: step(diagonal) | step(forward)
  value: 3
  symbol: "S"
}

piece Monarch {
  move: step(any)
  traits: [royal]
  symbol: "K"
}

extend piece any { drop: where target in own zone.camp }
extend piece Rook { drop: where target on own rank 1 }

setup:
  fen: "8/8/4pppp/pppp4/4PPPP/PPPP4/8/8[KFRRSSNNkfrrssnn] w"

rules:
  must:
    set_out: drop
  forbid:
    attacking_promotion: (
      promotion != null and (opponent.in_check or count(opponent.pieces attacked by piece) > 0)
    )
  progress: capture or drop or piece.type == Pawn
  claims: [counting, only_promotions]

def has_elephant(side) = count(side.Elephant) > 0

draw:
  only_promotions: (
    player.to_move and pieces == 2 and count(Pawn) == 1
    and not player.in_check and not player.can_move(promotion == null)
  )

look:
  zones: { camp: hidden, diagonals: shade }

test "the pieces are set out first" {
  legal: ["K@e2", "R@a1"]
  illegal: ["R@a2", "K@e4", a3a4]
}

test "a promotion may attack nothing" {
  given: "7k/8/1n6/3P4/8/P7/8/K7[] w - - 0 1"
  legal: [d5d5f, d5c4f, d5c6f, d5d6]
  illegal: [a3a3f, d5d6f, d5c4]
  play: [Kb1, Nd7]
  illegal: [d5c6f, d5e6f]
}
