"""The `rules` section."""

from dataclasses import replace

from chesslang.board.geometry import squares_of
from chesslang.kit import Chasing
from chesslangc.analysis.checking import advice
from chesslangc.analysis.checking.conversions import area
from chesslangc.analysis.checking.expressions import Checker
from chesslangc.analysis.checking.scope import (
    Scope,
    game_scope,
    in_event,
    judging_moves,
    route_names,
)
from chesslangc.analysis.inheritance.entries import is_name, items_of
from chesslangc.analysis.inheritance.lineage import sections
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import Condition, PieceModel, Promotion, Rules
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import PLAYER, Kind, Term, constant
from chesslangc.analysis.sections.conditions import Edits, Named
from chesslangc.analysis.sections.pieces import piece_names
from chesslangc.analysis.sections.turn import read_turn
from chesslangc.syntax import nodes

_NESTED = {
    "castling": ("to", "with", "by", "onto_partner", "dropped"),
    "chasing": ("classes", "soldiers", "home"),
    "promotion": ("pieces", "rank"),
    "check": ("must_escape", "can_ignore", "cannot_give", "royals", "all_at_once", "obeys"),
}
_DRAW_SWITCHES = {"fifty_move_rule": "fifty_moves", "threefold_repetition": "repetition"}
_MOVE_RULES = ("restrict", "must", "forbid", "most")
_PLAIN = ("en_passant", "en_passant_steps", "progress", "unmoved", "claims")
_KEYS = (*_NESTED, *_PLAIN, *_MOVE_RULES, "check_detection", *_DRAW_SWITCHES)
_ROYALS = ("each", "last")


def _test(checker: Checker, node: nodes.Expression) -> Term:
    return checker.check(node, Kind.TRUTH)


def _measure(checker: Checker, node: nodes.Expression) -> Term:
    """Null, such as the distance of a drop, counts as 0."""
    term = checker.infer(node, Kind.NUMBER)
    if term.nullable and term.kind in (Kind.NUMBER, Kind.ANY):
        term = Term(Op.OR_ELSE, term.kind, (term, constant(0, Kind.NUMBER)))
    return checker.convert(term, Kind.NUMBER, node)


class RuleSections:
    """A child overrides what it inherits one setting at a time."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._reader = world.reader
        self._flags = {"castling": True, "promotion": True, "check": True, "must_escape": True}
        self._settings: Named = {}
        self._move_rules: dict[str, Named] = {key: {} for key in _MOVE_RULES}
        self._castling: nodes.Entry | None = None
        self.draw_switches = [self._apply(layer) for layer in world.layers]

    def _apply(self, layer: nodes.Program) -> dict[str, bool]:
        reader, switches = self._reader, {}
        for key, entries in reader.grouped(sections(layer, "rules"), "rule", _KEYS).items():
            if key == "castling":
                self._castling = entries[-1]
            if key in self._move_rules:
                edits = Edits(self._world, entries)
                edits.remove_from(self._move_rules[key])
                edits.add_to(self._move_rules[key])
            elif key in _NESTED and all(isinstance(each.value, nodes.Record) for each in entries):
                self._apply_nested(key, entries)
            elif key in _PLAIN:
                self._settings[key] = reader.single(entries)
            elif key in _DRAW_SWITCHES:
                switches[_DRAW_SWITCHES[key]] = reader.flag(reader.single(entries).value)
            else:
                self._flags[key.removesuffix("_detection")] = reader.flag(
                    reader.single(entries).value
                )
        return switches

    def _apply_nested(self, key: str, owners: list[nodes.Entry]) -> None:
        reader = self._reader
        given = {
            k: reader.single(e)
            for k, e in reader.grouped(owners, f"{key} setting", _NESTED[key]).items()
        }
        self._settings |= given
        if key != "check":
            self._flags[key] = True
        escapes = {
            reader.flag(given[name].value) == (name == "must_escape")
            for name in ("must_escape", "can_ignore")
            if name in given
        }
        if len(escapes) > 1:
            message = "'can_ignore' and 'must_escape' contradict each other"
            self._world.report.error(given["can_ignore"].span, message, "keep one of them")
        elif escapes:
            self._flags["must_escape"] = escapes.pop()

    @property
    def has_castling(self) -> bool:
        return self._flags["castling"] and not self._world.board.is_hexagonal

    def rules(self, *, is_shuffled: bool) -> Rules:
        rules, settings, reader = Rules(), self._settings, self._reader
        self._refuse_castling_on_hexagons()
        rules.castling = self.has_castling
        if rules.castling:
            self._read_castling(rules, is_shuffled)
        self._read_en_passant(rules)
        rules.detects_check = self._flags["check"]
        rules.must_escape_check = self._flags["must_escape"] and rules.detects_check
        if "cannot_give" in settings:
            rules.may_give_check = not reader.flag(settings["cannot_give"].value)
        self._read_royalty(rules)
        self._read_unmoved(rules)
        self._read_chasing(rules)
        for item in items_of(settings["claims"].value) if "claims" in settings else ():
            if name := reader.name(item, "ending"):
                rules.claims[name] = item.span
        checked = map(self._checked_move_rules, _MOVE_RULES)
        rules.restrict, rules.must, rules.forbid, rules.most = checked
        for item in items_of(settings["obeys"].value) if "obeys" in settings else ():
            if name := reader.one_of(item, "'forbid' rule", self._move_rules["forbid"]):
                rules.obeyed_by_check.add(name)
        if progress := settings.get("progress"):
            scope = judging_moves(game_scope("'progress'"), self._world)
            term = Checker(self._world, scope).check(progress.value, Kind.TRUTH)
            rules.progress = Condition(progress.name, term, progress.span)
        read_turn(self._world, rules)
        return rules

    def _read_royalty(self, rules: Rules) -> None:
        royals, all_at_once = self._settings.get("royals"), self._settings.get("all_at_once")
        if royals and isinstance(getattr(royals.value, "value", None), int | float):
            rules.most_royals = self._reader.whole(royals.value, 1)
        elif royals:
            which = self._reader.one_of(royals.value, "choice", _ROYALS)
            rules.guards_last_royal_only = which == "last"
        if all_at_once and self._reader.flag(all_at_once.value):
            rules.guards_all_at_once = True
            if not (rules.guards_last_royal_only or rules.most_royals):
                message = "'all_at_once' does nothing, since an attack on any royal is check"
                self._world.report.warning(
                    all_at_once.span, message, "add 'royals: last' beside it"
                )

    def _read_unmoved(self, rules: Rules) -> None:
        if (entry := self._settings.get("unmoved")) is None:
            return
        world, listed = self._world, entry.value
        if isinstance(listed, nodes.Operation) and listed.operator == "where":
            listed, test = listed.operands
            term = Checker(world, game_scope("'unmoved'")).check(test, Kind.TRUTH)
            rules.lists_unmoved = Condition(entry.name, term, entry.span)
        is_all = is_name(listed, "all") and "all" not in world.pieces
        rules.unmoved = tuple(world.pieces if is_all else piece_names(world, listed))

    def _read_chasing(self, rules: Rules) -> None:
        world, (classes, soldiers, home) = self._world, map(self._settings.get, _NESTED["chasing"])
        if self._flags.get("chasing"):
            groups = items_of(classes.value) if classes else ()
            rules.chasing = Chasing(
                tuple(tuple(piece_names(world, each)) for each in groups),
                tuple(piece_names(world, soldiers.value)) if soldiers else (),
                self._zone(home.value) if home else 0,
            )

    def _zone(self, node: nodes.Expression) -> int:
        term = Checker(self._world, Scope("'chasing'")).check(node, Kind.AREA)
        if term.op not in (Op.AREA, Op.ERROR):
            self._reader.expected(node, "a zone or a list of squares")
        return term.value[0] if term.op is Op.AREA else 0

    def _refuse_castling_on_hexagons(self) -> None:
        """A hexagon has no straight rank, so it neither inherits castling nor may ask for it."""
        board, entry = self._world.board, self._castling
        is_asked_for = self._flags["castling"] and entry and not board.is_from_before(entry)
        if entry and is_asked_for and board.is_hexagonal:
            self._world.report.error(entry.key_span, "there is no castling on a hexagonal board")

    def _read_castling(self, rules: Rules, is_shuffled: bool) -> None:
        board = self._world.board
        if to := self._settings.get("to"):
            rules.castle_to = tuple(squares_of(board.area(to.value)))
            if len(rules.castle_to) > 2 or len(set(map(board.geometry.rank, rules.castle_to))) > 1:
                self._reader.expected(to.value, "one or two squares on one rank")
        elif is_shuffled and board.geometry.width >= 6:
            # The royal lands on the same squares wherever it was dealt.
            rules.castle_to = 2, board.geometry.width - 2
        if partners := self._settings.get("with"):
            rules.castle_with = board.area(partners.value)
        if dropped := self._settings.get("dropped"):
            rules.castle_dropped = board.area(dropped.value)
            if rules.castle_dropped and not self._world.has_hands:
                self._world.report.error(dropped.span, *advice.NO_HANDS)
        if onto_partner := self._settings.get("onto_partner"):
            rules.castles_onto_partner = self._reader.flag(onto_partner.value)
        if by := self._settings.get("by"):
            rules.castle_by = tuple(piece_names(self._world, by.value))
            for name in rules.castle_by:
                if "castle" not in self._world.traits_of(name):
                    hint = "add 'castle' to its traits"
                    self._world.report.error(by.value.span, f"a {name} cannot castle", hint)

    def _read_en_passant(self, rules: Rules) -> None:
        if steps := self._settings.get("en_passant_steps"):
            rules.longest_step = self._reader.whole(steps.value, 2) or 2
        entry = self._settings.get("en_passant")
        if entry is None or is_name(entry.value, "true", "false"):
            rules.en_passant = entry is None or is_name(entry.value, "true")
            return
        scope = in_event(game_scope("'en_passant'"), "en_passant", self._world)
        term = Checker(self._world, scope).check(entry.value, Kind.TRUTH)
        rules.en_passant_condition = Condition(entry.name, term, entry.span)

    def _checked_move_rules(self, key: str) -> list[Condition]:
        world, is_before = self._world, key in ("restrict", "most")
        scope = judging_moves(game_scope(f"'{key}'"), world, sees_actions=key != "restrict")
        if is_before and world.has_hands:  # A dropped piece is not there yet.
            scope = scope.binding(piece=replace(scope.names["piece"], nullable=True))
        checker, check = Checker(world, scope), _measure if key == "most" else _test
        entries = self._move_rules[key].items()
        return [Condition(name, check(checker, e.value), e.span) for name, e in entries]

    def apply_promotion(self, pieces: list[PieceModel]) -> None:
        """The `promote` trait's rule, for the pieces that have no `promote:` line of their own."""
        world, geometry = self._world, self._world.board.geometry
        if not self._flags["promotion"]:
            message = "this does nothing, because 'promotion' is false"
            for piece in pieces:
                if piece.promotions and piece.promotions[-1].span.source is world.layers[-1].source:
                    world.report.warning(piece.promotions[0].span, message)
                if own_types := world.fields(world.pieces[piece.name]).value("promote_to"):
                    if own_types.span.source is world.layers[-1].source:
                        world.report.warning(own_types.span, message)
                piece.promotions, piece.must_promote = [], None
            return
        listed, rank = self._settings.get("pieces"), self._settings.get("rank")
        types = piece_names(world, listed.value) if listed else []
        first = (rank and self._reader.whole(rank.value, 1, geometry.height)) or geometry.height
        zone = area(geometry.far_ranks(first - 1), "promotion ranks")
        own = Term(Op.OWN_AREA, Kind.AREA, (PLAYER,), zone.value)
        reached = Term(Op.WITHIN, Kind.TRUTH, (route_names()["target"], own))
        for piece in pieces:
            declared, fields = (
                world.fields(e[piece.name]) for e in (world.unextended, world.pieces)
            )
            has_own_line = "promote" in declared.plain or "promote" in fields.given_anew
            if own_types := fields.value("promote_to"):
                usual = Promotion(piece_names(world, own_types), reached, own_types.span)
            elif "promote" in piece.traits and not has_own_line and listed:
                usual = Promotion(types, reached, listed.span)
            else:
                continue
            if usual.types:
                piece.promotions.insert(0, usual)
                piece.must_promote = piece.must_promote or reached
