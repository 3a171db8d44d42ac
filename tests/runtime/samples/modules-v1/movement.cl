# Patterns with conditions, promotions, drops, castling and the rules that guard moves.
game: "Movement"

board:
  size: 7x6
  zones:
    far: [a5-g6]

piece Lancer {
  move: (step(orthogonal) where not target on file d) + step(outward-diagonal)
  move: (step(forward, 2) where clear or first_move) | hop(orthogonal, 1) where piece.state.wind > 0
  capture: =move | step(sideways) where friend
  state: { wind: 1 }
  drop: where count(Lancer, target.file) == 0
  symbol: "L"
}

piece Squire {
  move: step(forward) + slide(outward-diagonal, 2) | slide(leap(2, 1), 2)
  promote: [Knight, Rook] where target in own zone.far and count(into) < 3
  drop: where not attacked(target) and not target in own zone.far
  symbol: "S"
}

piece Ghost {
  move: slide(diagonal, 2) | (leap(2, 0) where clear) | (step(leap(2, 2), 2) where clear)
  capture: hop(leap(1, 1))
  traits: [phase]
  symbol: "G"
}

setup:
  fen: "r2k2r/lgpppps/7/7/LGPPPPS/R2K2R w"
  hand:
    White: [Lancer]
    Black: [Squire]

rules:
  castling:
    to: [b1, f1]
    with: [a1, g1]
  en_passant: target on own rank 4
  progress: capture or drop or piece.type == Pawn
  must:
    greed: capture and captured.value >= 5
  forbid:
    stare: facing(King, opponent.King)
    ambush: drop and piece.type == Squire and opponent.checkmated
    again: position_count > 2 or player.perpetual_check

victory:
  trapped: any opponent.King where not opponent.can_move(piece.type == King) and opponent.in_check and count(pieces adjacent to pos) > 4

trigger prisoner {
  on: capture
  when: captured.base_type != Pawn
  do: create captured.base_type at hand
}
