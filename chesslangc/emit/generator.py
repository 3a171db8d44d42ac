"""Writes `Rules.generate`: move generation for this game alone."""

from itertools import groupby

from chesslangc.analysis.generation import plan_generation
from chesslangc.emit.functions import Module


def write_generate(module: Module) -> None:
    game, out, constants = module.game, module.out, module.constants
    plan, code = plan_generation(game, module.facts), module.expressions()
    boards = {piece.name: code.local(piece.name) for piece in game.pieces}
    out.blank()
    with out.block(
        "def generate(self, moves: list[chesslang.Move], movers: int, targets: int) -> None"
    ):
        out.line(f"white, black, {', '.join(boards.values())} = self.boards")
        out.line("side, obstacles = self.side, white | black")
        if module.facts.has_blocks:
            out.line("obstacles |= self.blocked[side]")
            out.line("targets &= ~self.blocked[side]")
        if immune := [boards[piece.name] for piece in game.pieces if "immune" in piece.traits]:
            out.line(f"targets &= ~({' | '.join(immune)})")
        out.line("empty = targets & ~obstacles")
        out.line("enemies = targets & (white if side else black)")
        if any(batch.onto == "free" for batch in plan.batches):
            out.line("free = empty | enemies")

        careful = [boards[name] for name in plan.one_by_one]
        for name, area in plan.promoting_from.items():
            careful.append(
                f"{boards[name]} & {constants.sided_area(area, 'promotion starts')}[side]"
            )
        if careful:
            with out.block(f"if found := ({' | '.join(careful)}) & movers"):
                out.line("self.add_piece_moves(moves, found, targets)")
                out.line("movers ^= found")
        for types, batches in groupby(plan.batches, key=lambda batch: batch.types):
            with out.block(f"if found := ({' | '.join(boards[name] for name in types)}) & movers"):
                for batch in batches:
                    add = "add_shifts" if batch.is_shifted else "add_moves"
                    out.line(
                        f"{constants.pattern(batch.ways)}[side].{add}(moves, found, obstacles, {batch.onto})"
                    )
