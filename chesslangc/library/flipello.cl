# Reversi from a fixed start, in which a side that cannot move passes.
game: "Othello"
extends: "flipersi"

def is_out(side) = side.to_move and side.pieces == 0 and not side.can_move(drop)
def finished() = passes >= 2 or count(squares where empty) == 0 or is_out(White) or is_out(Black)

setup:
  fen: "8/8/8/3pP3/3Pp3/8/8/8[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp] w"

turn:
  pass: player.stalemated

test "the well-known numbers of openings" {
  perft: [4, 12, 56]
}
