# Giveaway without castling.
game: "Antichess"
extends: "giveaway"

piece King {
  move: step(any)
  traits: []
  symbol: "K"
}

rules:
  castling: false

draw:
  # Only bishops are left, and those of the two sides can never meet.
  insufficient: (
    count(White.Bishop) + count(Black.Bishop) == count(pieces)
    and (
      not (any Bishop where ((pos.file + pos.rank) % 2 == 0) == (owner == White))
      or not (any Bishop where ((pos.file + pos.rank) % 2 == 0) == (owner == Black))
    )
  )

test "losing the last piece wins" {
  given: "8/8/8/8/3k4/8/3K4/8 w - - 0 1"
  play: [Kd3, Kxd3]
  outcome: White by all_lost
}
