"""In Fairy-Stockfish a piece can hop over a wall or a hole. ChessLang's `hop` needs a piece."""

from itertools import product

from chesslangc.fairy.design import Design
from chesslangc.fairy.phrases import TRUE, all_of, when
from chesslangc.syntax.betza import Motion


def walls_are_screens(design: Design) -> bool:
    """A hole matters only if it has a square on each side."""
    squares = design.options.board - design.start.holes
    return design.has_walls or any(
        (x or y) and {(file + x, rank + y), (file - x, rank - y)} <= squares
        for file, rank in design.start.holes
        for x, y in product((-1, 0, 1), repeat=2)
    )


def hop_over_anything(design: Design, hop: Motion) -> tuple[str, str]:
    """A pattern that jumps to every square of the line, and the condition that makes it this hop."""
    direction, *limit = hop.arguments
    name = f"far_{direction}".replace("-", "_")
    jumps = (Motion("step", (direction, far)) for far in range(2, max(design.options.size)))
    design.definitions[f"pattern {name}"] = [" | ".join(map(str, jumps))]

    def all_but_one(condition: str) -> str:
        is_open = all_of("empty", when(design.has_walls, "not square has wall"), condition)
        return f"count(squares in between(start, end) where {is_open}) == distance(start, end) - 2"

    tests = [design.define("has_one_screen", "start, end", all_but_one(TRUE))]
    if limit:
        is_last = all_but_one("distance(square, end) > 1")
        tests.append(design.define("lands_behind", "start, end", is_last))
    return name, all_of(*(test("origin, target") for test in tests))
