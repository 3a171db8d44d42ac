# Each side has a spare knight, to drop on an empty square instead of a move.
game: "Pocket Knight Chess"

setup:
  hand:
    White: [Knight]
    Black: [Knight]

rules:
  progress: capture or drop or piece.type == Pawn

test "there is only one" {
  play: ["N@e4", "N@e5"]
  illegal: ["N@d4"]
}
