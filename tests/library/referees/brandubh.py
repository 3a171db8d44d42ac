"""Brandubh."""

from itertools import takewhile

from tests.library.referees.position import STRAIGHT, name, plus, without

THRONE, CORNERS = (3, 3), {(0, 0), (0, 6), (6, 0), (6, 6)}
BESIDE_THRONE = {plus(THRONE, step) for step in STRAIGHT}


def moves(position):
    if result(position) != "1/2-1/2":
        return {}
    return {
        name(origin, target): played(position, origin, target)
        for origin in position.army(position.white)
        for step in STRAIGHT
        for target in takewhile(lambda s: s not in position.board, position.ray(origin, step))
        if target != THRONE and (target not in CORNERS or position.kind(origin) == "K")
    }


def played(position, origin, target):
    board = without(position.board, origin) | {target: position.board[origin]}
    landed = position._replace(board=board)
    victims = [plus(target, step) for step in STRAIGHT if falls(landed, plus(target, step), step)]
    return position._replace(board=without(board, *victims), white=not position.white)


def falls(position, square, step):
    white, behind = position.white, plus(square, step)
    if not position.owns(square, not white):
        return False
    if position.kind(square) == "K" and square in BESIDE_THRONE | {THRONE}:
        sides = {plus(square, each) for each in STRAIGHT} - {THRONE}
        return all(position.owns(each, white) for each in sides)
    is_empty_throne = behind == THRONE and THRONE not in position.board
    return position.owns(behind, white) or behind in CORNERS or is_empty_throne


def result(position):
    king = position.king(False)
    if king is None:
        return "1-0"
    return "0-1" if king in CORNERS or not position.army(True) else "1/2-1/2"
