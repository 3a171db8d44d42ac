"""Saved games as files. A name that ends in `.pgn` means PGN, and any other means JSON."""

from pathlib import PurePath

from chesslang import Game


def _is_pgn(name: str) -> bool:
    return PurePath(name).suffix.lower() == ".pgn"


def saved(game: Game, name: str) -> str:
    return game.to_pgn() if _is_pgn(name) else game.to_json()


def loaded(variant: type[Game], name: str, data: bytes) -> Game:
    if _is_pgn(name):
        return variant.from_pgn(data.decode("utf-8-sig", "replace"))
    return variant.from_json(data)
