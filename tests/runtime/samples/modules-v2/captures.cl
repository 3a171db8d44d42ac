# Captures away from the landing square, restrictions, and turns that go on.
game: "Captures"

board:
  size: 6x6

setup:
  fen: "rnbk1r/1pppp1/6/6/1PPPP1/RNBK1R w"

extend piece Rook { all: stays }
extend piece King { all: through friend }
extend piece Bishop { move: slide(orthogonal, 2) through Pawn where not target on rank 3 }
extend piece Knight {
  capture: step(any, 2) takes pieces in between(origin, target)
  capture: step(forward) where origin on rank 2 stays
  capture: step(forward) where origin on rank 3
}

turn:
  again: capture and moves_made < 2
  check: at_end

rules:
  restrict:
    unguarded: capture and count(player.pieces attacking origin) == 0
    echo: piece.type == King and last_move.piece.type == King
