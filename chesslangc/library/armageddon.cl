# Chess in which Black wins every game that would be drawn.
game: "Armageddon Chess"

victory:
  remove: [stalemate, fifty_moves, repetition]
  add:
    draw_odds: player == Black and (
      White.stalemated or Black.stalemated or halfmove_clock >= 100 or position_count >= 3
    )

test "a repetition is Black's win" {
  play: [Nf3, Nf6, Ng1, Ng8, Nf3, Nf6, Ng1, Ng8]
  outcome: Black by draw_odds
}
