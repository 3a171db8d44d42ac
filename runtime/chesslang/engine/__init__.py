"""The engine: a stack of layers, each a class that adds one job to the one below.

position, queries, actions, castling, steps, legality, threats, checking, fast_path, repetition,
endings, turns, history, plausibility, start, restart. A generated module's `Rules` is the top
layer, and sets their class variables.
"""

from chesslang.engine.restart import Restart as Engine

__all__ = ["Engine"]
