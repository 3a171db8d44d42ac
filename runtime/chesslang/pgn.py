"""Games in Portable Game Notation, on any board."""

import json
import random
import re
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import chess.variant

from chesslang.errors import ChessLangError, SavedGameError
from chesslang.game import Game, Opening
from chesslang.notation.pgn_reader import Record, read_records
from chesslang.notation.san import UCI
from chesslang.saved import TEXT_WANTED, opening_as_json, opening_from_json, replaying

_Game = TypeVar("_Game", bound=Game)

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_JSON_TAGS = ("Seed", "Rolls", "State", "Reseeds")  # as in a saved game
_SHUFFLED = "Shuffled"  # the seed made the position, and the FEN tag is for other programs
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")


def to_pgn(game: Game, tags: Mapping[str, str] | None = None) -> str:
    """`tags` adds to the tags, and can give the `Result` of a game that the rules did not end."""
    replay = replaying(type(game), game._opening)
    own = _opening_tags(replay)
    given = {name: str(value) for name, value in (tags or {}).items()}
    _refuse_wrong_tags(given, game)
    written = {**_ROSTER, "Result": game.result(), "Variant": _variant(game.name), **own, **given}
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in written.items()]
    movetext = " ".join([*_numbered(replay, game), written["Result"]])
    wrapped = textwrap.wrap(movetext, 79, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*lines, "", *(line.replace("\0", " ") for line in wrapped), ""])


def from_pgn(game_class: type[_Game], text: str, index: int | None = None) -> _Game:
    """The main line of the game in `text`. Where there are several, `index` picks one, from 0."""
    if not isinstance(text, str):
        raise SavedGameError(f"from_pgn takes {TEXT_WANTED}, not {type(text).__name__}")
    record = _chosen(read_records(text), index)
    try:
        game = _play(game_class, record)
    except SavedGameError as error:
        variant = record.tags.get("Variant", "")
        if variant.casefold() in ("", _variant(game_class.name).casefold()):
            raise
        note = f"its Variant is {variant!r}, and this is {game_class.name!r}"
        raise SavedGameError(f"{error}; {note}") from error.__cause__
    game._engine.replaying = False
    return game


def _variant(title: str) -> str:
    """Other programs know a game by python-chess's name for it, where it has one."""
    for name in (title, re.sub(r"(?i) chess$", "", title)):
        with suppress(ValueError):
            return chess.variant.find_variant(name).aliases[0]
    return title


def _opening_tags(start: Game) -> dict[str, str]:
    opening, tags = start._opening, {}
    if opening.fen is not None:
        tags = {"SetUp": "1", "FEN": " ".join(opening.fen.split())}
    elif start._engine.shuffled:
        tags = {"SetUp": "1", "FEN": start.fen(), _SHUFFLED: "1"}
    fields = opening_as_json(opening)
    return tags | {
        name: json.dumps(value)
        for name in _JSON_TAGS
        if (value := fields[name.lower()]) not in (None, {}, [])
    }


def _refuse_wrong_tags(tags: Mapping[str, str], game: Game) -> None:
    for name in tags:
        if not re.fullmatch(r"[A-Za-z0-9]\w*", name, re.ASCII):
            raise ValueError(f"a PGN tag's name has letters, digits and '_' only, unlike {name!r}")
        if name in ("FEN", "SetUp", _SHUFFLED, *_JSON_TAGS):
            raise ValueError(f"the {name} tag comes from the game, and cannot be given")
    allowed = _RESULTS if game.legal_moves else (game.result(),)
    if tags.get("Result", allowed[-1]) not in allowed:
        raise ValueError(f"the Result of this game can only be {' or '.join(allowed)}")


def _escaped(value: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in value)
    return re.sub(r'["\\]', r"\\\g<0>", printable)


def _numbered(replay: Game, game: Game) -> Iterator[str]:
    """A number goes before each of White's turns, tied to its move by a NUL until lines are cut."""
    last_turn = None
    for move in game.move_stack:
        turn, is_white = replay._engine.turn_number, replay.turn == "White"
        is_numbered = turn != last_turn and (is_white or last_turn is None)
        number = f"{(turn + 1) // 2}{'.' if is_white else '...'}\0"
        yield number * is_numbered + replay.san(move)
        replay.push(move)
        last_turn = turn


def _chosen(records: list[Record], index: int | None) -> Record:
    if not records:
        raise SavedGameError("the PGN holds no game")
    if index is None and len(records) > 1:
        raise SavedGameError(f"the PGN holds {len(records)} games: pick one with index=")
    if not -len(records) <= (index or 0) < len(records):
        raise SavedGameError(f"the PGN holds {len(records)} games, so none has index {index}")
    return records[index or 0]


def _opening(tags: Mapping[str, str]) -> Opening:
    fields: dict[str, Any] = {
        "fen": None if _SHUFFLED in tags and "Seed" in tags else tags.get("FEN"),
        "seed": random.SystemRandom().getrandbits(48),
    }
    for name in filter(tags.__contains__, _JSON_TAGS):
        try:
            fields[name.lower()] = json.loads(tags[name])
        except (ValueError, RecursionError):
            fields[name.lower()] = tags[name]  # right for a seed; the others are refused below
    return opening_from_json(fields)


def _play(game_class: type[_Game], record: Record) -> _Game:
    opening = _opening(record.tags)
    game = replaying(game_class, opening)
    if opening.fen is None and record.tags.get("FEN") not in (None, game.fen()):
        raise SavedGameError(f"the seed gives the position {game.fen()}, not that of the FEN tag")
    _require_seed(game, record, "the start")
    for number, (text, line) in enumerate(record.moves, 1):
        place = f"move {number} ({text}, line {line})"
        try:
            # As UCI, which is read in any letter case, `A1a3` would be another piece's move.
            (game.push if UCI.fullmatch(text) else game.push_san)(text)
        except ChessLangError as error:
            _require_seed(game, record, place)
            raise SavedGameError(f"{place} does not replay: {error}") from error
        _require_seed(game, record, place)
    _check_result(game, record)
    return game


def _require_seed(game: Game, record: Record, place: str) -> None:
    if game._engine.chance.drawn and "Seed" not in record.tags:
        raise SavedGameError(f"{place} depends on chance, but the PGN has no Seed tag")


def _check_result(game: Game, record: Record) -> None:
    """A game with moves left may have been resigned, or lost on time."""
    last = f"move {len(record.moves)} ({record.moves[-1][0]})" if record.moves else "its tags"
    if record.result is None and record.tags:
        raise SavedGameError(f"the PGN is cut short after {last}: it does not end in a result")
    if record.result not in (None, "*") and not game.legal_moves and game.result() != record.result:
        raise SavedGameError(
            f"after {last} the game ends {game.result()}, but the PGN says {record.result}"
        )
