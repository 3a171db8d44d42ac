# The Irish tafl game. White's eight attackers hunt Black's king, which wins by reaching a corner.
# A piece is taken when an enemy's move traps it between two.
game: "Brandubh"

board:
  size: 7x7
  zones:
    corners: [a1, g1, a7, g7]
    throne: [d4]
    court: [d4, c4, e4, d3, d5]

look:
  squares: plain
  glyphs: { Soldier: " " }
  zones: { court: hidden }

# The squares that help the player to trap a piece. The mover is about to stand on target.
def is_hostile(s, target) = (
  s == target or piece_at(s).owner == player
  or s in zone.corners or s in zone.throne and not s has piece
)

# In his court the king must be closed in on all four sides.
def is_trapped(p, target) = (
  if p.type == King and p in zone.court
  then count(squares in line(orthogonal) from p where square adjacent to p and is_hostile(square, target)) == 4
  else is_hostile(p + direction(target, p), target)
)

def victims(target) = (
  opponent.pieces adjacent to target
  where direction(target, it) in orthogonal and is_trapped(it, target)
)

piece Soldier {
  move: slide(orthogonal) where target not in zone.throne and target not in zone.corners takes victims(target)
  value: 1
  symbol: "P"
}

piece King {
  move: slide(orthogonal) where target not in zone.throne takes victims(target)
  traits: []
  value: 10
  symbol: "K"
}

setup:
  fen: "3P3/3P3/3p3/PPpkpPP/3p3/3P3/3P3 w"

rules:
  castling: false
  en_passant: false
  promotion: false

victory:
  remove: [checkmate, royal_captured]
  add:
    king_taken: player == White and count(Black.King) == 0
    escape: King in zone.corners
    attackers_taken: player == Black and White.pieces == 0

test "a corner helps to trap, and moving between two enemies is safe" {
  given: "7/7/1k5/7/2P4/P6/1p5 w"
  play: [c3c1]
  expect: not b1 has piece
}

test "on the throne the king needs four attackers" {
  given: "7/7/3P3/2Pk2P/7/7/3P3 w"
  play: [g4e4, d4d3, e4e3]
  outcome: none
}

test "beside the throne he needs three" {
  given: "7/7/7/7/2PkP2/P6/7 w"
  play: [a2d2]
  outcome: White by king_taken
}

test "the king escapes" {
  given: "2k4/7/7/7/7/P6/7 b"
  play: [c7a7]
  outcome: Black by escape
}
