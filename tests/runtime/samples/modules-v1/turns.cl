# Turns of several moves, passing, a shuffled start, and royals that may be left in check.
game: "Turns"

setup:
  shuffle: chess960

turn:
  moves: min(turn_number, 2)
  ends_when: opponent.in_check
  pass: turn_number % 5 == 0

rules:
  en_passant: false
  promotion:
    pieces: [Rook]
  check: { can_ignore: true, royals: last }

victory:
  nagging: checks >= 3
