"""The work that both we and a peer are given, through the interface that we share."""

import random

from tests.benchmarks.pairs import speedup


def perft(game, depth):
    """Makes every move, the last ply too."""
    if depth == 0:
        return 1
    nodes = 0
    for move in game.legal_moves:
        game.push(move)
        nodes += perft(game, depth - 1)
        game.pop()
    return nodes


def random_games(new_game, seed, plies):
    """Plays fresh games, of at most 200 plies each, until `plies` have been played."""
    rng, played = random.Random(seed), 0
    while played < plies:
        game = new_game()
        for _ in range(200):
            if game.outcome():
                break
            game.push(rng.choice(list(game.legal_moves)))
            played += 1
    return played


def perft_speedup(ours, peer, fen, depth=3):
    return speedup(lambda _: perft(ours(fen), depth), lambda _: perft(peer(fen), depth))


def games_speedup(ours, peer, plies=6000):
    return speedup(
        lambda seed: random_games(ours, seed, plies), lambda seed: random_games(peer, seed, plies)
    )
