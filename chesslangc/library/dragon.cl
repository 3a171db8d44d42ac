# Each side has a dragon, which moves like a bishop or a knight, to drop on its first rank.
game: "Dragon Chess"
extends: "pocketknight"

piece Dragon {
  move: slide(diagonal) | leap(2, 1)
  drop: where target on own rank 1
  value: 7
  symbol: "D"
}

setup:
  fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Dd] w"

rules:
  promotion:
    pieces: [Queen, Dragon, Rook, Bishop, Knight]

test "the dragon enters where a piece has left" {
  play: [Nf3, Nf6]
  legal: ["D@g1"]
  illegal: ["D@e4"]
}
