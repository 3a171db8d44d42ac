"""English draughts."""

from tests.library.referees.position import DIAGONAL, name, plus, without


def paths(position, origin):
    """Each step and jump of a piece, as its target and the square that it jumps."""
    for step in DIAGONAL:
        if position.kind(origin) == "K" or (step[1] > 0) == position.white:
            free = [s for s in position.ray(origin, step) if s not in position.board]
            near, far = plus(origin, step), plus(origin, step, 2)
            if near in free:
                yield near, None
            elif far in free and position.owns(near, not position.white):
                yield far, near


def moves(position):
    origins = [position.last] if position.last else position.army(position.white)
    found = [(origin, *path) for origin in origins for path in paths(position, origin)]
    jumps = [each for each in found if each[2]]
    return dict(played(position, *each) for each in jumps or found)


def played(position, origin, target, victim):
    letter = position.board[origin]
    is_crowned = (letter, target[1]) in (("M", 7), ("m", 0))
    board = without(position.board, origin, victim)
    board[target] = {"M": "K", "m": "k"}[letter] if is_crowned else letter
    after = position._replace(board=board, last=target)
    if is_crowned or not (victim and any(jumped for _, jumped in paths(after, target))):
        after = after._replace(white=not position.white, last=None)
    return name(origin, target) + "k" * is_crowned, after


def result(position):
    return position.loss()
