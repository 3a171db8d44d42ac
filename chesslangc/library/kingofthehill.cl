# A king that reaches the centre wins.
game: "King of the Hill"

board:
  zones:
    hill: [d4-e5]

victory:
  hill: King in zone.hill

test "a bare king can still win" {
  given: "4k3/8/8/8/8/4K3/8/8 w - - 0 1"
  outcome: none
  play: [Ke4]
  outcome: White by hill
}
