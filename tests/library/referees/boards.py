"""Cylinder and Gliński's chess, written plainly and sharing nothing with the engine.

A position maps a cell's coordinates to a letter, a capital for White.
"""

from collections import Counter
from itertools import product


def _mirrors(*offsets):
    return {(x * p, y * q) for x, y in offsets for p, q in product((1, -1), repeat=2)}


class Referee:
    """The rules that the two games share. A subclass gives the board."""

    def __init__(self):
        self.men = self.start()
        self.is_white, self.rights, self.passed, self.clock = True, set(self.CASTLES), None, 0
        self.moves = self._moves()
        self.seen = Counter([self._key()])

    def _is_white(self, cell):
        return self.men[cell].isupper()

    def _reach(self, men, cell):
        """Where the piece could capture."""
        letter, found = men[cell], set()
        if letter in "Pp":
            return {self.add(cell, (x, 1 if letter == "P" else -1)) for x in (1, -1)} - {None}
        lines = {"R": self.ROOK, "B": self.BISHOP, "N": self.KNIGHT}
        for step in lines.get(letter.upper(), self.ROOK | self.BISHOP):
            at = self.add(cell, step)
            while at not in (None, cell):
                found.add(at)
                at = None if at in men or letter in "KkNn" else self.add(at, step)
        return found

    def _is_attacked(self, men, cell):
        enemies = (at for at, letter in men.items() if letter.isupper() != self.is_white)
        return any(cell in self._reach(men, at) for at in enemies)

    def _is_checked(self, men):
        king = "K" if self.is_white else "k"
        return self._is_attacked(men, next(at for at in men if men[at] == king))

    def _tries(self, cell):
        """Each target, with the cell of what is taken and the cell that a double step crosses."""
        is_pawn = self.men[cell] in "Pp"
        for to in self._reach(self.men, cell):
            if self._is_white(to) != self.is_white if to in self.men else not is_pawn:
                yield to, to, None
            elif is_pawn and self.passed and to == self.passed[0]:
                yield to, self.passed[1], None
        if is_pawn and (one := self._ahead(cell)) not in self.men:
            yield one, one, None
            if self.is_pawn_home(cell) and (two := self._ahead(one)) not in self.men:
                yield two, two, one

    def _ahead(self, cell):
        return self.add(cell, (0, self.STRIDE if self.is_white else -self.STRIDE))

    def _moves(self):
        """By UCI: the men after the move, and what could then be taken en passant."""
        found = {}
        for cell in [at for at in self.men if self._is_white(at) == self.is_white]:
            for to, taken, crossed in self._tries(cell):
                rest = {at: man for at, man in self.men.items() if at not in (cell, taken)}
                if not self._is_checked(rest | {to: self.men[cell]}):
                    promotes = self.men[cell] in "Pp" and self._ahead(to) is None
                    for letter in "qrbn" if promotes else [""]:
                        man = (letter.upper() if self.is_white else letter) or self.men[cell]
                        uci = self.name(cell) + self.name(to) + letter
                        found[uci] = rest | {to: man}, crossed and (crossed, to)
        return found | self.castlings()

    def castlings(self):
        return {}

    def push(self, uci):
        before, (self.men, self.passed) = self.men, self.moves[uci]
        changed = {at for at in {*before, *self.men} if before.get(at) != self.men.get(at)}
        is_progress = len(self.men) < len(before) or any(
            before.get(at, "K") in "Pp" for at in changed
        )
        self.clock = 0 if is_progress else self.clock + 1
        self.rights = {right for right in self.rights if not changed & {*right}}
        self.is_white = not self.is_white
        self.moves = self._moves()
        self.seen[self._key()] += 1

    def _key(self):
        takes_in_passing = self.passed and any(
            self.passed[1] not in men for men, _ in self.moves.values()
        )
        passed = self.passed if takes_in_passing else None
        return frozenset(self.men.items()), self.is_white, frozenset(self.rights), passed

    def is_check(self):
        return self._is_checked(self.men)

    def result(self):
        if not self.moves and (self.is_check() or self.STALEMATE_LOSES):
            return "0-1" if self.is_white else "1-0"
        is_drawn = not self.moves or self.clock >= 100 or self.seen[self._key()] >= 3
        return "1/2-1/2" if is_drawn else "*"


class Cylinder(Referee):
    ROOK, BISHOP, KNIGHT = _mirrors((1, 0), (0, 1)), _mirrors((1, 1)), _mirrors((1, 2), (2, 1))
    STRIDE, STALEMATE_LOSES = 1, False
    CASTLES = tuple(((4, y), (x, y)) for x in (0, 7) for y in (0, 7))

    def start(self):
        rows = {0: "RNBQKBNR", 1: "P" * 8, 6: "p" * 8, 7: "rnbqkbnr"}
        return {(x, y): letter for y, row in rows.items() for x, letter in enumerate(row)}

    def add(self, cell, step):
        return ((cell[0] + step[0]) % 8, y) if 0 <= (y := cell[1] + step[1]) < 8 else None

    def name(self, cell):
        return f"{'abcdefgh'[cell[0]]}{cell[1] + 1}"

    def is_pawn_home(self, cell):
        return cell[1] == (1 if self.is_white else 6)

    def castlings(self):
        found = {}
        for king, rook in self.rights:
            way, y = (1 if rook[0] > 4 else -1), king[1]
            crossed, to = (4 + way, y), (4 + 2 * way, y)
            is_open = all((x, y) not in self.men for x in range(4 + way, rook[0], way))
            if is_open and self._is_white(king) == self.is_white:
                rest = {at: man for at, man in self.men.items() if at != king}
                men = {at: man for at, man in rest.items() if at != rook}
                men |= {to: self.men[king], crossed: self.men[rook]}
                is_barred = any(self._is_attacked(rest, at) for at in (king, crossed))
                if not is_barred and not self._is_checked(men):
                    found[self.name(king) + self.name(to)] = men, None
        return found


class Glinski(Referee):
    """x runs from -5 to 5, and y counts half cells up from f1."""

    ROOK, BISHOP = _mirrors((0, 2), (1, 1)), _mirrors((2, 0), (1, 3))
    KNIGHT = _mirrors((1, 5), (2, 4), (3, 1))
    STRIDE, STALEMATE_LOSES, CASTLES = 2, True, ()

    def start(self):
        white = {(1, 1): "K", (-1, 1): "Q", (0, 0): "B", (0, 2): "B", (0, 4): "B"}
        white |= {(2, 2): "N", (-2, 2): "N", (3, 3): "R", (-3, 3): "R"}
        white |= {(x, 8 - abs(x)): "P" for x in range(-4, 5)}
        return white | {(x, 20 - y): letter.lower() for (x, y), letter in white.items()}

    def add(self, cell, step):
        x, y = cell[0] + step[0], cell[1] + step[1]
        return (x, y) if abs(x) <= 5 and abs(x) <= y <= 20 - abs(x) else None

    def name(self, cell):
        return f"{'abcdefghikl'[cell[0] + 5]}{(cell[1] - abs(cell[0])) // 2 + 1}"

    def is_pawn_home(self, cell):
        x, y = cell
        return abs(x) < 5 and (y if self.is_white else 20 - y) == 8 - abs(x)
