"""The movement charts of a compiled game."""

from chesslang import Side
from chesslang.chart import Chart, chart_of
from chesslangc.analysis.deductions.at_best import with_conditions_met
from chesslangc.compiler import Compiled
from chesslangc.emit import emit, module_text
from chesslangc.pickling import module_in_memory


def charts(compiled: Compiled, types: list[str], side: Side, square: int | None) -> list[Chart]:
    game_class = at_best = compiled.module().Game
    tracks = (t for piece in compiled.model.pieces if piece.name in types for t in piece.tracks)
    if compiled.model.rules.restrict or any(track.guard or track.test for track in tracks):
        code = module_text(emit(with_conditions_met(compiled.model)))
        at_best = module_in_memory(code, "<chart>").Game
    return [chart_of(name, game_class, at_best, side, square) for name in types]
