"""Writes `Rules.generate`: move generation for this game alone."""

from chesslang.geometry import shift_of, squares_of
from chesslang.routes import Stencil
from chesslangc.analysis.generation import Batch, Plan, plan_generation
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
        out.line("vacant = BOARD.everywhere ^ obstacles")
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

    batches = [batch for batch in plan.batches if batch.piece in names]
    sources = {"empty": "vacant", "enemies": "theirs", "free": "(vacant | theirs)"}
    for onto, source in sources.items():
        if any(batch.onto == onto for batch in batches):
            out.line(f"{onto} = {targets} & {source}")
    for name in names:
        own = [batch for batch in batches if batch.piece == name]
        if own:
            with out.block(f"if found := {boards[name]} & movers"):
                _write_shifts(module, [batch for batch in own if batch.is_shifted])
                for batch in (batch for batch in own if not batch.is_shifted):
                    _write_lookup(module, batch)


def _write_lookup(module: Module, batch: Batch) -> None:
    table = f"{module.constants.pattern(batch.ways)}[side]"
    if all(reach.only_leaps for reach in batch.reaches):
        module.out.line(f"{table}.add_leaps(moves, found, {batch.onto})")
    else:
        module.out.line(f"{table}.add_moves(moves, found, obstacles, {batch.onto})")


def _write_shifts(module: Module, batches: list[Batch]) -> None:
    if not batches:
        return
    for side, header in enumerate(("if side == 0", "else")):
        with module.out.block(header):
            for batch in batches:
                for stencil in batch.reaches[side].stencils:
                    _write_shift(module, stencil, batch.onto)


def _write_shift(module: Module, stencil: Stencil, onto: str) -> None:
    board, constants = module.game.board, module.constants
    # What leaves by the top or bottom edge is lost anyway; what leaves by a side would wrap round.
    runs_off = board.everywhere ^ shift_of(board.everywhere, -stencil.shift) & board.everywhere
    is_whole = stencil.origins | runs_off == board.everywhere
    pieces = "found" if is_whole else f"(found & {constants.starts(stencil.origins)})"
    tests = [_shift_code(pieces, stencil.shift), onto]
    for square in squares_of(stencil.empty):
        tests.append(_shift_code("vacant", stencil.shift + stencil.anchor - square))
    module.out.line(f"moves += {constants.shifted(stencil.shift)}[{' & '.join(tests)}]")


def _shift_code(bitboard: str, shift: int) -> str:
    return f"{bitboard} << {shift}" if shift >= 0 else f"{bitboard} >> {-shift}"
