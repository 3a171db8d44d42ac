"""Games in Portable Game Notation, on any board."""

import io
import json
import os
import random
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import chess.pgn
import chess.variant

from chesslang.board.moves import Move
from chesslang.engine.setting_up.given_fen import as_plain_fen
from chesslang.errors import ChessLangError, SavedGameError
from chesslang.formats.pgn_reader import RESULTS, Record, read_records
from chesslang.formats.san import UCI, find_san, find_san_quickly, find_uci
from chesslang.formats.saved import TEXT_WANTED, opening_as_json, opening_from_json, replaying
from chesslang.opening import Opening
from chesslang.replay import Replay

if TYPE_CHECKING:
    from chesslang.game import Game

_Game = TypeVar("_Game", bound="Game")

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
# These tags hold a field of a saved game.
_JSON_TAGS = {
    "Seed": "seed",
    "Rolls": "rolls",
    "State": "state",
    "Reseeds": "reseeds",
    "GivenRolls": "given_rolls",
    "FreshStarts": "fresh_starts",
}
_NO_SEED = "depends on chance, but the PGN has no Seed tag"
_SHUFFLED = "Shuffled"  # the seed made the position, and the FEN tag is for other programs


class PgnGame:
    """One game of a PGN file, read but not yet played."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.tags: Mapping[str, str] = record.tags
        self.moves: Sequence[str] = record.moves
        if record.result and record.tags.get("Result", "*") == "*":
            record.tags["Result"] = record.result

    def replay(self, game_class: type[_Game]) -> _Game:
        """The game after its main line, under the rules of `game_class`."""
        try:
            return _play(game_class, self._record)
        except SavedGameError as error:
            variant = self.tags.get("Variant", "")
            if variant.casefold() in ("", _variant(game_class).casefold()):
                raise
            note = f"its Variant is {variant!r}, and this is {game_class.name!r}"
            raise SavedGameError(f"{error}; {note}") from error.__cause__

    def __repr__(self) -> str:
        white, black = (self.tags.get(side, "?") for side in ("White", "Black"))
        return f"<PgnGame: {white} - {black}, {len(self.moves)} moves>"


def read_pgn(file: Iterable[str]) -> Iterator[PgnGame]:
    if isinstance(file, str | bytes | os.PathLike | io.RawIOBase | io.BufferedIOBase):
        wanted = "a file that is open as text, from open(name) or io.StringIO(text)"
        raise TypeError(f"read_pgn takes {wanted}, not {type(file).__name__}")
    return map(PgnGame, read_records(file))


def to_pgn(game: "Game", tags: Mapping[str, str] | None = None) -> str:
    """`tags` adds to the tags, and can give the `Result` of a game that the rules did not end."""
    opening, moves = game._record()
    replay = replaying(type(game), opening)
    own = _opening_tags(replay.game, opening)
    given = {name: str(value) for name, value in (tags or {}).items()}
    _refuse_wrong_tags(given, own, game)
    written = {**_ROSTER, "Result": _result(game), "Variant": _variant(type(game)), **own, **given}
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in written.items()]
    movetext = " ".join([*_numbered(replay, moves), written["Result"]])
    wrapped = textwrap.wrap(movetext, 79, break_long_words=False, break_on_hyphens=False)
    return "\n".join([*lines, "", *(line.replace("\0", " ") for line in wrapped), "", ""])


def from_pgn(game_class: type[_Game], text: str, index: int | None = None) -> _Game:
    """The main line of the game in `text`. Where there are several, `index` picks one, from 0."""
    if not isinstance(text, str):
        raise SavedGameError(f"from_pgn takes {TEXT_WANTED}, not {type(text).__name__}")
    records = list(read_records(io.StringIO(text)))
    return PgnGame(_chosen(records, index)).replay(game_class)


def _result(game: "Game") -> str:
    """A result that was read, such as a resignation, holds until the moves change."""
    recorded = game._recorded
    return recorded[1] if recorded and recorded[0] == game.move_stack else game.result()


def _variant(game_class: type["Game"]) -> str:
    """Other programs pick their rules by this tag, so a title must not pass for another game."""
    if game_class._pgn_variant:
        return game_class._pgn_variant
    title = game_class.name
    if title.removesuffix(" Chess") in (each.aliases[0] for each in chess.variant.VARIANTS):
        return title.removesuffix(" Chess")
    with suppress(ValueError):
        if title != "Chess960" and chess.pgn.Headers({"Variant": _escaped(title)}).variant():
            return f"{title} (ChessLang)"
    return title


def _opening_tags(start: "Game", opening: Opening) -> dict[str, str]:
    tags = {}
    if opening.fen is not None:
        tags = {"SetUp": "1", "FEN": as_plain_fen(start._state.rules, opening.fen)}
    elif start.spec.is_shuffled:
        tags = {"SetUp": "1", "FEN": start.fen(), _SHUFFLED: "1"}
    fields = opening_as_json(opening)
    return tags | {
        name: json.dumps(value)
        for name, key in _JSON_TAGS.items()
        if (value := fields.get(key)) not in (None, {}, [])
    }


def _refuse_wrong_tags(tags: Mapping[str, str], own: Mapping[str, str], game: "Game") -> None:
    for name, value in tags.items():
        if not re.fullmatch(r"[A-Za-z0-9][\w+#=:-]*", name, re.ASCII):
            raise ValueError(f"a PGN tag's name has letters, digits and '_' only, unlike {name!r}")
        is_reserved = name in own or name in ("FEN", "SetUp", _SHUFFLED) or _is_ours(name, value)
        if is_reserved and value != own.get(name):
            raise ValueError(f"the {name} tag comes from the game, and cannot be given")
    allowed = RESULTS if game.legal_moves else (game.result(),)
    if tags.get("Result", allowed[-1]) not in allowed:
        raise ValueError(f"the Result of this game can only be {' or '.join(allowed)}")


def _escaped(value: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in value)
    return re.sub(r'["\\]', r"\\\g<0>", printable)


def _numbered(replay: Replay[Any], moves: list[Move]) -> Iterator[str]:
    """A number goes before each of White's turns, tied to its move by a NUL until lines are cut."""
    game, last_turn = replay.game, None
    for move in moves:
        turn, is_white = game.ply() + 1, game.turn == "White"
        is_numbered = turn != last_turn and (is_white or last_turn is None)
        number = f"{(turn + 1) // 2}{'.' if is_white else '...'}\0"
        yield number * is_numbered + game.san(move)
        replay.push(move)
        last_turn = turn


def _chosen(records: list[Record], index: int | None) -> Record:
    if not records:
        raise SavedGameError("the PGN holds no game")
    if index is None and len(records) > 1:
        damage = next((record.damage for record in records if record.damage), None)
        raise SavedGameError(damage or f"the PGN holds {len(records)} games: pick one with index=")
    if not -len(records) <= (index or 0) < len(records):
        raise SavedGameError(f"the PGN holds {len(records)} games, so none has index {index}")
    return records[index or 0]


def _is_ours(name: str, value: str) -> bool:
    """Other people use the same names, as in `[State "Texas"]`. Any text serves as a seed."""
    return name == "Seed" or (name in _JSON_TAGS and value.startswith(("{", "[")))


def _opening(tags: Mapping[str, str]) -> Opening:
    is_shuffled = tags.get(_SHUFFLED) == "1" and "Seed" in tags
    fields: dict[str, Any] = {
        "fen": None if is_shuffled else tags.get("FEN") or None,
        "seed": random.SystemRandom().getrandbits(48),
    }
    for name, value in tags.items():
        if _is_ours(name, value):
            try:
                fields[_JSON_TAGS[name]] = json.loads(value)
            except (ValueError, RecursionError):
                fields[_JSON_TAGS[name]] = value  # right for a seed; the others are refused below
    return opening_from_json(fields)


def _play(game_class: type[_Game], record: Record) -> _Game:
    if record.damage:
        raise SavedGameError(record.damage)
    opening = _opening(record.tags)
    replay = replaying(game_class, opening)
    game = replay.game
    if opening.fen is None and record.tags.get("FEN") and record.tags["FEN"] != game.fen():
        raise SavedGameError(f"the seed gives the position {game.fen()}, not that of the FEN tag")
    chance, has_seed = game._state.chance, "Seed" in record.tags
    if chance.drawn and not has_seed:
        raise SavedGameError(f"the start {_NO_SEED}")
    for index, text in enumerate(record.moves):
        try:
            move = game._ask(find_san_quickly, game._state, text) or _find(game, text)
            replay.push(move, is_legal=True)
        except ChessLangError as error:
            raise SavedGameError(f"{_place(record, index)} does not replay: {error}") from error
        if chance.drawn and not has_seed:
            raise SavedGameError(f"{_place(record, index)} {_NO_SEED}")
    _record_result(game, record)
    return replay.finish()


def _find(game: "Game", text: str) -> Move:
    """As UCI, which is read in any letter case, `A1a3` would be another piece's move."""
    is_uci = UCI.fullmatch(text.partition(",")[0])
    return game._find(text, find_uci, find_san) if is_uci else game._find(text, find_san)


def _place(record: Record, index: int) -> str:
    return f"move {index + 1} ({record.moves[index]}, line {record.lines[index]})"


def _record_result(game: "Game", record: Record) -> None:
    """A game with moves left may have been resigned, or lost on time."""
    last = f"move {len(record.moves)} ({record.moves[-1]})" if record.moves else "its tags"
    # Other programs may leave the closing result out, but `to_pgn` never does.
    if record.result is None and record.tags.keys() >= {"Variant", "Seed"}:
        raise SavedGameError(f"the PGN is cut short after {last}: it does not end in a result")
    result = record.tags.get("Result") if record.result in (None, "*") else record.result
    if result not in RESULTS or result == "*":
        return
    if not game.legal_moves and game.result() != result:
        raise SavedGameError(
            f"after {last} the game ends {game.result()}, but the PGN says {result}"
        )
    game._recorded = game.move_stack, result
