# The armies face each other from opposite corners, and pawns move along that diagonal.
game: "Legan Chess"

board:
  zones:
    white_goal: [a5-a8, b8-d8]
    black_goal: [e1-h1, h2-h4]

def arrived(square) = if player == White then square in zone.white_goal else square in zone.black_goal

piece Pawn {
  move: step(forward-left)
  capture: step(forward) | step(left)
  promote: [Queen, Rook, Bishop, Knight] where arrived(target)
  must_promote: arrived(target)
  traits: [promote]
  value: 1
  symbol: "P"
}

setup:
  fen: "knbrp3/bqpp4/npp5/rp1p3P/p3P1PR/5PPN/4PPQB/3PRBNK w"

rules:
  castling: false
  en_passant: false

test "a pawn promotes on the far side of the a-file" {
  given: "7k/8/8/8/1P6/8/8/7K w - - 0 1"
  legal: [b4a5q]
  illegal: [b4a5, b4b5]
}
