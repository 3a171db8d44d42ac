# Ten ranks, with a wolf, a fox, a nightrider and sergeants, which move and capture one step ahead.
# A pawn, but not a sergeant, may promote to an elephant: a queen and a nightrider in one.
game: "Wolf Chess"

board:
  size: 8x10
  zones:
    start: [a2-h2, b3-c3, f3-g3]

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin in own zone.start
  capture: step(forward-diagonal)
  promote: [Queen, Wolf, Fox, Rook, Bishop, Elephant] where target on own rank 10
  must_promote: target on own rank 10
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

piece Sergeant {
  move: step(forward) | step(forward-diagonal)
  move: step(forward, 2) where clear and origin in own zone.start
  capture: step(forward) | step(forward-diagonal)
  traits: [promote, en_passant]
  value: 2
  symbol: "S"
}

piece Wolf { move: slide(orthogonal) | leap(2, 1); value: 8; symbol: "W" }
piece Fox { move: slide(diagonal) | leap(2, 1); value: 7; symbol: "F" }
piece Nightrider { move: slide(leap(2, 1)); value: 5; symbol: "N" }
piece Elephant { move: slide(any) | slide(leap(2, 1)); value: 14; symbol: "+P" }

setup:
  fen: "qwfrbbnk/pssppssp/1pp2pp1/8/8/8/8/1PP2PP1/PSSPPSSP/KNBBRFWQ w"

rules:
  castling: false
  en_passant: piece.type == Pawn
  promotion:
    pieces: [Queen, Wolf, Fox, Rook, Bishop]

look:
  zones: { start: hidden }

test "only a pawn becomes an elephant" {
  given: "8/PS6/8/7k/8/8/8/8/8/K7 w - - 0 1"
  legal: ["a9a10+", b9b10w]
  illegal: ["b9b10+"]
}
