"""A roll in detail: every die, and a line that shows them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from chesslang.dice.tree import MAX_EXTRA_ROLLS, NO_FACES, OPERATORS, Node, Pool
from chesslang.errors import DiceError

Face = Callable[[int, int], int]  # (sides, lowest face) -> the face that came up


@dataclass(frozen=True, slots=True)
class Die:
    """One throw of one die. It counts towards the total if it is `kept`."""

    value: int
    sides: int
    kept: bool = True
    rerolled: bool = False
    exploded: bool = False
    success: bool = False
    natural: int | None = None  # the face, where a minimum or a maximum gave it another value

    def __str__(self) -> str:
        shown = self.value if self.natural is None else f"{self.natural}->{self.value}"
        return f"{shown}{'r' * self.rerolled}{'!' * self.exploded}{'*' * self.success}"


_Part = str | tuple[Die, ...]


@dataclass(frozen=True, slots=True)
class Roll:
    """The result of an expression. Its string reads `4d6dl1: [6, ~1~, 4, 3] = 13`."""

    notation: str
    total: int
    _parts: tuple[_Part, ...] = field(repr=False)  # the notation, each pool replaced by its dice

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die in the order it was thrown, dropped and rerolled ones included."""
        return tuple(die for part in self._parts if not isinstance(part, str) for die in part)

    def format(self, strike: Callable[[str], str] = "~{}~".format) -> str:
        """The roll as one line, with `strike` applied to each die that is not kept."""

        def listed(dice: tuple[Die, ...]) -> str:
            return f"[{', '.join(str(die) if die.kept else strike(str(die)) for die in dice)}]"

        working = "".join(part if isinstance(part, str) else listed(part) for part in self._parts)
        return f"{self.notation}: {_on_one_line(working)} = {self.total}"

    def __str__(self) -> str:
        return self.format()


def roll_in_detail(text: str, tree: Node, face: Face) -> Roll:
    parts: list[_Part] = []
    shown = 0

    def total_of(node: Node) -> int:
        nonlocal shown
        if isinstance(node, int):
            return node
        if isinstance(node, Pool):
            dice = _throw_pool(node, face)
            parts.extend((text[shown : node.span[0]], dice))
            shown = node.span[1]
            counts = node.successes is not None
            return sum(die.success if counts else die.value for die in dice if die.kept)
        left, right = total_of(node.left), total_of(node.right)
        if node.symbol == "/" and right == 0:
            raise DiceError("division by zero", text, node.column)
        return OPERATORS[node.symbol](left, right)

    total = total_of(tree)
    return Roll(_on_one_line(text), total, (*parts, text[shown:]))


def _throw_pool(pool: Pool, face: Face) -> tuple[Die, ...]:
    chains = [_throw_die(pool, face) for _ in range(pool.size)]
    # The sort is stable, so of two equal dice the earlier is kept.
    ranked = sorted(chains, key=_worth, reverse=pool.keep_highest)
    for chain in ranked[pool.keep :]:
        chain[:] = [replace(die, kept=False, success=False) for die in chain]
    return tuple(die for chain in chains for die in chain)


def _throw_die(pool: Pool, face: Face) -> list[Die]:
    """One die with its rerolls and extra rolls."""
    sides, lowest = len(pool.faces), pool.faces[0]
    chain = []
    for extra in range(MAX_EXTRA_ROLLS + 1):
        thrown, once = face(sides, lowest), pool.rerolls_once
        while thrown in pool.rerolls or thrown in once:
            chain.append(Die(thrown, sides, kept=False, rerolled=True))
            if thrown not in pool.rerolls:
                once = NO_FACES
            thrown = face(sides, lowest)
        value, exploded = pool.value(thrown), thrown in pool.explodes and extra < MAX_EXTRA_ROLLS
        counted = value + _worth(chain) if pool.compounds else value
        success = counted in (pool.successes or ()) and not (pool.compounds and exploded)
        natural = None if value == thrown else thrown
        chain.append(Die(value, sides, exploded=exploded, success=success, natural=natural))
        if not exploded:
            break
    return chain


def _worth(chain: list[Die]) -> int:
    return sum(die.value for die in chain if die.kept)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
