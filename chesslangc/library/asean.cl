# Makruk with the letters, the array and the promotion of Western chess, and simpler counting.
game: "ASEAN Chess"
extends: "makruk"

extend piece Khon { symbol: "B" }
extend piece Met { symbol: "Q" }

setup:
  fen: "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w"

rules:
  fifty_move_rule: true
  promotion:
    pieces: [Rook, Knight, Khon, Met]
    rank: 8

def has_elephant(side) = count(side.Khon) > 0

# Only a bare king counts, and it starts from 0.
def limit(side) = (
  if (any Pawn) or side.pieces > 1 then 0
  else if count(side.opponent.Rook) > 0 then 16
  else if has_elephant(side.opponent) then 44
  else if count(side.opponent.Knight) > 0 then 64
  else 0
)

trigger counting {
  on: settled
  when: (game.count_limit == 0 or captured != null or promotion != null) and limit(opponent) > 0
  do: {
    set game.count_limit = 2 * limit(opponent)
    set game.counted = 0
  }
}

test "a rook has sixteen moves" {
  given: "4k3/P7/8/8/8/8/8/4K3 w - - 0 1"
  play: [a7a8r]
  expect: game.count_limit == 32 and game.counted == 0
}
