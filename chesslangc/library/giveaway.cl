# Captures are compulsory, the king is an ordinary piece, and the side left with no move wins.
game: "Giveaway"

rules:
  check_detection: false
  promotion:
    pieces: [Queen, Rook, Bishop, Knight, King]
  must:
    take: capture

victory:
  remove: [checkmate, royal_captured, stalemate]
  add:
    all_lost: pieces == 0
    stalemate: player.stalemated

test "a capture must be made" {
  play: [e3, b5]
  perft: [1]
  legal: [Bxb5]
}
