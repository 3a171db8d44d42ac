# Reversi. A new stone must close a line of enemy stones, which turn. The first four fill the centre.
# When a side cannot move, the side with more stones wins.
game: "Reversi"

board:
  zones:
    centre: [d4-e5]

piece Stone {
  move: none
  drop: where target in zone.centre or count(pieces in zone.centre) == 4 and count(enclosed(target)) > 0
  value: 1
  symbol: "P"
}

trigger flip {
  do: for turned in enclosed(target): set turned.owner = player
}

def finished() = player.stalemated or opponent.stalemated

setup:
  fen: "8/8/8/8/8/8/8/8[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppp] w"

rules:
  castling: false
  en_passant: false
  promotion: false
  progress: drop

victory:
  remove: [checkmate, royal_captured, stalemate, fifty_moves, repetition]
  add:
    points: pieces > opponent.pieces and finished()

draw:
  level: finished()

look:
  squares: plain
  zones: { centre: hidden }
  glyphs: { Stone: " " }

test "the centre is filled first" {
  perft: [4]
}
