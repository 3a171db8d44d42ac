# A queen or rook goes into the enemy's half only with an escort: a piece of its own side must
# stand next to the square where it lands.
game: "Escort"

script {
  const isAbroad = (side, pos) => side === "White" ? pos.rank >= 4 : pos.rank < 4;

  function needsEscort(piece, move) {
    if (!isAbroad(piece.owner, move.to)) return { valid: true };
    const neighbours = adjacent(move.to).map(pos => board.at(pos));
    return {
      valid: neighbours.some(other => other !== piece && other?.owner === piece.owner),
      reason: `no escort stands next to ${toSquare(move.to)}`,
    };
  }

  Queen.validate = needsEscort;
  Rook.validate = needsEscort;
}

test "a queen goes abroad only beside a friend" {
  play: [e4, a6]
  legal: [Qg4]
  illegal: [Qh5]
  play: [Nf3, a5, Nh4, a4]
  legal: [Qh5]
}
