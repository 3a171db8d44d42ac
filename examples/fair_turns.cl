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
