# One piece against the whole army, whose pawns do not promote. Black wins with correct play.
game: "Maharajah and the Sepoys"

piece Maharajah { move: slide(any) | leap(2, 1); traits: [royal]; value: 12; symbol: "M" }

piece Pawn {
  move: step(forward) | step(forward, 2) where clear and first_move
  capture: step(forward-diagonal)
  traits: []
  value: 1
  symbol: "P"
}

rules:
  progress: capture or piece.type == Pawn

setup:
  fen: "rnbqkbnr/pppppppp/8/8/8/8/8/4M3 w kq - 0 1"
