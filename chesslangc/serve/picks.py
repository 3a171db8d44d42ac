"""Each legal move as what a player picks on the page to make it, such as two squares and a type."""

from collections import Counter
from collections.abc import Iterator

from chesslang import Game, Move, MoveKind
from chesslangc.play.text import spelled


def picks_of(game: Game) -> dict[Move, list[str]]:
    """No two moves have the same picks."""
    legal = game.legal_moves
    ways = {move: (_held(game, move), *_route(move)) for move in legal}
    endings = Counter(
        way for way, _ in {(ways[move], move.promotion or move.drop) for move in legal}
    )
    found = {move: list(_picks(game, move, endings[ways[move]] > 1)) for move in legal}
    uses = Counter(map(tuple, found.values()))
    for move, picks in found.items():
        if uses[tuple(picks)] > 1:
            picks.append(f"value:{game.san(move)}")
    return found


def _route(move: Move) -> tuple[int | None, int | None]:
    return move.from_square, move.to_square


def _held(game: Game, move: Move) -> str | None:
    """The type that a drop takes from the hand, which may be dropped as another."""
    if not move.drop or move.drop in (hand := game.hand(game.turn)):
        return move.drop
    types = game.spec.piece_types
    return next(name for name in types if name in hand and move.drop in types[name].drops_as)


def _picks(game: Game, move: Move, may_choose_type: bool) -> Iterator[str]:
    names = game.spec.board.names
    if move.kind is MoveKind.ACTION:
        yield f"action:{move.action}"
    elif move.drop:
        yield f"hand:{_held(game, move)}"
    elif move.kind is MoveKind.PASS:
        yield "pass"
    if move.kind is MoveKind.ANSWER:
        yield from _answer(game, move)
        return
    yield from (f"square:{names[square]}" for square in _route(move) if square is not None)
    if may_choose_type and move.drop:
        yield f"drop:{move.drop}"
    elif may_choose_type and (piece := game.piece_at(move.from_square)):
        yield f"promote:{move.promotion}" if move.promotion else f"stay:{piece.type}"
    if move.action:
        if move.kind is not MoveKind.ACTION:
            yield f"action:{move.action}"
        for kind, value in zip(game.spec.actions[move.action].choices, move.choices, strict=True):
            yield _choice(game, value, kind in ("square", "piece"))


def _answer(game: Game, move: Move) -> list[str]:
    """Only its spelling tells a square from a number."""
    if not move.choices:
        return [f"answer:{move.uci()}"]
    words = move.uci().removeprefix("@").split(":")
    return [
        _choice(game, value, game.spec.board.find(word) == value)
        for word, value in zip(words, move.choices, strict=True)
    ]


def _choice(game: Game, value: object, is_square: bool) -> str:
    if is_square and isinstance(value, int):
        return f"square:{game.spec.board.names[value]}"
    if value in game.spec.piece_types:
        return f"type:{value}"
    return f"value:{value if isinstance(value, str) else spelled(value)}"
