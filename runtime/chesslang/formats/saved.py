"""Saved games: how a game began, its moves, and where they led."""

import json
import math
import re
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from chesslang.board.pieces import Piece
from chesslang.chance import Fork, Seed
from chesslang.engine.moves.endings import has_own_claims
from chesslang.errors import ChessLangError, RuleError, SavedGameError
from chesslang.formats import fen_writer
from chesslang.formats.san import find_uci
from chesslang.opening import Opening
from chesslang.replay import Replay
from chesslang.sides import SIDES

if TYPE_CHECKING:
    from chesslang.game import Game

# Version 2 adds "given_rolls" and "fresh_starts". A game that needs neither is saved in version 1.
FORMAT, VERSION = "chesslang-game", 2
TEXT_WANTED = "a file's text, as from Path(name).read_text()"

_Game = TypeVar("_Game", bound="Game")
_Json = dict[str, Any]


def to_json(game: "Game") -> str:
    opening, moves = game._record()
    replay = replaying(type(game), opening)
    checksums = [_checksum(replay.game)]
    for move in moves:
        replay.push(move)
        checksums.append(_checksum(replay.game))
    record = {
        "format": FORMAT,
        "version": 2 if opening.given_rolls or opening.fresh_starts else 1,
        "game": game.name,
        **opening_as_json(opening),
        "moves": [move.uci() for move in moves],
        "checksums": checksums,
        "final": _position(game),
    }
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_json(game_class: type[_Game], text: str | bytes) -> _Game:
    record = _read(text)
    opening = opening_from_json(record)
    moves = _field(record, "moves", "a list of moves", _list_of(_is_text))
    checksums = _field(record, "checksums", "a list of texts", _or_null(_list_of(_is_text)))
    final = _field(record, "final", "a position", _is_object)
    try:
        replay = _play(game_class, opening, moves)
        found = _position(replay.game)
        # Such a claim changes no move, so a game that was saved before it was a rule still opens.
        if has_own_claims(replay.game._state) and _unless_failing(lambda: replay.game.legal_moves):
            del found["outcome"]
        if differences := _differences(final, found):
            place = _after(len(moves), moves)
            raise SavedGameError(f"the position {place} is not the saved one: {differences}")
    except SavedGameError as error:
        notes = [str(error), _first_difference(game_class, opening, moves, checksums or [])]
        if record.get("game", game_class.name) != game_class.name:
            notes.append(f"it was saved from {record['game']!r}, not {game_class.name!r}")
        raise SavedGameError("; ".join(filter(None, notes))) from error.__cause__
    return replay.finish()


def replaying(game_class: type[_Game], opening: Opening) -> Replay[_Game]:
    try:
        return Replay(game_class, opening)
    except (ChessLangError, RecursionError) as error:
        raise SavedGameError(f"the game does not start: {error}") from error


def opening_as_json(opening: Opening) -> _Json:
    given_rolls = [{"after": made, "faces": faces} for made, faces in opening.given_rolls]
    if_any = {"given_rolls": given_rolls, "fresh_starts": opening.fresh_starts}
    return {
        "fen": opening.fen,
        "seed": _seed_as_json(opening.seed),
        "rolls": opening.rolls,
        "state": opening.state,
        "reseeds": [
            {"drawn": fork.drawn, "used": fork.used, "seed": _seed_as_json(fork.seed)}
            for fork in opening.forks
        ],
        **{key: value for key, value in if_any.items() if value},
    }


def opening_from_json(record: _Json) -> Opening:
    fen = _field(record, "fen", "a FEN or null", _or_null(_is_text))
    rolls = _field(record, "rolls", "a list of faces or null", _or_null(_list_of(_is_whole)))
    state = _field(record, "state", "an object of objects", _or_null(_is_state))
    reseeds = _field(record, "reseeds", "a list of objects", _or_null(_list_of(_is_object)))
    rolls = None if rolls is None else tuple(rolls)
    given = _field(record, "given_rolls", "a list of objects", _or_null(_list_of(_is_object)))
    fresh_starts = _field(record, "fresh_starts", "a list of counts", _or_null(_list_of(_is_count)))
    forks, given_rolls = tuple(map(_fork, reseeds or ())), tuple(map(_given_rolls, given or ()))
    return Opening(
        fen, _seed(record), rolls, state or {}, forks, given_rolls, tuple(fresh_starts or ())
    )


def _given_rolls(record: _Json) -> tuple[int, tuple[int, ...]]:
    faces = _field(record, "faces", "a list of faces", _list_of(_is_whole))
    return _field(record, "after", "a count", _is_count), tuple(faces)


def _fork(record: _Json) -> Fork:
    drawn, used = (_field(record, key, "a count", _is_count) for key in ("drawn", "used"))
    return Fork(drawn, used, _seed(record))


def _seed_as_json(seed: Seed) -> object:
    return {"hex": seed.hex()} if isinstance(seed, bytes | bytearray) else seed


def _seed(record: _Json) -> Seed:
    seed: Seed | _Json = _field(record, "seed", "a number, text or bytes", _is_seed)
    return bytes.fromhex(seed["hex"]) if isinstance(seed, dict) else seed


def _read(text: str | bytes) -> _Json:
    if not isinstance(text, str | bytes | bytearray):
        raise SavedGameError(f"from_json takes {TEXT_WANTED}, not {type(text).__name__}")
    try:
        if not isinstance(text, str):
            text = text.decode(json.detect_encoding(text))
        record = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        if error.doc.strip() and "{" not in error.doc:
            message = f"this is not a saved game: from_json takes {TEXT_WANTED}"
            raise SavedGameError(message) from None
        raise SavedGameError(_damage(error)) from None
    except (ValueError, RecursionError) as error:
        raise SavedGameError(f"this is not a saved game: {error}") from None
    if not _is_object(record) or record.get("format") != FORMAT:
        raise SavedGameError(f'this is not a saved game: it lacks "format": "{FORMAT}"')
    version = _field(record, "version", "a number from 1", lambda n: _is_whole(n) and n > 0)
    if version > VERSION:
        raise SavedGameError(
            f"the game is saved in version {version} of the format, "
            f"but this release reads up to version {VERSION}: upgrade chesslangc"
        )
    return dict(record)


def _damage(error: json.JSONDecodeError) -> str:
    """Says how much of the game is there before the text stops being JSON."""
    place = f"line {error.lineno}, column {error.colno}"
    listed = re.findall(r'"moves"\s*:\s*\[((?:\s*"[^"]*"\s*,?)*)', error.doc[: error.pos])
    moves = re.findall(r'"([^"]*)"', listed[-1]) if listed else []
    extent = _after(len(moves), moves) if moves else "before its first move"
    return f"the saved game is cut short or damaged {extent} ({place})"


def _play(game_class: type[_Game], opening: Opening, moves: list[str]) -> Replay[_Game]:
    replay = replaying(game_class, opening)
    for number, move in enumerate(moves, 1):
        try:
            replay.push(replay.game._find(move, find_uci))
        except ChessLangError as error:
            raise SavedGameError(f"move {number} ({move}) does not replay: {error}") from error
    return replay


def _first_difference(
    game_class: type["Game"], opening: Opening, moves: list[str], checksums: list[str]
) -> str:
    """A changed rule may show many moves after it first had an effect."""
    with suppress(ChessLangError):
        replay = replaying(game_class, opening)
        for played, checksum in enumerate(checksums[: len(moves) + 1]):
            if played:
                replay.push(replay.game._find(moves[played - 1], find_uci))
            if _checksum(replay.game) != checksum:
                return f"the game first differs {_after(played, moves)}"
    return ""


def _after(played: int, moves: list[str]) -> str:
    return f"after move {played} ({moves[played - 1]})" if played else "at the start"


def _position(game: "Game") -> _Json:
    """Part of the format: a change here would turn away the games saved so far."""
    outcome = _unless_failing(game.outcome)
    return {
        **_board(game),
        "outcome": outcome and {"result": outcome.result(), "reason": outcome.reason},
    }


def _board(game: "Game") -> _Json:
    names = game.spec.board.names
    holders = {"game": game.state} | {str(side): game.side_state(side) for side in SIDES}
    holders |= {names[piece.pos]: piece.state for piece in game.pieces()}
    return {
        "fen": _unless_failing(lambda: game._ask(fen_writer.fen, game._state, False)),
        "state": {holder: _plain(fields) for holder, fields in holders.items() if fields},
        "marks": {
            names[square]: sorted(f"{mark.owner} {mark.name}" for mark in marks)
            for square, marks in sorted(game._state.marks.items())
        },
        "pending": game.pending and game.pending.trigger,
    }


def _unless_failing(read: Callable[[], Any]) -> Any:
    """A game in which a rule fails is the one most worth saving."""
    try:
        return read()
    except RuleError:
        return None


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return json.dumps(value)  # as text, since JSON has no such number
    return f"{value.owner} {value.type}" if isinstance(value, Piece) else value


def _canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def _checksum(game: "Game") -> str:
    return f"{zlib.crc32(_canonical(_board(game)).encode()):08x}"


def _differences(saved: _Json, found: _Json) -> str:
    return ", ".join(
        difference for key in found for difference in _unlike(key, saved.get(key), found[key])[:3]
    )


def _unlike(name: str, saved: object, found: object) -> list[str]:
    if isinstance(saved, dict) and isinstance(found, dict):
        keys = dict.fromkeys([*saved, *found])
        return [e for key in keys for e in _unlike(f"{name}.{key}", saved.get(key), found.get(key))]
    if isinstance(saved, list) and isinstance(found, list) and len(saved) == len(found):
        pairs = enumerate(zip(saved, found, strict=True))
        return [each for index, pair in pairs for each in _unlike(f"{name}[{index}]", *pair)]
    # A tool that rewrites JSON may turn 1.0 into 1.
    if saved == found:
        return []
    return [f"{name} is {_canonical(found)} but was {_canonical(saved)}"]


_Test = Callable[[Any], bool]


def _field(record: _Json, key: str, wanted: str, is_sound: _Test) -> Any:
    value = record.get(key)
    if not is_sound(value):
        fault = f"must be {wanted}" if key in record else "is missing"
        raise SavedGameError(f'the saved game\'s "{key}" {fault}')
    return value


def _or_null(test: _Test) -> _Test:
    return lambda value: value is None or test(value)


def _list_of(test: _Test) -> _Test:
    return lambda value: isinstance(value, list) and all(map(test, value))


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_object(value: object) -> bool:
    return isinstance(value, dict)


def _is_whole(value: object) -> bool:
    return type(value) is int


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _is_state(value: object) -> bool:
    return isinstance(value, dict) and all(map(_is_object, value.values()))


def _is_seed(value: object) -> bool:
    if isinstance(value, dict):
        digits = value.get("hex")
        return isinstance(digits, str) and bool(re.fullmatch(r"([0-9a-fA-F]{2})*", digits))
    if isinstance(value, str):
        return not re.search("[\ud800-\udfff]", value)  # `random` must encode it
    return isinstance(value, int | float)
