"""Chess, in small methods that a condition can replace."""

from typing import NamedTuple

from tests.library.referees.position import AROUND, DIAGONAL, STRAIGHT, name, plus, without

JUMPS = [(f, r) for f in (-2, -1, 1, 2) for r in (-2, -1, 1, 2) if abs(f) != abs(r)]
STEPS = {"K": AROUND, "Q": AROUND, "R": STRAIGHT, "B": DIAGONAL, "N": JUMPS}


class Step(NamedTuple):
    origin: tuple
    target: tuple
    victim: tuple | None = None
    promotion: str = ""
    rook: tuple | None = None  # In castling.

    def __str__(self):
        return name(self.origin, self.target) + self.promotion.lower()


def forward(white):
    return 0, 1 if white else -1


def lettered(kind, white):
    return kind if white else kind.lower()


def halfway(a, b):
    return (a[0] + b[0]) // 2, (a[1] + b[1]) // 2


class Chess:
    def seen_by(self, position, square):
        """The position as it looks to the piece on a square."""
        return position

    def attacks(self, position, origin):
        """The squares that a piece attacks in the ordinary way."""
        kind, white = position.kind(origin), position.board[origin].isupper()
        board = self.seen_by(position, origin).board
        for step in STEPS.get(kind) or [plus(forward(white), (side, 0)) for side in (-1, 1)]:
            for square in position.ray(origin, step):
                yield square
                if square in board or kind in "KNP":
                    break

    def steps(self, position, origin):
        """What a piece could do if there were no check, no castling and no condition."""
        white, is_pawn = position.board[origin].isupper(), position.kind(origin) == "P"
        seen, found = self.seen_by(position, origin), []
        for target in self.attacks(position, origin):
            passed = (target[0], origin[1])
            if seen.owns(target, not white):
                found.append(Step(origin, target, target))
            elif not is_pawn:
                found += [Step(origin, target)] * (target not in position.board)
            elif target == position.crossed and seen.owns(passed, not white):
                found += [Step(origin, target, passed)] * (target not in position.board)
        if not is_pawn:
            return found
        one, two = (plus(origin, forward(white), n) for n in (1, 2))
        found += [Step(origin, one)] * (one not in position.board)
        if origin[1] == (1 if white else 6) and one not in seen.board:
            found += [Step(origin, two)] * (two not in position.board)
        return [s._replace(promotion=kind) for s in found for kind in self.promotions(s)]

    def promotions(self, step):
        return "QRBN" if step.target[1] in (0, 7) else [""]

    def allows(self, position, step):
        return True

    def existing(self, position, white):
        steps = (step for origin in position.army(white) for step in self.steps(position, origin))
        return (step for step in steps if self.allows(position, step))

    def in_check(self, position, white):
        king = position.king(white)
        return any(
            step.victim == king and self.allows(position, step)
            for origin in position.army(not white)
            if king in self.attacks(position, origin)
            for step in self.steps(position, origin)
        )

    def moved(self, position, step):
        """The position after a step, with the same side still to move."""
        origin, target, letter = step.origin, step.target, position.board[step.origin]
        board = without(position.board, origin, step.victim, step.rook)
        board[target] = lettered(step.promotion or letter.upper(), letter.isupper())
        if step.rook:
            board[halfway(origin, target)] = position.board[step.rook]
        is_double = letter in "Pp" and abs(origin[1] - target[1]) == 2
        return position._replace(
            board=board,
            unmoved=position.unmoved - {origin, step.victim, step.rook},
            crossed=halfway(origin, target) if is_double else None,
        )

    def castlings(self, position):
        white, king = position.white, position.king(position.white)
        for file, way in ((0, -1), (7, 1)):
            rook, passed, target = (file, king[1]), plus(king, (way, 0)), plus(king, (way, 0), 2)
            if not {king, rook} <= position.unmoved or king != (4, 0 if white else 7):
                continue
            between = {(f, king[1]) for f in range(4 + way, file, way)}
            if between & {*self.seen_by(position, king).board} or {passed, target} & {
                *position.board
            }:
                continue
            crossing = without(position.board, king) | {passed: position.board[king]}
            if not any(
                self.in_check(p, white) for p in (position, position._replace(board=crossing))
            ):
                yield Step(king, target, rook=rook)

    def is_safe(self, position, step, after):
        return not self.in_check(after, position.white)

    def moves(self, position):
        steps = [*self.existing(position, position.white), *self.castlings(position)]
        return {
            str(step): after._replace(white=not position.white)
            for step in steps
            if self.is_safe(position, step, after := self.moved(position, step))
        }

    def result(self, position):
        return position.loss() if self.in_check(position, position.white) else "1/2-1/2"
