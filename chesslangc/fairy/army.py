"""The pieces that can appear in a game, with their names."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from chesslangc.fairy.dialect import as_played
from chesslangc.fairy.keys import PIECE_TYPES
from chesslangc.fairy.options import Options
from chesslangc.fairy.phrases import TRUE, any_of, by_side, truth, where
from chesslangc.fairy.refusal import inexpressible
from chesslangc.fairy.start import Start, type_of
from chesslangc.fairy.values import ANY_TYPE
from chesslangc.syntax.betza import Ray

_FAMILIAR = {
    **{each.betza: (each.name, each.value) for each in reversed(PIECE_TYPES.values())},
    **{"NN": ("Nightrider", 5), "C": ("Camel", 2), "Z": ("Zebra", 2), "D": ("Dabbaba", 1)},
    **{"NC": ("Wildebeest", 5), "gQ": ("Grasshopper", 2), "pQ": ("Lion", 3), "AD": ("Alibaba", 2)},
    **{"DAW": ("Champion", 5), "CF": ("Wizard", 4), "NAD": ("Squirrel", 5), "mBcpB": ("Vao", 3)},
    **{"AW": ("Phoenix", 3), "DF": ("Kirin", 3), "DW": ("WarMachine", 3), "NZ": ("Okapi", 5)},
    **{"ZC": ("Bison", 5), "FsfW": ("DrunkElephant", 3), "FvW": ("Leopard", 3), "fF": ("Goose", 1)},
}


@dataclass(frozen=True)
class Kind:
    """A piece of the written game. A promotion that is remembered, as in Shogi, is its own kind."""

    type: str  # The format's type, whose rules it follows.
    base: str | None  # The type that it was promoted from.
    symbol: str
    owners: frozenset[int]
    rays: tuple[Ray, ...]
    name: str = ""

    def owned_where(self, holds: Callable[[int], bool]) -> str:
        """A test that `player`, who has such a piece, is a side for which this holds."""
        return by_side(*(truth(holds(side)) for side in (min(self.owners), max(self.owners))))


@dataclass
class Army:
    kinds: list[Kind]

    def of(self, types: Iterable[str]) -> list[Kind]:
        found = (kind for each in types for kind in self.kinds if each in (kind.type, ANY_TYPE))
        return list(dict.fromkeys(found))

    def plain(self, piece_type: str) -> Kind | None:
        return next((kind for kind in self.of([piece_type]) if kind.base is None), None)

    def promoted(self, piece_type: str) -> Kind | None:
        return next((kind for kind in self.kinds if kind.base == piece_type), None)

    def is_one_of(self, subject: str, kinds: list[Kind]) -> str:
        if kinds and set(kinds) == set(self.kinds):
            return TRUE
        return any_of(*(f"{subject}.type == {kind.name}" for kind in kinds))

    def among(self, kinds: list[Kind]) -> str:
        """For a selector's `where`."""
        return TRUE if set(kinds) == set(self.kinds) else any_of(*(kind.name for kind in kinds))

    def selected(self, selector: str, kinds: list[Kind]) -> str:
        return where(selector, self.among(kinds))


def count_of(kinds: list[Kind], side: str = "") -> str:
    """On the board. `side` is empty for the player, or ends in a dot."""
    return " + ".join(f"count({side}{kind.name})" for kind in kinds) or "0"


def betza_of(options: Options, piece_type: str) -> str:
    return options.betza.get(piece_type, PIECE_TYPES[piece_type].betza)


def value_of(options: Options, kind: Kind) -> float:
    """On the scale where a rook is 5."""
    if given := options.table("pieceValueMg").get(kind.type):
        return round(float(given) / 260, 1)
    if kind.type.startswith("custom"):
        return (_familiar(kind.rays) or ("", _guessed_value(kind.rays)))[1]
    return PIECE_TYPES[kind.type].value


def _guessed_value(rays: tuple[Ray, ...]) -> int:
    """A knight's sixteen rays make 3, and a rook's eight make 5."""
    slides = [min(ray.limit or 5, 5) for ray in rays if ray.mode == "slide"]
    return max(1, round(sum(slides) / 8 + (len(rays) - len(slides)) * 3 / 16))


@cache
def _familiar(rays: tuple[Ray, ...]) -> tuple[str, int] | None:
    """The usual name and value of a piece with these moves."""
    return next((v for betza, v in _FAMILIAR.items() if set(as_played(betza)) == set(rays)), None)


def read_army(options: Options, start: Start, inherited: Iterable[Kind]) -> Army:
    """A kind keeps the name that it has among the `inherited` ones."""
    owners = _owners(options, start)
    order = list(PIECE_TYPES)
    kinds = [
        Kind(
            piece_type,
            base,
            "+" * bool(base) + options.letters[base or piece_type].upper(),
            frozenset(owners[piece_type, base]),
            as_played(betza_of(options, piece_type)),
        )
        for piece_type, base in sorted(
            owners, key=lambda k: (bool(k[1]), order.index(k[1] or k[0]))
        )
    ]
    return Army(_named(options, kinds, list(inherited)))


def _owners(options: Options, start: Start) -> dict[tuple[str, str | None], set[int]]:
    """By type and base: the sides that can come to have such a piece."""
    promotions = options.table("promotedPieceType")
    waiting: list[tuple[str, str | None, int]] = []
    for man in (*start.men.values(), *start.hand):
        own = type_of(options, man) or ""
        waiting.append(
            (promotions[own], own, man.side) if "+" in man.symbol else (own, None, man.side)
        )
    if options.flag("endlessSupply") and options.flag("pieceDrops"):
        waiting += [(each, None, side) for each in options.letters for side in (0, 1)]
    found: dict[tuple[str, str | None], set[int]] = {}
    while waiting:
        piece_type, base, side = waiting.pop()
        if side not in found.setdefault((piece_type, base), set()):
            found[piece_type, base].add(side)
            waiting += _successors(options, piece_type, base, side)
    return found


def _successors(
    options: Options, piece_type: str, base: str | None, side: int
) -> Iterator[tuple[str, str | None, int]]:
    has_zone = bool(options.area("promotionRegion")[side]) and piece_type != "king"
    into = options.table("promotedPieceType").get(piece_type)
    if into and (has_zone or options.flag("dropPromoted")):
        if into not in options.letters:
            hint = f"'{into}' was removed, or another type took its letter: give it a new one"
            raise inexpressible(options, "promotedPieceType", "into a piece with no letter", hint)
        yield into, piece_type, side
    if has_zone and promotes_by_choice(options, piece_type, side):
        yield from ((each, None, side) for each in options.types("promotionPieceTypes", side))
        if (pawn := main_pawn(options, side)) and options.types("promotionPieceTypes", side):
            yield pawn, None, 1 - side
    if base and options.flag("pieceDemotion"):
        yield base, None, side
    if options.flag("capturesToHand") and piece_type != "king":
        yield piece_type if options.flag("dropLoop") else base or piece_type, None, 1 - side
    if options.word("flipEnclosedPieces") != "none":
        yield piece_type, base, 1 - side


def main_pawn(options: Options, side: int) -> str | None:
    """What a side's piece goes to hand as, if it was promoted by choice from any type at all."""
    listed = options.types("promotionPawnTypes", side)
    returns = options.flag("capturesToHand") and not options.flag("dropLoop")
    return listed[-1] if returns and listed and listed[-1] in options.letters else None


def promotes_by_choice(options: Options, piece_type: str, side: int) -> bool:
    return piece_type == "pawn" or piece_type in options.types("promotionPawnTypes", side)


def _named(options: Options, kinds: list[Kind], inherited: list[Kind]) -> list[Kind]:
    names: dict[Kind, str] = {}
    for kind in kinds:
        if name := next((each.name for each in inherited if _is_same(kind, each)), None):
            names[kind] = name
    for kind in sorted(kinds, key=lambda kind: (bool(kind.base), kind.type.startswith("custom"))):
        if kind not in names:
            bases = (names[each] for each in names if (each.type, each.base) == (kind.base, None))
            choices = _names_for(options, kind, kinds, inherited, next(bases, ""))
            names[kind] = next(name for name in choices if name not in names.values())
    return [replace(kind, name=names[kind]) for kind in kinds]


def _is_same(kind: Kind, inherited: Kind) -> bool:
    if (kind.type, kind.base) != (inherited.type, inherited.base):
        return False
    return not kind.type.startswith("custom") or kind.rays == inherited.rays


def _names_for(
    options: Options, kind: Kind, kinds: list[Kind], inherited: list[Kind], base: str
) -> Iterator[str]:
    """The best first."""
    is_custom = kind.type.startswith("custom")
    usual = (_familiar(kind.rays) or ("",))[0] if is_custom else PIECE_TYPES[kind.type].name
    if kind.base:
        if usual and sum(each.type == kind.type for each in kinds) == 1:
            yield usual
        yield f"Promoted{base}"
    elif kind.symbol == "K" and (
        usual == "Man" or kind.type in options.types("extinctionPieceTypes")
    ):
        yield "King"
    elif kind.type in options.types("promotionPawnTypes", min(kind.owners)):
        yield "Pawn"
    if usual:
        yield usual
    yield from (each.name for each in inherited if each.symbol == kind.symbol)
    if kind.rays and not any(ray.captures for ray in kind.rays):
        peaceful = _familiar(kind.rays + tuple(ray._replace(captures=True) for ray in kind.rays))
        yield f"Quiet{peaceful[0]}" if peaceful else "Runner"
    yield f"{'Promoted' * bool(kind.base)}Piece{kind.symbol[-1]}"
