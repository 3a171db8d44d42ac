# Mongolian chess. The bers moves like a rook or one step diagonally, and a bare king draws.
# A mate wins only after a shak: a check by a knight, rook or bers in the closing run of checks.
game: "Shatar"
extends: "raazuvaa"

side_state: { shak: false }
scratch: [shak]

piece Bers { move: slide(orthogonal) | step(diagonal); value: 7; symbol: "J" }

def knights_alone(side) = count(side.opponent.pieces attacking side.King where not Knight) == 0
def bare() = pieces == 1 or opponent.pieces == 1

trigger shak {
  on: turn_start
  do: set player.state.shak = player.in_check and (
    player.state.shak or count(opponent.pieces attacking player.King where Knight or Rook or Bers) > 0
  )
}

setup:
  fen: "rnbjkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBJKBNR w"

rules:
  promotion:
    pieces: [Bers]

victory:
  checkmate: opponent.checkmated and opponent.state.shak and not (knights_alone(opponent) or bare())
  knight_mate: player.checkmated and knights_alone(player) and not bare()

draw:
  bare_king: bare()
  no_shak: player.checkmated

test "a mate by a knight loses" {
  given: "6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1"
  play: [Nf7]
  outcome: Black by knight_mate
}
