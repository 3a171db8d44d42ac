"""Writes a class for each piece and effect."""

from chesslangc.analysis.checking.scope import event_name
from chesslangc.analysis.checking.tracks import fixed_area, is_own
from chesslangc.analysis.deductions.generation import promotes_by_square
from chesslangc.analysis.model.failure import may_fail
from chesslangc.analysis.model.game import EffectModel, PieceModel, State
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    TRUE,
    Kind,
    Term,
    conjuncts,
    is_random,
    joined,
    substitute,
    walk,
)
from chesslangc.analysis.simplifying.selectors import Selectors
from chesslangc.emit.functions import Module
from chesslangc.emit.reach import own_expressions, write_patterns, write_reach_methods
from chesslangc.emit.writer import Writer


def write_effect(module: Module, effect: EffectModel) -> None:
    out = module.out
    out.blank()
    out.quote(effect.span)
    with out.block(f"class {module.constants.effects[effect.name]}(kit.Effect)"):
        out.line("__slots__ = ()")
        blocks = None if effect.blocks == "none" else effect.blocks
        _attributes(
            out, name=effect.name, blocks=blocks, visual=effect.visual, duration=effect.duration
        )
        _attributes(out, opacity=effect.opacity)
        _attributes(out, symbol=effect.symbol or None, aliases=effect.aliases or None)


def write_piece(module: Module, piece: PieceModel) -> None:
    out = module.out
    out.blank()
    out.quote(piece.span)
    with out.block(f"class {module.constants.classes[piece.name]}(kit.Piece)"):
        out.line("__slots__ = ()")
        _attributes(out, type=piece.name, symbol=piece.symbol, display=piece.display or None)
        _attributes(out, aliases=piece.aliases or None)
        _attributes(out, value=piece.value or None, demotes_to=piece.demotes_to)
        _attributes(out, promotes_by_square=promotes_by_square(piece, module.game.board) or None)
        _attributes(out, demotes=piece.demotes or None, drops_as=piece.drops_as or None)
        _attributes(out, promotes_in_place=piece.promotes_in_place or None)
        _attributes(out, is_endless=piece.is_endless or None)
        _attributes(out, takes_only_on_its_moves=piece.takes_only_on_its_moves or None)
        if piece.traits:
            out.line(f"traits = frozenset({{{', '.join(map(repr, piece.traits))}}})")
        fixed = {name: term for name, term in piece.state.items() if not is_random(term)}
        _write_rolled_state(module, {n: term for n, term in piece.state.items() if n not in fixed})
        write_patterns(module, piece)
        if fixed:
            out.blank()
            out.decorator("staticmethod")
            write_starting_state(module, "starting_state", fixed)
        write_reach_methods(module, piece)
        if piece.promotions:
            _write_promotions(module, piece)
        if piece.drop and piece.drop != TRUE:
            _write_drops(module, piece, piece.drop)


def write_starting_state(module: Module, function: str, state: State, *parameters: str) -> None:
    code, signature = module.expressions(), ", ".join(["game: kit.RuleApi", *parameters])
    with module.out.block(f"def {function}({signature}) -> dict[str, Any]"):
        fields = ", ".join(f"{name!r}: {code.value(term)}" for name, term in state.items())
        module.out.line(
            f"return {{{fields}}}", next((t.span for t in walk(*state.values()) if t.span), None)
        )


def _write_rolled_state(module: Module, state: State) -> None:
    rolls = [
        f"{name!r}: lambda game: {module.expressions().value(term)}" for name, term in state.items()
    ]
    if rolls:
        place = next((term.span for term in walk(*state.values()) if term.span), None)
        module.out.line(f"rolled_state = {{{', '.join(rolls)}}}", place)


def _attributes(out: Writer, **values: object) -> None:
    for name, value in values.items():
        if value is not None:
            out.line(f"{name} = {value!r}")


def _write_promotions(module: Module, piece: PieceModel) -> None:
    out, code = module.out, own_expressions(module, "target")
    first = piece.promotions[0]
    out.blank()
    with out.block("def promotions(self, game: kit.RuleApi, target: int) -> list[str | None]"):
        if len(piece.promotions) == 1 and first.condition == piece.must_promote:
            out.line(
                f"return {first.types!r} if ({code.test(first.condition)}) else [None]", first.span
            )
            return
        out.line("choices: list[str | None] = []")
        for line in piece.promotions:
            if any(term.op is Op.INTO for term in walk(line.condition)):
                out.line(
                    f"choices += [into for into in {line.types!r} if ({code.test(line.condition)})]",
                    line.span,
                )
            else:
                with out.block(f"if ({code.test(line.condition)})", line.span):
                    out.line(f"choices += {line.types!r}")
        if len(piece.promotions) > 1:
            out.line("choices = list(dict.fromkeys(choices))")
        if forced := piece.must_promote:
            out.line(f"return choices if ({code.test(forced)}) else [*choices, None]", forced.span)
        else:
            out.line("return [*choices, None]")


def _write_drops(module: Module, piece: PieceModel, condition: Term) -> None:
    out, code, board = module.out, module.expressions(), module.game.board
    out.blank()
    out.decorator("staticmethod")
    with out.block("def drops(game: kit.RuleApi, player: chesslang.Side, free: int) -> int"):
        tests, selectors = [], Selectors(module.game, module.facts.numeric_fields)
        for part in conjuncts(condition):
            if area := fixed_area(part, "target", board):
                out.line(
                    f"free &= {module.constants.sided_area(area, 'drop squares')}[player.number]"
                )
            elif not may_fail(part, selectors.numeric) and (
                mask := selectors.mask(event_name("target", Kind.SQUARE), part, may_sift=False)
            ):
                out.line(f"free &= {code.value(mask)}", part.span or piece.span)
            else:
                tests.append(part)
        test = code.test(joined(Op.AND, tests))
        uses = sum(is_own(term, "target") for term in walk(*tests))
        if uses and uses == sum(map(_is_target_file, walk(*tests))):
            out.comment("Only its file matters, so the first square of each stands for the rest.")
            test = code.test(substitute(joined(Op.AND, tests), _as_file))
            files = f"file for target, file in enumerate(BOARD.files) if free & file and ({test})"
            kept = f"free & sum({files})"
        elif uses:
            kept = f"kit.bitboard_of(target for target in kit.squares_of(free) if ({test}))"
        else:
            kept = f"free if ({test}) else 0" if tests else "free"
        out.line(f"return {kept}", condition.span or piece.span)


def _is_target_file(term: Term) -> bool:
    return term.op is Op.MEMBER and term.value == "file" and is_own(term.args[0], "target")


def _as_file(term: Term) -> Term | None:
    is_the_file = term.op is Op.FILE and _is_target_file(term.args[0])
    return Term(Op.EVENT, term.kind, value="file") if is_the_file else None
