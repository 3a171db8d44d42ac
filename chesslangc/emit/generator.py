"""Writes `generate`: move generation for this game alone."""

from itertools import groupby

from chesslang.board.geometry import shift_of
from chesslangc.analysis.deductions.generation import (
    Batch,
    Plan,
    Shift,
    Ways,
    plan_generation,
    promotes_by_square,
    shifts_of,
)
from chesslangc.analysis.model.game import PieceModel
from chesslangc.analysis.model.terms import MOVERS, Term, walk
from chesslangc.emit.expressions import PLAYER_IN_GENERATE
from chesslangc.emit.functions import Module

_SIGNATURE = (
    "game: kit.RuleApi, moves: list[chesslang.Move], movers: int, targets: int, escapes: int"
)


def write_generate(module: Module) -> str:
    game, out, name = module.game, module.out, module.claim("generate")
    plan, code = plan_generation(game, module.facts), module.expressions()
    boards = {piece.name: code.local(f"{piece.name}s") for piece in game.pieces}
    out.blank()
    with out.block(f"def {name}({_SIGNATURE}) -> None"):
        out.line(f"white, black, {', '.join(boards.values())} = game.boards")
        out.line("side = game.side")
        out.line("ours, theirs = (black, white) if side else (white, black)")
        closed = [boards[piece.name] for piece in game.pieces if "immune" in piece.traits]
        blocked = ["game.blocked[side]"] * module.facts.has_blocks
        out.line(f"obstacles = {' | '.join(['white', 'black', *blocked])}")
        out.line(f"enterable = BOARD.everywhere ^ ({' | '.join(['ours', *closed, *blocked])})")
        _write_guards(module, plan, boards)
        for is_royal, targets in ((False, "targets"), (True, "escapes")):
            if pieces := [each for each in game.pieces if ("royal" in each.traits) == is_royal]:
                out.blank()
                _write_pieces(module, plan, pieces, boards, targets)
    return name


def _write_guards(module: Module, plan: Plan, boards: dict[str, str]) -> None:
    sharers: dict[Term, list[str]] = {}
    for piece in module.game.pieces:
        if piece.unhindered and piece.name not in plan.one_by_one:
            sharers.setdefault(piece.unhindered, []).append(boards[piece.name])
    for unhindered, kinds in sharers.items():
        code = module.expressions(player=PLAYER_IN_GENERATE)
        code.name(MOVERS, "found")
        place = next((term.span for term in walk(unhindered) if term.span), None)
        with module.out.block(f"if found := ({' | '.join(kinds)}) & movers"):
            module.out.line(f"movers ^= found ^ {code.value(unhindered)}", place)


def _write_pieces(
    module: Module, plan: Plan, pieces: list[PieceModel], boards: dict[str, str], targets: str
) -> None:
    out, names = module.out, [piece.name for piece in pieces]
    if careful := [boards[name] for name in names if name in plan.one_by_one]:
        with out.block(f"if found := ({' | '.join(careful)}) & movers"):
            out.line(f"game.add_piece_moves(moves, found, {targets})")

    used = {batch.onto for batch in plan.batches if batch.piece in names}
    if used:
        out.line(f"free = {targets} & enterable")
    if used - {"free"}:
        out.line("enemies = free & theirs")
    if "empty" in used:
        out.line("empty = free ^ enemies")
    sharers: dict[tuple[Ways, str], list[Batch]] = {}  # of a table and its targets
    for piece in pieces:
        batches = [batch for batch in plan.batches if batch.piece == piece.name]
        if batches and (piece.promotions or any(batch.is_shifted for batch in batches)):
            with out.block(f"if found := {boards[piece.name]} & movers"):
                _write_batches(module, plan, piece, batches, targets)
        else:
            for batch in batches:
                sharers.setdefault((batch.ways, batch.onto), []).append(batch)
    for users, shared in groupby(sharers.values(), lambda each: [boards[b.piece] for b in each]):
        with out.block(f"if found := ({' | '.join(users)}) & movers"):
            for batch, *_ in shared:
                _write_lookup(module, batch, "found", with_promotions=False)


def _write_batches(
    module: Module, plan: Plan, piece: PieceModel, batches: list[Batch], targets: str
) -> None:
    out, shifted = module.out, [batch for batch in batches if batch.is_shifted]
    is_tabled = promotes_by_square(piece, module.game.board)
    if piece.promotions and (shifted or not is_tabled):
        starts = module.constants.sided_area(plan.promoting_from[piece.name], "promotion starts")
        with out.block(f"if promoting := found & {starts}[side]"):
            out.line("found ^= promoting")
            if is_tabled:
                for batch in batches:
                    _write_lookup(module, batch, "promoting", with_promotions=True)
            else:
                out.line(f"game.add_piece_moves(moves, promoting, {targets})")
    _write_shifts(module, shifted)
    for batch in (batch for batch in batches if not batch.is_shifted):
        _write_lookup(module, batch, "found", with_promotions=is_tabled and not shifted)


def _write_lookup(module: Module, batch: Batch, pieces: str, *, with_promotions: bool) -> None:
    table = module.constants.pattern(batch.ways)
    if with_promotions:
        table = f"{module.constants.classes[batch.piece]}.promoting[{table}]"
    if all(reach.only_leaps for reach in batch.reaches):
        module.out.line(f"{table}[side].add_leaps(moves, {pieces}, {batch.onto})")
    else:
        module.out.line(f"{table}[side].add_moves(moves, {pieces}, obstacles, {batch.onto})")


def _write_shifts(module: Module, batches: list[Batch]) -> None:
    if not batches:
        return
    for side, header in enumerate(("if side == 0", "else")):
        with module.out.block(header):
            for batch in batches:
                for step in shifts_of(batch.reaches[side], module.game.board):
                    _write_shift(module, step, batch.onto)


def _write_shift(module: Module, step: Shift, onto: str) -> None:
    """The test that is likeliest to leave nothing comes first."""
    board, constants, shift = module.game.board, module.constants, step.by
    table = constants.shifted(shift)
    clear = [f"~({_shift_code('obstacles', before)})" for before in step.clear]
    # What leaves by the top or bottom edge is lost anyway; what leaves by a side would wrap round.
    runs_off = board.everywhere ^ shift_of(board.everywhere, -shift) & board.everywhere
    if step.origins | runs_off == board.everywhere:
        module.out.line(
            f"moves += {table}[{' & '.join([_shift_code('found', shift), onto, *clear])}]"
        )
        return
    if step.origins.bit_count() < board.size // 2:
        test = f"starting := found & {constants.area_named('from', step.origins)}"
        reached = [_shift_code("starting", shift), onto]
    else:
        test = f"reached := {_shift_code('found', shift)} & {onto}"
        reached = ["reached", constants.area_named("onto", shift_of(step.origins, shift))]
    with module.out.block(f"if {test}"):
        module.out.line(f"moves += {table}[{' & '.join(reached + clear)}]")


def _shift_code(bitboard: str, shift: int) -> str:
    return f"{bitboard} << {shift}" if shift >= 0 else f"{bitboard} >> {-shift}"
