"""Chess under another condition."""

from tests.library.referees.orthodox import Chess, Step, halfway, lettered
from tests.library.referees.position import at, without

# After a capture on a dark square, and on a light one.
HOMES = {
    **{"K": "e1 e1", "Q": "d1 d1", "R": "a1 h1", "N": "g1 b1", "B": "c1 f1"},
    **{"k": "e8 e8", "q": "d8 d8", "r": "h8 a8", "n": "b8 g8", "b": "f8 c8"},
}


def home(letter, square):
    if letter in "Pp":
        return square[0], 1 if letter == "P" else 6
    return at(HOMES[letter].split()[sum(square) % 2])


def reborn(position, letter, square):
    return position._replace(
        board=position.board | {square: letter}, unmoved=position.unmoved | {square}
    )


class Circe(Chess):
    def moved(self, position, step):
        after, letter = super().moved(position, step), position.board.get(step.victim)
        if letter and home(letter, step.victim) not in after.board:
            return reborn(after, letter, home(letter, step.victim))
        return after


class Anticirce(Chess):
    def allows(self, position, step):
        letter = position.board[step.origin]
        square = home(lettered(step.promotion or letter.upper(), letter.isupper()), step.target)
        return not step.victim or square not in without(position.board, step.origin, step.target)

    def moved(self, position, step):
        after = super().moved(position, step)
        if not step.victim:
            return after
        letter = after.board.pop(step.target)
        return reborn(after, letter, home(letter, step.target))


class Andernach(Chess):
    def moved(self, position, step):
        after = super().moved(position, step)
        if not step.victim or after.kind(step.target) == "K":
            return after
        letter = after.board[step.target].swapcase()
        after.board[step.target] = letter
        corners = {"R": ("a1", "h1"), "r": ("a8", "h8")}.get(letter, ())
        return reborn(after, letter, step.target) if step.target in map(at, corners) else after


class Madrasi(Chess):
    def allows(self, position, step):
        rival = position.board[step.origin].swapcase()
        return rival in "Kk" or not any(
            attack.victim == step.origin
            for square, letter in position.board.items()
            if letter == rival
            for attack in self.steps(position, square)
        )


class Patrol(Chess):
    def allows(self, position, step):
        guards = position.army(position.board[step.origin].isupper())
        return not step.victim or any(step.origin in self.attacks(position, s) for s in guards)


class Rifle(Chess):
    def promotions(self, step):
        return [""] if step.victim else super().promotions(step)

    def moved(self, position, step):
        if not step.victim:
            return super().moved(position, step)
        board, unmoved = without(position.board, step.victim), position.unmoved - {step.victim}
        return position._replace(board=board, unmoved=unmoved, crossed=None)


class Alice(Chess):
    def seen_by(self, position, square):
        others = position.board.keys() - position.away if square in position.away else position.away
        return position._replace(board=without(position.board, *others))

    def placed(self, position, step, is_away):
        landed = {step.target, halfway(step.origin, step.target)} if step.rook else {step.target}
        away = position.away - {step.origin, step.victim}
        return super().moved(position, step)._replace(away=away | landed if is_away else away)

    def moved(self, position, step):
        return self.placed(position, step, step.origin not in position.away)

    def is_safe(self, position, step: Step, after):
        if position.kind(step.origin) == "K":
            before_the_passage = self.placed(position, step, step.origin in position.away)
            if self.in_check(before_the_passage, position.white):
                return False
        return super().is_safe(position, step, after)


class Monster(Chess):
    def in_check(self, position, white):
        if super().in_check(position, white):
            return True
        firsts = () if white else self.existing(position, True)
        return any(Chess.in_check(self, self.moved(position, step), False) for step in firsts)

    def moves(self, position):
        if position.last or not position.white:
            return super().moves(position._replace(last=None))
        firsts = {
            str(step): self.moved(position, step)._replace(last=step.target)
            for step in self.existing(position, True)
        }
        return {spelling: after for spelling, after in firsts.items() if self.moves(after)}
