# An effect, a decision, a selector and a victory.
board:
  zones:
    garden: [d4-e5]

effect hedge {
  blocks: enemy
  duration: 4
}

trigger plant {
  when: piece.type == Knight
  choose: spot adjacent to target where empty
  do: {
    mark spot with hedge
    remove opponent.pieces adjacent to spot where Pawn
  }
}

victory:
  picnic: King in zone.garden
