# A captured piece is reborn on its home square, if that is empty.
game: "Circe"

def by_side(side, white, black) = if side == White then white else black
def by_colour(square, dark, light) = if square in dark_squares then dark else light

# Where such a piece starts the game. Of two squares, it is the one of the capture's colour.
def home(T, side, s) = (
  if T == King then by_side(side, e1, e8)
  else if T == Queen then by_side(side, d1, [d8])
  else if T == Rook then by_side(side, by_colour(s, a1, h1), by_colour(s, h8, a8))
  else if T == Knight then by_side(side, by_colour(s, g1, b1), by_colour(s, b8, g8))
  else if T == Bishop then by_side(side, by_colour(s, c1, f1), by_colour(s, f8, c8))
  else by_side(side, {file: s.file, rank: 1}, {file: s.file, rank: 6})
)

# It counts as unmoved, so a reborn rook may castle.
def be_reborn(p, square) {
  move p to square
  set p.hasMoved = false
}

trigger rebirth {
  on: capture
  when: captured.type != King
  do: be_reborn(captured, home(captured.type, opponent, target))
}

test "a knight returns to the square of the capture's colour, and a pawn to its file" {
  play: [e4, Nf6, Nc3, Nxe4, Nxe4]
  expect: piece_at(e2).type == Pawn and piece_at(g8).type == Knight
}

test "with its home occupied, a piece is gone" {
  given: "2b1k3/8/8/8/6b1/8/8/3QK3 w - - 0 1"
  play: [Qxg4]
  expect: count(Black.Bishop) == 1
}

test "no capture may bring back a piece that gives check" {
  given: "4k3/8/8/8/8/8/7r/7K w - - 0 1"
  only: [Kg1]
}

test "a reborn rook may castle" {
  given: "4k3/8/2b5/8/8/8/8/4K2R w K - 0 1"
  play: [Rh3, Bd7, Rg3, Be6, Rg4, Bxg4]
  legal: [O-O]
}
