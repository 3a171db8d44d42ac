# Each side starts with a king, eight pawns and 31 gold. The players take turns to hire pieces for
# their back ranks, until they can afford no more or have no room. Then they play chess.
game: "Muster"

side_state: { gold: 31 }

piece Archbishop { move: slide(diagonal) | leap(2, 1); value: 7; symbol: "A" }
piece Guard { move: step(any); value: 2; symbol: "G" }

def price(T) = (
  if T == Queen then 9
  else if T == Archbishop then 7
  else if T == Rook then 5
  else if T == Guard then 2
  else 3
)

setup:
  fen: "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w -"

action hire {
  description: "Hire a piece"
  choose: T in [Queen, Archbishop, Rook, Bishop, Knight, Guard] where price(T) <= player.state.gold
  choose: post in squares on own rank 1 where empty
  do: { create T at post; set player.state.gold -= price(T) }
}

# What is left over is lost when a side marches.
trigger march { do: set player.state.gold = 0 }

rules:
  castling: false
  must:
    muster: action == hire

test "the armies are hired before anything moves" {
  illegal: [e4]
  play: [hire:Queen:d1, hire:Guard:a8]
  expect: White.state.gold == 22 and Black.state.gold == 29
}

test "a side buys only what it can afford, and then marches" {
  state: { White: { gold: 3 } }
  legal: [hire:Knight:a1]
  illegal: [hire:Rook:a1]
  play: [hire:Guard:a1, hire:Rook:a8, e4]
  expect: White.state.gold == 0
}
