"""The work that both we and a peer are given, through the interface that we share."""

import random

from tests.benchmarks.pairs import speedup

MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def perft(game, depth):
    """Makes every move, those of the last ply too."""
    if depth == 0:
        return 1
    nodes = 0
    for move in game.legal_moves:
        game.push(move)
        nodes += perft(game, depth - 1)
        game.pop()
    return nodes


def bulk_perft(game, depth):
    """Counts the moves of the last ply without making them, as engines do."""
    if depth == 1:
        return len(list(game.legal_moves))
    nodes = 0
    for move in game.legal_moves:
        game.push(move)
        nodes += bulk_perft(game, depth - 1)
        game.pop()
    return nodes


def random_games(new_game, seed, plies, longest=1000):
    """Plays fresh games, each to its end or to `longest` plies, until `plies` have been played."""
    rng, played = random.Random(seed), 0
    while played < plies:
        game = new_game()
        for _ in range(longest):
            if game.outcome():
                break
            game.push(rng.choice(list(game.legal_moves)))
            played += 1
    return played


def perft_speedup(ours, peer, fen, count=perft, depth=3):
    assert count(ours(fen), 2) == count(peer(fen), 2), "the two do not play the same game"
    return speedup(lambda _: count(ours(fen), depth), lambda _: count(peer(fen), depth))


def games_speedup(ours, peer, plies=3000):
    return speedup(
        lambda seed: random_games(ours, seed, plies),
        lambda seed: random_games(peer, seed, plies),
        pairs=15,
    )
