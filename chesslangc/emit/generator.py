"""Writes `Rules.generate`: move generation for this game alone."""

from itertools import groupby

from chesslangc.analysis.generation import Plan, plan_generation
from chesslangc.analysis.model import PieceModel
from chesslangc.emit.functions import Module

_SIGNATURE = "self, moves: list[chesslang.Move], movers: int, targets: int, escapes: int"


def write_generate(module: Module) -> None:
    game, out = module.game, module.out
    plan, code = plan_generation(game, module.facts), module.expressions()
    boards = {piece.name: code.local(f"{piece.name}s") for piece in game.pieces}
    out.blank()
    with out.block(f"def generate({_SIGNATURE}) -> None"):
        out.line(f"white, black, {', '.join(boards.values())} = self.boards")
        out.line("side = self.side")
        out.line("obstacles = white | black")
        out.line("theirs = white if side else black")
        closed = [boards[piece.name] for piece in game.pieces if "immune" in piece.traits]
        if module.facts.has_blocks:
            out.line("obstacles |= self.blocked[side]")
            closed.append("self.blocked[side]")
        if closed:
            out.line(f"theirs &= ~({' | '.join(closed)})")
        for is_royal, targets in ((False, "targets"), (True, "escapes")):
            if pieces := [each for each in game.pieces if ("royal" in each.traits) == is_royal]:
                out.blank()
                _write_pieces(module, plan, pieces, boards, targets)


def _write_pieces(
    module: Module, plan: Plan, pieces: list[PieceModel], boards: dict[str, str], targets: str
) -> None:
    out, constants = module.out, module.constants
    names = [piece.name for piece in pieces]
    careful = [boards[name] for name in names if name in plan.one_by_one]
    for name in (name for name in names if name in plan.promoting_from):
        starts = constants.sided_area(plan.promoting_from[name], "promotion starts")
        careful.append(f"{boards[name]} & {starts}[side]")
    if careful:
        with out.block(f"if found := ({' | '.join(careful)}) & movers"):
            out.line(f"self.add_piece_moves(moves, found, {targets})")
            out.line("movers ^= found")

    batches = [batch for batch in plan.batches if batch.is_royal == (targets == "escapes")]
    if batches:
        out.line(f"empty = {targets} & ~obstacles")
        out.line(f"enemies = {targets} & theirs")
    if any(batch.onto == "free" for batch in batches):
        out.line("free = empty | enemies")
    for types, sharing in groupby(batches, key=lambda batch: batch.types):
        with out.block(f"if found := ({' | '.join(boards[name] for name in types)}) & movers"):
            for batch in sharing:
                add = "add_shifts" if batch.is_shifted else "add_moves"
                table = constants.pattern(batch.ways)
                out.line(f"{table}[side].{add}(moves, found, obstacles, {batch.onto})")
