"""What is known of a game while its parts are being written."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from chesslangc.fairy.army import Army, Kind, read_army
from chesslangc.fairy.keys import COLOURS, mobility_key
from chesslangc.fairy.options import Area, Options
from chesslangc.fairy.phrases import FALSE
from chesslangc.fairy.start import Start, read_start, type_of
from chesslangc.fairy.values import Squares
from chesslangc.fairy.zones import Zones


@dataclass
class Design:
    options: Options
    start: Start
    army: Army
    zones: Zones
    definitions: dict[str, list[str]] = field(default_factory=dict)  # By head.

    def define(self, name: str, parameters: str, *rows: str) -> Callable[[str], str]:
        """Declares a `def`, and gives what writes a call of it."""
        self.definitions[f"def {name}({parameters})"] = list(rows)
        return lambda arguments: f"{name}({arguments})"

    @cached_property
    def kings(self) -> list[Kind]:
        """Of the format's own royal type, which alone some of its rules know."""
        return self.army.of(["king"])

    @cached_property
    def royals(self) -> list[Kind]:
        is_guarded = self.options.flag("extinctionPseudoRoyal")
        listed = self.options.types("extinctionPieceTypes") if is_guarded else ()
        return self.army.of(dict.fromkeys(("king", *listed)))

    @cached_property
    def has_drops(self) -> bool:
        options = self.options
        has_supply = (
            self.start.hand or options.flag("capturesToHand") or options.flag("endlessSupply")
        )
        return options.flag("pieceDrops") and bool(has_supply)

    @cached_property
    def has_gating(self) -> bool:
        has_supply = self.start.hand or self.options.flag("capturesToHand")
        return (
            self.options.flag("seirawanGating") and self.options.flag("gating") and bool(has_supply)
        )

    @cached_property
    def has_hands(self) -> bool:
        """Even a hand from which nothing can leave counts against extinction."""
        options = self.options
        is_filled = bool(self.start.hand) or options.flag("capturesToHand")
        return self.has_drops or self.has_gating or (is_filled and self.has_extinction)

    @cached_property
    def has_extinction(self) -> bool:
        """Among pseudo-royal pieces, only a blast can bring it about."""
        options = self.options
        is_guarded = options.flag("extinctionPseudoRoyal") and not options.flag("blastOnCapture")
        is_named = options.word("extinctionValue") != "none" and options.types(
            "extinctionPieceTypes"
        )
        return bool(is_named) and not is_guarded

    @cached_property
    def has_walls(self) -> bool:
        """Whether play can make any. Those of the start are holes."""
        options = self.options
        is_blasted = options.flag("blastOnCapture") and options.flag("petrifyBlastPieces")
        petrifying = self.army.of(options.types("petrifyOnCaptureTypes"))
        return options.word("wallingRule") != "none" or is_blasted or bool(petrifying)

    @cached_property
    def held(self) -> list[Kind]:
        """The kinds that can be in a hand."""
        options = self.options
        if options.flag("endlessSupply") or not self.has_hands:
            return []
        given = {type_of(options, man) for man in self.start.hand}
        return [
            kind
            for kind in self.army.kinds
            if not kind.base
            and (kind.type in given or (options.flag("capturesToHand") and kind.type != "king"))
        ]

    @cached_property
    def has_castling(self) -> bool:
        is_gained = self.has_drops and self.options.flag("castlingDroppedPiece")
        return bool(self.start.rights) or (is_gained and self.options.flag("castling"))

    @cached_property
    def has_passes(self) -> bool:
        keys = (key + colour for key in ("pass", "passOnStalemate") for colour in COLOURS)
        return any(map(self.options.flag, keys))

    @property
    def is_repeated(self) -> str:
        times = self.options.number("nFoldRule")
        return f"position_count >= {max(2, times)}" if times else FALSE

    def castlers(self, key: str) -> list[Kind]:
        types = {each for side in (0, 1) for each in self.options.types(key, side)}
        return [kind for kind in self.army.kinds if kind.type in types and not kind.base]

    def area(self, stem: str, kind: Kind) -> Area:
        return self.zones.for_owners(self.options.area(stem), kind.owners)

    def region(self, kind: Kind) -> Area:
        """Where it may stand."""

        def of(colour: str) -> Squares:
            key = mobility_key(colour, kind.type)
            return self.options.squares(key) if self.options.values[key] else self.options.board

        return self.zones.for_owners((of("White"), of("Black")), kind.owners)

    def region_role(self, kind: Kind) -> str:
        if any(self.region(king) == self.region(kind) for king in self.kings):
            return "palace"
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind.name).lower() + "_squares"

    def dead_ends(self, kind: Kind) -> Area:
        """Where it may not stand, because it could never move again."""
        board = self.options.board
        if not self.options.flag("immobilityIllegal"):
            return frozenset(), frozenset()
        steps = {ray.offset for ray in kind.rays if not (ray.captures or ray.is_initial)}
        white, black = (
            frozenset(
                (file, rank)
                for file, rank in board
                if not any((file + x * way, rank + y * way) in board for x, y in steps)
            )
            for way in (1, -1)
        )
        return self.zones.for_owners((white, black), kind.owners)

    def dead_end_role(self, kind: Kind) -> str:
        white = self.dead_ends(kind)[0]
        height = self.options.size[1]
        for role, depth in (("last_rank", 1), ("last_two_ranks", 2)):
            if white == self.zones.own_ranks(range(height - depth, height))[0]:
                return role
        return "dead_ends"


def design_of(options: Options, inherited: Iterable[Kind], renamed: dict[str, str]) -> Design:
    """`inherited` and `renamed` give the names that the game's base has for pieces and rules."""
    start = read_start(options)
    return Design(options, start, read_army(options, start, inherited), Zones(options, renamed))
