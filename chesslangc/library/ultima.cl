# Baroque chess: the pieces move like queens or rooks, and each kind captures in its own way.
# A side with no legal move loses, in check or not.
game: "Ultima"

# The square just behind p, as seen from s.
def behind(p, s) = p + direction(s, p)

def is_pinched(p, target) = (
  direction(target, p) in orthogonal and piece_at(behind(p, target)).owner == player
)

# The other two corners of the rectangle that the target makes with the king.
def corners(target) = [{file: target.file, rank: King.rank}, {file: King.file, rank: target.rank}]

def can_be_leapt(p, origin) = p.owner == opponent and not behind(p, origin) has piece

def is_frozen(p) = (any Immobiliser adjacent to p where enemy)
  or p.type == Immobiliser and (any Chameleon adjacent to p where enemy)

piece Pincer {
  move: slide(orthogonal) takes pieces adjacent to target where is_pinched(it, target)
  value: 1
  symbol: "P"
}

piece Withdrawer {
  move: slide(any) takes piece_at(behind(origin, target))
  value: 3
  symbol: "W"
}

piece Coordinator {
  move: slide(any) takes pieces in corners(target)
  value: 4
  symbol: "C"
}

piece LongLeaper {
  move: slide(any) through can_be_leapt(it, origin) takes pieces in between(origin, target)
  value: 5
  symbol: "L"
}

piece Immobiliser {
  move: slide(any)
  capture: none
  value: 7
  symbol: "I"
}

# It takes each kind in that kind's own way, and one move may combine them.
piece Chameleon {
  move: slide(orthogonal) takes pieces adjacent to target where Pincer and is_pinched(it, target)
  move: slide(any) takes pieces in [behind(origin, target)] where Withdrawer
  move: slide(any) takes pieces in corners(target) where Coordinator
  move: slide(any) takes pieces in between(origin, target)
  capture: step(any) where piece_at(target).type == King
  value: 4
  symbol: "X"
}

extend piece Chameleon { all: through LongLeaper and can_be_leapt(it, origin) }

action suicide {
  by: any
  when: is_frozen(piece) and piece.type != King
  description: "Give up a frozen piece"
  do: remove piece
}

setup:
  fen: "clxwkxli/pppppppp/8/8/8/8/PPPPPPPP/ILXKWXLC w"

rules:
  castling: false
  en_passant: false
  promotion: false
  restrict:
    frozen: is_frozen(piece)

draw:
  remove: [stalemate]

test "the first moves" {
  perft: [32, 944]
}

test "a pincer takes on each side where a friend stands behind" {
  given: "7k/8/3P4/3p4/1Pp1p3/8/8/K2P4 w"
  play: [d1d4]
  expect: count(Black.Pincer) == 1 and e4 has piece
}

test "a chameleon takes in all four ways at once" {
  given: "7k/4P3/4p3/wXl5/8/8/4c2K/8 w"
  play: [b5e5]
  expect: Black.pieces == 1
}

test "a frozen piece can only be given up, and gives no check" {
  given: "7k/8/8/8/8/8/8/K1lI4 b"
  legal: [suicide:c1]
  illegal: [c1c2]
}
