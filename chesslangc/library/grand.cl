# Capablanca's pieces on ten by ten, with no castling.
# A pawn promotes only to a piece that its side has lost: it may on the eighth and ninth ranks,
# and must on the tenth.
game: "Grand Chess"
extends: "capablanca"

board:
  size: 10x10
  zones:
    promotion: [a8-j10]

piece Pawn {
  move: step(forward)
  move: step(forward, 2) where clear and origin on own rank 3
  capture: step(forward-diagonal)
  promote: [Queen, Chancellor, Archbishop] where target in own zone.promotion and count(into) < 1
  promote: [Rook, Bishop, Knight] where target in own zone.promotion and count(into) < 2
  must_promote: target on own rank 10
  traits: [promote, en_passant]
  value: 1
  symbol: "P"
}

setup:
  fen: "r8r/1nbqkcabn1/pppppppppp/10/10/10/10/PPPPPPPPPP/1NBQKCABN1/R8R w"

rules:
  castling: false

look:
  zones: { promotion: shade }

test "a pawn becomes only what was lost" {
  given: "k9/10/10/4P5/10/10/10/10/1NB1KCABN1/1R7R w - - 0 1"
  legal: [e7e8, e7e8q]
  illegal: [e7e8r, e7e8c]
}
