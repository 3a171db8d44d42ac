"""Plays Skirmish against itself. `make demo` compiles it into build/ and then runs this."""

import random

import skirmish

SEED = 1


def choose(game, rng):
    """Attacks the weakest piece within reach, or else wanders."""
    attacks = [move for move in game.legal_moves if game.piece_at(move.to_square)]
    if attacks:
        return min(attacks, key=lambda move: game.piece_at(move.to_square).state["hp"])
    return rng.choice(game.legal_moves)


def play_and_tell(game, move):
    side, san, defender = game.turn, game.san(move), game.piece_at(move.to_square)
    before = defender and defender.state["hp"]
    game.push(move)
    line = f"{len(game.move_stack):3}. {side} {san:7}"
    if not defender:
        return line.rstrip()
    left = defender.state["hp"]
    if left == before:
        return f"{line} misses the {defender.type}"
    fate = f"has {left} left" if left > 0 else "falls"
    return f"{line} hits for {before - left}: the {defender.type} {fate}"


def main():
    game, rng = skirmish.Game(seed=SEED), random.Random(SEED)
    print(f"{game.name}: a capture is an attack roll, and every piece has hit points.\n")
    while not game.outcome():
        print(play_and_tell(game, choose(game, rng)))
    print(f"\n{game}\n\n{game.result()} by {game.outcome().reason}")


if __name__ == "__main__":
    main()
