# The players first put their pieces on their back ranks, by turns, with the bishops on both colours.
game: "Placement Chess"

extend piece Knight { drop: where target on own rank 1 }
extend piece Bishop { drop: where target on own rank 1 }
extend piece Rook { drop: where target on own rank 1 }
extend piece Queen { drop: where target on own rank 1 }
extend piece King { drop: where target on own rank 1 }

def bishops(colour) = count(player.pieces where Bishop and (pos.file + pos.rank) % 2 == colour)
def room(colour) = count(
  squares where empty and square on own rank 1 and (square.file + square.rank) % 2 == colour
)
def has_pair() = count(Bishop) + count(Bishop in hand) == 2
def lopsided(colour) = bishops(colour) > 1 or has_pair() and bishops(colour) + room(colour) == 0

setup:
  fen: "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w"

rules:
  castling:
    dropped: [e1]
  progress: capture or drop or piece.type == Pawn
  must:
    drop_first: drop
  forbid:
    bishops: drop and (lopsided(0) or lopsided(1))

test "the bishops take both colours" {
  play: ["B@a1", "B@a8"]
  legal: ["B@b1"]
  illegal: ["B@c1", e2e4]
}
