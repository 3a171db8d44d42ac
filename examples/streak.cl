# A capture scores the victim's value, times the number of your moves in a row that have captured.
# The first to reach the goal wins. Checkmate still does, too.
game: "Streak"
state: { goal: 15 }

script {
  const streak = { White: 0, Black: 0 };
  game.state.score = { White: 0, Black: 0 };

  game.on("move", ({ player, captured }) => {
    streak[player] = captured ? streak[player] + 1 : 0;
    if (!captured) return;

    const { score, goal } = game.state;
    score[player] += captured.value * streak[player];
    if (score[player] >= goal) game.declareWinner(player, `${score[player]} points`);
  });

  game.getStatus = () =>
    Object.entries(game.state.score).map(([side, points]) => `${side} ${points}`).join(", ");
}

test "a second capture in a row counts double" {
  given: "4k3/8/8/8/q6r/8/8/R3K3 w - - 0 1"
  play: [Rxa4, Kd8]
  outcome: none
  play: [Rxh4]
  outcome: White by "19 points"
}
