"""Plays games that are mostly a script."""

from tests import support


def play(script, moves="", declarations="", **opening):
    """The script's first line is line 1 of `variant.cl`."""
    return support.play(f"script {{ {script}\n}}\n{declarations}", moves, **opening)


def value(expression, moves="", declarations="", **opening):
    """What an expression is at the start of the turn that follows the moves."""
    script = f'game.on("turnStart", () => {{ game.state.value = {expression} }})'
    return play(script, moves, declarations, **opening).state["value"]


def snapshot(game):
    return support.snapshot(game), game.status


def ucis(game):
    return set(support.ucis(game))
