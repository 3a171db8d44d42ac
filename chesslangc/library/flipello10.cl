# Othello on ten by ten.
game: "Othello 10x10"
extends: "flipello"

board:
  size: 10x10
  zones:
    centre: [e5-f6]

setup:
  fen: "10/10/10/10/4pP4/4Pp4/10/10/10/10[PPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPPpppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp] w"

test "it opens like Othello" {
  perft: [4, 12]
}
