"""Setups that lose more of the inherited army, or of its rules, than they seem to."""

from collections.abc import Iterator

from chesslang.sides import SIDES
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.lint.lines import braced, entries_of, line_of, lines_under
from chesslangc.analysis.model.game import GameModel, PieceModel
from chesslangc.analysis.sections.rules import RuleSections
from chesslangc.analysis.sections.setup import read_setup
from chesslangc.diagnostics import Report
from chesslangc.syntax import nodes


def check_armies(layers: list[nodes.Program], game: GameModel, report: Report) -> None:
    lines = lines_under(layers[-1], "setup")
    boards = lines_under(layers[-1], "board")
    starts_afresh = any(line.name in ("fen", "fromFEN", "size") for line in (*lines, *boards))
    for line in (each for each in lines if each.name in ("fen", "fromFEN")):
        _check_castling_rights(line, game, report)
    if len(layers) == 1 or not lines or starts_afresh:
        return
    armies = _Armies(layers, game, lines, report)
    if "royal" not in armies.check_swaps():
        armies.check_royals()
    armies.check_additions()


def _check_castling_rights(fen: nodes.Entry, game: GameModel, report: Report) -> None:
    """With `unmoved`, the castling field has another use too."""
    rights = "".join(game.setup.fen_tail[:1]) if game.rules.castling else ""
    castlers = {piece.name for piece in game.pieces if "castle" in piece.traits}
    for side, is_its_letter in enumerate((str.isupper, str.islower)):
        men = [name for owner, name in game.setup.men.values() if owner == side]
        can_castle = sum(name in castlers for name in men) >= 2
        if any(map(is_its_letter, rights)) and not (can_castle or game.rules.unmoved):
            message = f"this lets {SIDES[side]} castle, but it has no two pieces that can"
            hint = "give both pieces the trait 'castle', or take that right out of the FEN"
            report.warning(fen.value.span, message, hint)
            return


class _Armies:
    def __init__(
        self, layers: list[nodes.Program], game: GameModel, lines: list[nodes.Entry], report: Report
    ) -> None:
        self._layers, self._game, self._lines, self._report = layers, game, lines, report
        self._pieces = {piece.name: piece for piece in game.pieces}
        self._royals = {piece.name for piece in game.pieces if "royal" in piece.traits}
        self._wins_by_mate = any(each.name == "checkmate" for each in game.victories)

    def _under(self, key: str) -> list[nodes.Entry]:
        return [each for line in self._lines if line.name == key for each in entries_of(line)]

    def _army(self, side: int) -> set[str]:
        setup = self._game.setup
        return {name for owner, name in (*setup.men.values(), *setup.hand) if owner == side}

    def check_swaps(self) -> set[str]:
        """`replace: King: Lion`. Returns the traits whose loss is warned of, or meant."""
        declared, settled = braced(self._layers[-1], "piece"), set()
        for swap in self._under("replace"):
            new = next((name for name in declared if is_name(swap.value, name)), None)
            if new is None or swap.name not in self._pieces:
                continue
            lost = dict(self._losses(self._pieces[swap.name], self._pieces[new]))
            if not self._pieces[new].traits:
                settled |= set(lost)
            if lost and not line_of(declared[new], "traits"):
                traits = ", ".join(self._pieces[swap.name].traits)
                self._report.warning(
                    swap.span,
                    f"{new} lacks the {swap.name}'s traits, so {next(iter(lost.values()))}",
                    f"give {new} 'traits: [{traits}]', or 'traits: []' if that is meant",
                )
        return settled

    def _losses(self, old: PieceModel, new: PieceModel) -> Iterator[tuple[str, str]]:
        has_royals = (self._army(0) | self._army(1)) & self._royals
        if "royal" in old.traits and self._wins_by_mate and not has_royals:
            yield "royal", "there is no check or checkmate"
        if "castle" in old.traits and self._game.rules.castling and has_royals:
            yield "castle", "it takes no part in castling"
        if "promote" in old.traits and old.promotions and not new.promotions:
            yield "promote", "it never promotes"

    def check_royals(self) -> None:
        bare = [side for side in (0, 1) if not self._army(side) & self._royals]
        if not (bare and self._wins_by_mate) or self._can_be_beaten_otherwise():
            return
        base = World(self._layers[:-1], Report())
        inherited = read_setup(base, has_castling=RuleSections(base).has_castling).men.values()
        for side in bare:
            lost = sorted(
                name for owner, name in inherited if owner == side and name in self._royals
            )
            if not lost:
                continue
            placed = [line for line in self._lines if line.key[0].name == SIDES[side]]
            hint = "give it a royal, or add a victory that says how it loses"
            if placed:
                hint = "these are its whole army; to keep the rest, put them under 'add:'"
            self._report.warning(
                placed[0].key_span if placed else self._game.setup.span,
                f"{SIDES[side]} is left without its {lost[0]}, so it can never be checkmated",
                hint,
            )

    def _can_be_beaten_otherwise(self) -> bool:
        """A file that writes its own victory may well mean one side to have no royal."""
        return any(each.span.source is self._game.source for each in self._game.victories)

    def check_additions(self) -> None:
        """Both sides may be down to their royals on purpose, as in a study."""
        alone = [side for side in (0, 1) if self._army(side) <= self._royals]
        if len(alone) != 1 or not self._army(alone[0]):
            return
        side, royal = SIDES[alone[0]], min(self._army(alone[0]))
        added = self._under("add")
        own = [line for line in added if line.key[0].name == side]
        if own and len(own) == len(added):
            self._report.warning(
                own[0].key_span,
                f"adding a {royal} takes away the rest of {side}'s army",
                f"to say where its {royal} stands and keep the rest, put this under 'replace:'",
            )
