# Orthodox chess. Every other game extends it, unless it names another.
game: "Standard Chess"

board:
  size: 8x8

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 2
  capture: step(forward-diagonal)
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

piece Knight {
  move: leap(2, 1)
  value: 3
  symbol: "N"
}

piece Bishop {
  move: slide(diagonal)
  value: 3
  symbol: "B"
}

piece Rook {
  move: slide(orthogonal)
  traits: [castle]
  value: 5
  symbol: "R"
}

piece Queen {
  move: slide(any)
  value: 9
  symbol: "Q"
}

piece King {
  move: step(any)
  traits: [royal, castle]
  symbol: "K"
}

setup:
  fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"

rules:
  castling: true
  en_passant: true
  promotion:
    pieces: [Queen, Rook, Bishop, Knight]

victory:
  checkmate: opponent.checkmated
  royal_captured: opponent.lost_royals

draw:
  # One minor piece at most, or only bishops that all stand on one colour.
  insufficient: (
    not (any Pawn or any Rook or any Queen)
    and (
      White.pieces + Black.pieces <= 3
      or not any Knight and not (
        (any Bishop where (pos.file + pos.rank) % 2 == 0)
        and (any Bishop where (pos.file + pos.rank) % 2 == 1)
      )
    )
  )
  stalemate: player.stalemated
  fifty_moves: halfmove_clock >= 100
  repetition: position_count >= 3

test "fool's mate" {
  play: [f3, e5, g4, Qh4]
  outcome: Black by checkmate
}
