# Reversi from a fixed start, in which a side that cannot move passes.
game: "Othello"
extends: "flipersi"

def finished() = (
  passes >= 2 or count(squares where empty) == 0
  or White.to_move and White.pieces == 0 or Black.to_move and Black.pieces == 0
)

setup:
  fen: "8/8/8/3pP3/3Pp3/8/8/8[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp] w"

turn:
  pass: player.stalemated

test "the well-known numbers of openings" {
  perft: [4, 12, 56]
}
