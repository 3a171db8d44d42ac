# Moves are dealt in the Thue-Morse order, W B B W B W W B …, which shares out the first-move
# advantage more evenly than taking turns. A check ends the turn at once, and the order skips ahead.
game: "Fair Turns"

script {
  const order = [White];
  let dealt = 0;  // moves of the order used so far

  const other = side => side === White ? Black : White;

  game.on("turnStart", ({ player }) => {
    // The order is its own beginning, followed by that with the sides swapped.
    while (order.length < dealt + 4) order.push(...order.map(other));
    while (order[dealt] !== player) dealt++;
    game.state.movesLeft = order[dealt + 1] === player ? 2 : 1;
  });

  game.on("move", ({ player }) => {
    dealt++;
    game.state.movesLeft--;
    if (game.state.movesLeft === 0 || game.isCheck(other(player))) game.endTurn();
  });

  game.getStatus = () => `${game.currentPlayer} has ${game.state.movesLeft} to play`;
}

test "Black answers the first move with two" {
  play: [e4, e5, Nf6, d3, d6]
  legal: [Nf3]
  illegal: [Nc6]
}

test "a check ends the turn" {
  play: [d4, e6, Bb4+, c3]
  expect: piece_at(c3).owner == White
}
