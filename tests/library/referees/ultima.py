"""Ultima."""

from tests.library.referees.position import AROUND, STRAIGHT, name, plus, without


def is_frozen(position, square):
    freezers = "IX" if position.kind(square) == "I" else "I"
    near = (plus(square, step) for step in AROUND)
    is_black = position.board[square].islower()
    return any(position.owns(s, is_black) and position.kind(s) in freezers for s in near)


def slides(position, origin):
    """Each move of a piece, as its target and its victims."""
    kind, white = position.kind(origin), position.board[origin].isupper()

    def is_prey(square, method):
        has_method = kind == method or (kind == "X" and position.kind(square) == method)
        return has_method and position.owns(square, not white)

    for step in STRAIGHT if kind == "P" else AROUND:
        leapt = []
        for target in position.ray(origin, step):
            if target == plus(origin, step) and is_prey(target, "K"):
                yield target, [target]
            if target in position.board:
                if not is_prey(target, "L") or plus(target, step) in position.board:
                    break
                leapt.append(target)
                continue
            file, rank = position.king(white)
            victims = [s for s in [(target[0], rank), (file, target[1])] if is_prey(s, "C")]
            victims += [s for s in [plus(origin, step, -1)] if is_prey(s, "W")]
            for side in STRAIGHT if step in STRAIGHT else ():
                if is_prey(plus(target, side), "P") and position.owns(plus(target, side, 2), white):
                    victims.append(plus(target, side))
            yield target, victims + leapt
            if kind == "K":
                break


def in_check(position, white):
    king = position.king(white)
    return any(
        king in victims
        for origin in position.army(not white)
        if not is_frozen(position, origin)
        for _, victims in slides(position, origin)
    )


def moves(position):
    boards = {}
    for origin in position.army(position.white):
        if not is_frozen(position, origin):
            for target, victims in slides(position, origin):
                landed = {target: position.board[origin]}
                boards[name(origin, target)] = without(position.board, origin, *victims) | landed
        elif position.kind(origin) != "K":
            boards[f"suicide:{name(origin)}"] = without(position.board, origin)
    found = {m: position._replace(board=b, white=not position.white) for m, b in boards.items()}
    return {m: after for m, after in found.items() if not in_check(after, position.white)}


def result(position):
    return position.loss()
