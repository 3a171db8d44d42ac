# The Persians, White, have the pieces of chess. The Spartans have their own, and two kings.
# While both kings stand, Sparta is in check only when both are attacked.
game: "Spartan Chess"

piece Hoplite {
  move: step(forward-diagonal)
  move: step(forward-diagonal, 2) where origin on own rank 2
  capture: step(forward)
  promote: [General, Warlord, Captain, Lieutenant] where target on own rank 8
  promote: [King] where target on own rank 8 and count(King) < 2
  must_promote: target on own rank 8
  traits: [promote]
  value: 1
  symbol: "H"
}

piece General { move: slide(orthogonal) | step(diagonal); value: 7; symbol: "G" }
piece Warlord { move: slide(diagonal) | leap(2, 1); value: 7; symbol: "W" }
piece Captain { move: step(orthogonal) | step(orthogonal, 2); value: 3; symbol: "C" }
piece Lieutenant { move: betza("FAsmW"); value: 3; symbol: "L" }

setup:
  fen: "lgkcckwl/hhhhhhhh/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ"

rules:
  en_passant: false
  check:
    royals: last
    all_at_once: true

test "one of two kings may be left attacked" {
  given: "2k2k2/7h/8/8/8/8/8/2R1K3 b - - 0 1"
  legal: [h7g6]
}
