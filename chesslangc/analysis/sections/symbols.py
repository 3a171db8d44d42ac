"""Gives each piece type its letter in FEN and SAN, and an effect its sign in FEN."""

from collections.abc import Iterator
from itertools import chain
from string import ascii_uppercase

from chesslang.board.fen_reader import SIGNS
from chesslangc.analysis.inheritance.entries import items_of
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import GameModel, PieceModel
from chesslangc.analysis.sections.occurrence import occurring_types
from chesslangc.source import Span
from chesslangc.syntax import nodes


def _is_letter(char: str) -> bool:
    """One with a capital for White and a small form for Black."""
    return len(char) == 1 and char.isalpha() and char.lower() != char == char.lower().upper()


def _as_symbol(text: str) -> str:
    return text.upper() if _is_letter(text.upper().removeprefix("+")) else ""


def _declared(world: World, piece: nodes.Braced) -> str:
    node = world.fields(piece).value("symbol")
    return (node and world.reader.name(node, "symbol")) or ""


def _listed(world: World, owner: nodes.Braced, key: str) -> list[tuple[str, Span]]:
    listed = world.fields(owner).value(key)
    items = () if listed is None else items_of(listed) if key == "aliases" else (listed,)
    names = [(world.reader.name(item, "symbol"), item.span) for item in items]
    return [(name, span) for name, span in names if name is not None]


def letters_in_force(world: World, layer: int) -> dict[str, str]:
    """The types by symbol, as a FEN in this layer means them."""
    pieces = [
        each
        for program in world.layers[: layer + 1]
        for each in program.declarations
        if isinstance(each, nodes.Braced) and each.keyword in ("piece", "extend")
    ]
    initials = {
        each.name.name[0].upper(): each.name.name
        for each in reversed(pieces)
        if each.keyword == "piece"
    }
    aliases = {
        _as_symbol(text): each.name.name
        for each in pieces
        for text, _ in _listed(world, each, "aliases")
    }
    return (
        aliases | initials | {_as_symbol(_declared(world, each)): each.name.name for each in pieces}
    )


def unpromoted_type(world: World, name: str) -> str | None:
    """For a type whose symbol is like "+P", the one whose symbol is "P"."""
    symbol = _as_symbol(_declared(world, world.pieces[name]))
    letters = letters_in_force(world, len(world.layers) - 1)
    return letters.get(symbol[1:]) if symbol.startswith("+") else None


def effects_by_sign(world: World) -> dict[str, str]:
    return {
        sign: name
        for name, node in world.effects.items()
        for sign, _ in (*_listed(world, node, "symbol"), *_listed(world, node, "aliases"))
    }


def assign_symbols(world: World, game: GameModel) -> None:
    occurring = occurring_types(game)
    taken: dict[str, PieceModel] = {}
    spare = _spare_letters()
    for occurs in (True, False):
        pieces = [piece for piece in game.pieces if (piece.name in occurring) == occurs]
        for piece in pieces:
            _claim_declared(world, piece, taken, may_warn=occurs)
        for piece in pieces:
            if not piece.symbol:
                own = (letter for letter in piece.name.upper() if letter in ascii_uppercase)
                piece.symbol = next((each for each in chain(own, spare) if each not in taken), "")
                taken[piece.symbol] = piece
            if not piece.symbol:
                world.report.error(piece.span, "there are more piece types than letters")
                return
    for piece in game.pieces:
        piece.aliases = _aliases(world, piece, taken)
    _assign_signs(world, game)
    _note_demotions(game.pieces, taken)
    _note_absences(world, [piece for piece in game.pieces if piece.name not in occurring])


def _aliases(world: World, piece: PieceModel, taken: dict[str, PieceModel]) -> tuple[str, ...]:
    """A new piece in a later file takes its letter away from an inherited alias."""
    node = world.pieces[piece.name]
    if piece.name in world.replaced and world.fields(node).value("aliases") is None:
        node = world.replaced[piece.name]
    sources = [layer.source for layer in world.layers]
    found = []
    for text, span in _listed(world, node, "aliases"):
        owner = taken.get(alias := _as_symbol(text), piece)
        is_later = sources.index(owner.span.source) > sources.index(span.source)
        if not alias:
            world.report.error(span, f"an alias is one letter, or '+' and a letter, not {text!r}")
        elif owner is piece or owner.name in world.replaced or not is_later:
            found.append(alias)
    return tuple(found)


def _assign_signs(world: World, game: GameModel) -> None:
    taken: dict[str, str] = {}

    def signs(node: nodes.Braced, key: str) -> Iterator[str]:
        for sign, span in _listed(world, node, key):
            if sign not in SIGNS:
                world.report.error(
                    span, f"an effect's sign is one of {' '.join(SIGNS)}, not {sign!r}"
                )
            elif taken.setdefault(sign, node.name.name) != node.name.name:
                world.report.error(span, f"the sign '{sign}' already stands for {taken[sign]}")
            yield sign

    for effect in game.effects:
        effect.symbol = "".join(signs(world.effects[effect.name], "symbol"))
        effect.aliases = tuple(signs(world.effects[effect.name], "aliases"))


def _note_absences(world: World, unused: list[PieceModel]) -> None:
    """A game that takes over an inherited letter has its own army, and a FEN must keep to that."""
    symbols = (_as_symbol(_declared(world, world.pieces[piece.name])) for piece in unused)
    if any(
        symbol and symbol != piece.symbol for symbol, piece in zip(symbols, unused, strict=True)
    ):
        for piece in unused:
            piece.is_absent = True


def _claim_declared(
    world: World, piece: PieceModel, taken: dict[str, PieceModel], may_warn: bool
) -> None:
    node = world.pieces[piece.name]
    declared = _declared(world, node)
    inherited = _declared(world, world.replaced[piece.name]) if piece.name in world.replaced else ""
    symbol = _as_symbol(declared or inherited)
    if symbol and symbol not in taken:
        piece.symbol, taken[symbol] = symbol, piece
        return
    piece.display = declared
    place = world.fields(node).value("symbol")
    if symbol and place and may_warn:
        message = (
            f"the symbol '{symbol}' is {taken[symbol].name}'s, so {piece.name} gets another letter"
        )
        world.report.warning(place.span, message, "choose a free letter")


def _spare_letters() -> Iterator[str]:
    return filter(_is_letter, map(chr, range(0x2200)))


def _note_demotions(pieces: list[PieceModel], by_symbol: dict[str, PieceModel]) -> None:
    promoted_from = {name: piece.name for piece in pieces for name in piece.drops_as} | {
        name: piece.name
        for piece in reversed(pieces)
        for line in piece.promotions
        for name in line.types
        if not (piece.demotes and by_symbol.get(piece.symbol[1:], piece).name == name)
    }
    for piece in pieces:
        base = by_symbol.get(piece.symbol[1:]) if piece.symbol.startswith("+") else None
        piece.demotes_to = base.name if base else promoted_from.get(piece.name)
