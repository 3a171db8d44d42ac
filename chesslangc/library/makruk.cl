# Thai chess. Pawns start on the third rank and promote on the sixth.
# Once the pawns are gone the moves are counted, and an endgame that takes too long is a draw.
game: "Makruk"

piece Pawn {
  move: step(forward)
  capture: step(forward-diagonal)
  traits: [promote]
  value: 1
  symbol: "P"
}

piece Khon {
  move: step(diagonal) | step(forward)
  value: 3
  symbol: "S"
}

piece Met {
  move: step(diagonal)
  value: 2
  symbol: "M"
}

setup:
  fen: "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w"

rules:
  castling: false
  en_passant: false
  fifty_move_rule: false
  promotion:
    pieces: [Met]
    rank: 6
  claims: [counting]

# The moves that a side has for mating a bare king.
def allowance(hunter) = (
  if count(hunter.Rook) > 1 then 8
  else if count(hunter.Rook) == 1 then 16
  else if count(hunter.Khon) > 1 then 22
  else if count(hunter.Knight) > 1 then 32
  else if count(hunter.Khon) == 1 then 44
  else 64
)

# The limit of a side's count, in moves. It is 0 while that side may not count.
def limit(side) = (
  if (any Pawn) or side.opponent.pieces == 1 then 0
  else if side.pieces > 1 then 64
  else allowance(side.opponent)
)

# A bare king starts from the number of pieces that are left.
def start_count(side) {
  set game.count_limit = 2 * limit(side)
  set game.counted = if side.pieces == 1 then 2 * count(pieces) else 0
}

trigger counting {
  on: settled
  when: game.count_limit == 0 or captured != null or promotion != null
  do: {
    if captured.type == Pawn and pieces == 1 and limit(player) > 0 {
      start_count(player)
      set game.counted -= 1
    } else if (game.count_limit == 0 or opponent.pieces == 1) and limit(opponent) > 0 {
      start_count(opponent)
    }
  }
}

draw:
  counting: game.count_limit > 0 and game.counted > game.count_limit

look:
  squares: plain

test "a pawn promotes on the sixth rank" {
  given: "4k3/8/8/P7/8/8/8/3K4 w - - 0 1"
  legal: [a5a6m]
  illegal: [a5a6]
}

test "two rooks have eight moves, less the pieces on the board" {
  given: "4k3/8/8/8/8/8/m7/RR2K3 w - - 0 1"
  play: [Rxa2]
  expect: game.count_limit == 16 and game.counted == 8
  play: [Kf8, Ra3, Kg8, Ra4, Kh8, Ra5, Kg8, Ra6]
  outcome: none
  play: [Kh8]
  outcome: draw by counting
}
