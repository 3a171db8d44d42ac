"""The `victory` and `draw` sections."""

from dataclasses import replace
from itertools import chain, count

from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import ending_scope
from chesslangc.analysis.inheritance.entries import is_name, items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Condition, GameModel, Rules
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import FALSE, OPPONENT, PLAYER, TRUE, Kind, Term, walk
from chesslangc.analysis.sections.conditions import Edits, Named
from chesslangc.source import Span
from chesslangc.syntax import nodes

# Draws that show in the outcome without ending play.
CLAIMS = ("repetition", "fifty_moves", "insufficient")

_INSUFFICIENT = "insufficient"


class Endings:
    """`switches` holds, for each layer, the draws that its `rules` turn on or off."""

    def __init__(self, world: World, switches: list[dict[str, bool]]) -> None:
        self._world = world
        self._victories: Named = {}
        self._draws: Named = {}
        self._last_known: Named = {}
        self._material_is_unchanged = True
        self._rules_are_unchanged = True
        self._checkmate_dropped_at: Span | None = None
        for layer, switched in zip(world.layers, switches, strict=True):
            self._apply(layer, switched)

    def _apply(self, layer: nodes.Program, switched: dict[str, bool]) -> None:
        world, victories, draws = self._world, self._victories, self._draws
        to_victories, to_draws = (
            Edits(world, self._spelled_out(sections(layer, key))) for key in ("victory", "draw")
        )
        before = dict(victories)
        removed = to_victories.remove_from(victories, draws) | to_draws.remove_from(
            victories, draws
        )
        to_victories.add_to(victories)
        to_draws.add_to(draws)
        self._last_known |= draws
        for name, is_on in switched.items():
            if is_on and name in self._last_known:
                draws.setdefault(name, self._last_known[name])
            elif not is_on:
                draws.pop(name, None)
        if "checkmate" in removed:
            self._checkmate_dropped_at = removed["checkmate"].span
        declares = any(
            not isinstance(each, nodes.Entry | nodes.NamedPattern | nodes.Definition | nodes.Test)
            for each in _rule_changers(layer)
        )
        if sections(layer, "rules") or sections(layer, "turn"):
            self._rules_are_unchanged = False
        if _INSUFFICIENT in to_draws.additions:
            self._material_is_unchanged = self._rules_are_unchanged = True
        elif declares or layer.scripts or victories != before or "stalemate" not in draws:
            self._material_is_unchanged = False

    def _spelled_out(self, owners: list[nodes.Entry]) -> list[nodes.Entry]:
        """A condition with no name takes that of its section, and a number if that is in use."""
        taken = {*self._victories, *self._draws}

        def named(key: str, node: nodes.Expression) -> nodes.Entry:
            known = self._victories if key == "victory" else self._draws
            if isinstance(node, nodes.Name) and node.name in known:
                return known[node.name]
            numbered = (f"{key}_{number}" for number in count(2))
            name = next(each for each in chain([key], numbered) if each not in taken)
            taken.add(name)
            return nodes.Entry(node.span, (nodes.Name(node.span, name),), node)

        def record(owner: nodes.Entry) -> nodes.Expression:
            items = items_of(owner.value)
            if not items or not all(map(_may_be_a_condition, items)):
                return owner.value
            return nodes.Record(owner.span, tuple(named(owner.name, each) for each in items))

        return [replace(owner, value=record(owner)) for owner in owners]

    def conditions(
        self, rules: Rules, has_plain_armies: bool
    ) -> tuple[list[Condition], list[Condition]]:
        """`insufficient` is inherited only while a lone king still cannot win."""
        draws, own = dict(self._draws), self._world.layers[-1].source
        is_inherited = _INSUFFICIENT in draws and draws[_INSUFFICIENT].span.source is not own
        keeps_kings_safe = self._rules_are_unchanged or not _lets_a_king_be_taken(rules)
        has_plain_turns = self._rules_are_unchanged or not (
            "again" in rules.turn or rules.checks_at_end
        )
        is_flat = self._world.board.geometry.is_flat
        is_like_chess = is_flat and has_plain_armies and has_plain_turns and keeps_kings_safe
        if is_inherited and not (self._material_is_unchanged and is_like_chess):
            del draws[_INSUFFICIENT]
        names = [*self._victories, *self._draws]
        for name, span in rules.claims.items():
            if name not in names and span.source is own:
                self._world.report.unknown(span, "ending", name, names)
        victories = self._checked(self._victories, "a victory", OPPONENT)
        return victories, self._checked(draws, "a draw", PLAYER, OPPONENT)

    def _checked(self, entries: Named, place: str, *sides: Term) -> list[Condition]:
        checker = Checker(self._world, ending_scope(place, sides))
        return [
            Condition(name, checker.check(e.value, Kind.TRUTH), e.span)
            for name, e in entries.items()
        ]

    def warn_about_uncatchable_royals(self, game: GameModel) -> None:
        placed = {name for _, name in game.setup.men.values()}
        royals = {piece.name for piece in game.pieces if "royal" in piece.traits} & placed
        if not (royals and game.rules.guards_every_royal):
            return
        hint = "add 'can_ignore: true' under 'rules:' and 'check:' if it should be captured instead"
        report = self._world.report
        terms = list(walk(*(each.term for each in game.victories + game.draws)))
        if self._checkmate_dropped_at and not any(term.op is Op.CHECKMATED for term in terms):
            message = "without 'checkmate', a royal must still escape check, and loses if it cannot"
            report.warning(self._checkmate_dropped_at, message, hint)
        for term in terms:
            name = (
                term.args[0].args[-1].value
                if term.op is Op.NONE_LEFT and term.args[0].args
                else None
            )
            if name in royals and term.span:
                report.warning(
                    term.span, f"a {name} must escape check, so no move captures it", hint
                )


def _may_be_a_condition(node: nodes.Expression) -> bool:
    is_plain_value = isinstance(node, nodes.Record | nodes.Literal)
    return not (is_plain_value or is_name(node, "true", "false", "none", "null"))


def _lets_a_king_be_taken(rules: Rules) -> bool:
    """A king is taken if it may stay in check, or if a side may check and then move again."""
    if not rules.must_escape_check:
        return True
    if "moves" not in rules.turn or not rules.may_give_check:
        return False
    ends_when = rules.turn["ends_when"].term if "ends_when" in rules.turn else FALSE
    reasons = ends_when.args if ends_when.op is Op.OR else (ends_when,)
    return not {TRUE, Term(Op.IN_CHECK, Kind.TRUTH, (OPPONENT,))}.intersection(reasons)


def _rule_changers(layer: nodes.Program) -> list[nodes.Declaration]:
    """All but effects, which do nothing until a trigger uses them."""
    return [
        e for e in layer.declarations if not (isinstance(e, nodes.Braced) and e.keyword == "effect")
    ]
