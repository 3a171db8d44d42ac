# Cambodian Chess in which the first check wins.
game: "Kar Ouk"
extends: "cambodian"

victory:
  checks: checks >= 1

test "one check is enough" {
  given: "4k3/8/8/8/8/8/8/R2K4 w - - 0 1"
  play: [Ra8]
  outcome: White by checks
}
