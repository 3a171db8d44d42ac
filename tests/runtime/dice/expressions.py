"""Seeded random expressions, as text and as a description that owes nothing to the parser."""

from dataclasses import dataclass


@dataclass
class Dice:
    size: int
    faces: range
    text: str
    rerolls: frozenset = frozenset()
    once: frozenset = frozenset()
    compounds: bool = False
    least: int = -1
    most: int = 1000
    explodes: frozenset = frozenset()
    keep: int | None = None
    highest: bool = True
    successes: frozenset | None = None

    def value(self, face):
        return sorted([self.least, face, self.most])[1]


def condition(rng, faces, bounds, values=None):
    bound, number = rng.choice(bounds), rng.choice([face for face in faces if face >= 0])
    above, below = bound.startswith(">"), bound.startswith("<")
    matching = [
        f
        for f in values or faces
        if f == number or (above and f > number) or (below and f < number)
    ]
    return f"{bound}{number}", frozenset(matching)


def some_faces(rng, faces):
    while True:
        text, matching = condition(rng, faces, ["", "<", ">", "<=", ">="])
        if len(matching) < len(faces):
            return text, matching


def random_dice(rng, most_dice, most_sides, endless=True):
    """Without `endless` there is no `r` or `!`, so that the throws can be listed."""
    size, sides = rng.randint(1, most_dice), rng.randint(2, most_sides)
    if rng.random() < 0.15:
        dice = Dice(size, range(-1, 2), f"{size}dF")
    else:
        dice = Dice(size, range(1, sides + 1), f"{size}d{sides}")
    while rng.random() < 0.4:
        text, faces = some_faces(rng, dice.faces)
        if not endless or rng.random() < 0.5:
            dice.text, dice.once = f"{dice.text}ro{text}", dice.once | faces
        elif len(dice.rerolls | faces) < len(dice.faces):
            dice.text, dice.rerolls = f"{dice.text}r{text}", dice.rerolls | faces
    if rng.random() < 0.2:
        dice.least = rng.randint(0, sides)
        dice.text += f"mi{dice.least}"
    if rng.random() < 0.2:
        dice.most = rng.randint(max(dice.least, 0), sides)
        dice.text += f"max{dice.most}"
    if rng.random() < 0.5:
        word, number = rng.choice(["kh", "k", "kl", "dl", "d", "dh"]), rng.randint(0, size)
        dice.keep = number if word[0] == "k" else size - number
        dice.highest = word in ("kh", "k", "dl", "d")
        dice.text += f"{word}{number}"
    if rng.random() < 0.3:
        text, dice.successes = condition(
            rng, range(sides + 3), ["<", ">", "<=", ">="], range(-200, 999)
        )
        dice.text += text
    if endless and rng.random() < 0.4:
        dice.compounds = None not in (dice.keep, dice.successes) or rng.random() < 0.4
        top = "", frozenset(dice.faces[-1:])
        text, dice.explodes = rng.choice([top, some_faces(rng, dice.faces)])
        dice.text += f"!!{text}" if dice.compounds else f"!{text}"
    return dice


def random_expression(rng, most_dice=4, most_sides=6, levels=2, endless=True):
    """Returns the text, and a number, a `Dice` or (symbol, left, right)."""
    if levels == 0 or rng.random() < 0.3:
        if rng.random() < 0.25:
            number = rng.randint(-4, 9)
            return str(number), number
        dice = random_dice(rng, most_dice, most_sides, endless)
        return dice.text, dice
    symbol = rng.choice("++--*/")
    left_text, left = random_expression(rng, most_dice, most_sides, levels - 1, endless)
    if symbol == "/":
        right_text, right = rng.choice([("2", 2), ("-3", -3), ("d3", Dice(1, range(1, 4), "d3"))])
    else:
        right_text, right = random_expression(rng, most_dice, most_sides, levels - 1, endless)
    return f"({left_text} {symbol} {right_text})", (symbol, left, right)
