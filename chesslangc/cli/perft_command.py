"""`chesslangc perft`."""

import argparse
import json

from chesslang import Game
from chesslangc.cli.games import add_game_argument, compiled_or_reported


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("depth", type=int, nargs="?", default=3, help="moves to look ahead (3)")
    parser.add_argument("--fen", help="start from this position")
    parser.add_argument("--divide", action="store_true", help="count under each first move")
    parser.add_argument("--seed", type=int, default=0, help="for a game with dice (0)")
    parser.add_argument("--json", action="store_true", help="print the counts as JSON")


def run(args: argparse.Namespace) -> int:
    if not int(args.divide) <= args.depth <= 200:
        args.usage_error(f"the depth must be from {int(args.divide)} to 200")
    compiled = compiled_or_reported(args.game)
    if compiled is None:
        return 1
    game = compiled.module().Game(args.fen, seed=args.seed)
    by_move = _divide(game, args.depth) if args.divide else {}
    nodes = sum(by_move.values()) if args.divide else game.perft(args.depth)
    if args.json:
        report = {"fen": game.fen(), "depth": args.depth, "nodes": nodes}
        print(json.dumps(report | ({"moves": by_move} if args.divide else {})))
    else:
        print(*(f"{move}: {count}" for move, count in by_move.items()), nodes, sep="\n")
    return 0


def _divide(game: Game, depth: int) -> dict[str, int]:
    counts = {}
    for move in sorted(game.legal_moves, key=str):
        game.push(move)
        counts[move.uci()] = game.perft(depth - 1)
        game.pop()
    return counts
