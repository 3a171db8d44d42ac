"""Writes the patterns of a piece's class, and the methods that narrow them in play."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import takewhile

from chesslangc.analysis.checking.tracks import needs_route
from chesslangc.analysis.deductions.generation import tables
from chesslangc.analysis.model.game import PieceModel, Track
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    IN_REACH,
    IN_THE_WAY,
    VICTIM,
    Term,
    conjuncts,
    joined,
    negation,
    walk,
)
from chesslangc.emit.expressions import Expressions
from chesslangc.emit.functions import Module, call, tuple_of
from chesslangc.source import Span


def own_expressions(module: Module, target: str) -> Expressions:
    code = module.expressions(piece="self", origin="self.pos", player="self.owner", target=target)
    code.name(IN_THE_WAY, "game.occupied")
    return code


def write_patterns(module: Module, piece: PieceModel) -> None:
    moves, captures, takings = (
        _fixed_patterns(module, tracks)
        + [module.constants.pattern((track.way,)) for track in tracks if not track.is_fixed]
        for tracks in (piece.moves, piece.captures, [each.track for each in piece.takings])
    )
    declared = {"move_patterns": moves, "capture_patterns": captures}
    if moves == captures:
        declared = {" = ".join(declared): moves}
    for name, patterns in (declared | {"taking_patterns": takings}).items():
        if patterns:
            module.out.line(f"{name} = {tuple_of(dict.fromkeys(patterns))}")


def write_reach_methods(module: Module, piece: PieceModel) -> None:
    if not all(track.is_fixed for track in piece.moves):
        _write_reach(module, piece, "moves", piece.moves)
    if not all(track.is_fixed for track in piece.captures):
        if piece.captures == piece.moves:
            module.out.blank()
            module.out.line("attacks = moves")
        else:
            _write_reach(module, piece, "attacks", piece.captures)
    if piece.friendly_captures:
        _write_reach(module, piece, "friendly_captures", piece.friendly_captures)
    if piece.clashes:
        _write_reach(module, piece, "landings", piece.clashes)
    if piece.shots:
        _write_reach(module, piece, "shots", piece.shots)
    if piece.takings:
        _write_takings(module, piece)
    if piece.passes:
        with _method(module, "passes", "int") as code:
            module.out.line(f"return {code.value(piece.passes)}", _place(piece, piece.passes))


def _fixed_patterns(module: Module, tracks: list[Track]) -> list[str]:
    return [module.constants.pattern(ways) for ways in tables(tracks, module.game.board)]


def _place(piece: PieceModel, *terms: Term | None) -> Span:
    return next((term.span for term in walk(*terms) if term.span), piece.span)


@contextmanager
def _method(module: Module, name: str, returns: str, more: str = "") -> Iterator[Expressions]:
    module.out.blank()
    with module.out.block(f"def {name}(self, game: kit.RuleApi{more}) -> {returns}"):
        yield own_expressions(module, "route.target")


def _write_reach(module: Module, piece: PieceModel, name: str, tracks: list[Track]) -> None:
    out, wanted = module.out, ["wanted"] * (name in ("moves", "attacks"))
    with _method(module, name, "int", more=", wanted: int = -1" * len(wanted)) as code:
        guards = [conjuncts(track.guard) for track in tracks]
        shared = [
            same[0] for same in takewhile(lambda e: len({*e}) == 1, zip(*guards, strict=False))
        ]
        if shared:
            guard = joined(Op.AND, shared)
            test = code.test(guard.args[0] if guard.op is Op.NOT else negation(guard))
            with out.block(f"if ({test})", _place(piece, *shared)):
                out.line("return 0")
        tracks = [
            replace(track, guard=joined(Op.AND, rest) if (rest := parts[len(shared) :]) else None)
            for track, parts in zip(tracks, guards, strict=True)
        ]
        fixed = _fixed_patterns(module, tracks)
        reached = f"self.reach(game, {', '.join(fixed)})" if fixed else "0"
        if all(track.is_fixed for track in tracks) and name != "shots":
            out.line(f"return {reached}")
            return
        out.line(f"reached = {reached}")
        for track in (track for track in tracks if not track.is_fixed):
            if track.targets:
                _write_by_target(module, piece, track, wanted)
                continue
            tests = [f"route.bit & {each}" for each in wanted]
            with _along(
                module, code, piece, track, tests if track.test else None, wanted
            ) as reached:
                out.line(
                    f"reached |= {reached}", _place(piece, track.passing) if track.passing else None
                )
        if name == "shots" and piece.clashes:
            out.line("return game.unmixed(self, reached, self.landings(game))", piece.span)
        else:
            out.line("return reached")


def _write_by_target(module: Module, piece: PieceModel, track: Track, wanted: list[str]) -> None:
    code, place = own_expressions(module, "target"), _place(piece, track.guard, track.targets)
    if track.test:
        with _each_target(module, code, piece, track, wanted):
            module.out.line("reached |= 1 << target")
        return
    with _along(module, code, piece, track, None, wanted) as reached:
        module.out.line(f"reached |= {_targets(code, track, [reached, *wanted])}", place)


def _targets(code: Expressions, track: Track, masks: list[str]) -> str:
    code.name(IN_REACH, " & ".join(masks))
    return code.value(track.targets or IN_REACH)


@contextmanager
def _each_target(
    module: Module, code: Expressions, piece: PieceModel, track: Track, wanted: list[str]
) -> Iterator[None]:
    out, place = module.out, _place(piece, track.guard, track.test, track.targets)
    with _along(module, code, piece, track, None, wanted) as reached, ExitStack() as blocks:
        targets = _targets(code, track, [reached, *wanted])
        blocks.enter_context(out.block(f"for target in kit.squares_of({targets})", place))
        if track.test:
            blocks.enter_context(out.block(f"if ({code.test(track.test)})", place))
        yield


def _write_takings(module: Module, piece: PieceModel) -> None:
    out = module.out
    with _method(module, "takings", "list[tuple[int, int, bool]]", more=", wanted: int = -1"):
        out.line("found = []")
        for each in piece.takings:
            by_route = needs_route(each.victims, each.track.test)
            code = own_expressions(module, target := "route.target" if by_route else "target")
            with (
                _along(module, code, piece, each.track, ["route.bit & wanted"], ["wanted"])
                if by_route
                else _each_target(module, code, piece, each.track, ["wanted"])
            ):
                taking = f"({target}, {code.value(each.victims)}, {each.must_take})"
                out.line(f"found.append({taking})", _place(piece, each.victims))
        out.line("return found")
    if piece.threatens:
        with _method(module, "threatens", "int", more=", victim: kit.Piece") as code:
            code.name(VICTIM, "victim")
            code.name(IN_REACH, "targets")
            if IN_REACH in walk(piece.threatens):
                out.line("targets = self.taking_targets()")
            out.line(f"return {code.value(piece.threatens)}", piece.span)
    if piece.support:
        with _method(module, "has_support", "bool", more=", victim: kit.Piece, target: int"):
            code = own_expressions(module, "target")
            code.name(VICTIM, "victim")
            out.line(f"return {code.boolean(piece.support)}", piece.span)


@contextmanager
def _along(
    module: Module,
    code: Expressions,
    piece: PieceModel,
    track: Track,
    tests: list[str] | None,
    wanted: Sequence[str],
) -> Iterator[str]:
    """Opens the blocks in which a track's conditions hold, and gives the code of what it reaches.

    With `tests`, even none, it takes each route in turn and makes those tests of it first.
    """
    out, place = module.out, _place(piece, track.guard, track.test, track.passing)
    arguments = ["game", *_pattern_and_passed(module, code, track, wanted)]
    with ExitStack() as blocks:
        if track.guard:
            blocks.enter_context(out.block(f"if ({code.test(track.guard)})", place))
        if tests is None:
            yield call("self.reach_through" if track.passing else "self.reach", *arguments)
            return
        tests = tests + ([f"({code.test(track.test)})"] if track.test else [])
        routes = call("self.routes", *arguments)
        blocks.enter_context(out.block(f"for route in {routes}", place if track.passing else None))
        blocks.enter_context(out.block(f"if {' and '.join(tests)}", place))
        yield "route.bit"


def _pattern_and_passed(
    module: Module, code: Expressions, track: Track, wanted: Sequence[str]
) -> list[str]:
    """A track that passes some pieces is stopped by the others, so it is read as a clear one."""
    way = track.way
    if track.passing is None:
        return [module.constants.pattern((way,))]
    pattern = module.constants.pattern((way._replace(legs=(way.legs[0]._replace(clear=True),)),))
    code.name(IN_THE_WAY, call("self.in_the_way", "game", pattern, *wanted))
    passed = code.value(track.passing)
    code.name(IN_THE_WAY, "game.occupied")
    return [pattern, passed]
