"""All that the page shows, as JSON."""

from pathlib import PurePath
from typing import Any

from chesslang import Game, Move, Piece, RuleError
from chesslang.formats.svg import board_svg, mark_svg, piece_svg
from chesslang.formats.svg.canvas import zone_areas, zone_colours
from chesslang.sides import SIDES
from chesslang.trace import Entry, Trace, trace_of_start, traces
from chesslangc.diagnostics import Diagnostic
from chesslangc.play.record import Ply, plies
from chesslangc.play.seats import SEAT_NAMES, humans
from chesslangc.play.text import question, state_fields, verdict
from chesslangc.serve.table import Table

Json = dict[str, Any]


def view_of(table: Table) -> Json:
    diagnostics = table.rules.diagnostics
    return {
        "version": table.version,
        "position": table.position,
        "file": PurePath(table.rules.path).name,
        "diagnostics": [_diagnostic(each) for each in diagnostics],
        "isFaulty": any(each.severity == "error" for each in diagnostics),
        "notice": {"text": table.notice.text, "isBad": table.notice.is_bad},
        "players": table.seats,
        "playerNames": SEAT_NAMES,
        "thinking": table.is_thinking,
        "game": table.game and _game(table.game, table),
    }


def _diagnostic(found: Diagnostic) -> Json:
    line, start = found.source_line, found.column - 1
    end = start + found.length
    return {
        "place": f"{PurePath(found.path).name}:{found.line}:{found.column}",
        "severity": found.severity,
        "message": found.message,
        "hint": found.hint,
        "excerpt": [line[:start].lstrip(), line[start:end], line[end:]],
    }


def _game(game: Game, table: Table) -> Json:
    board, people = game.spec.board, humans(table.seats)
    played, effects = plies(game), traces(game)
    zones = [(name, area) for name in game.spec.zones for area in zone_areas(game.spec, name)]
    squares = [_square(game, square, zones) for row in board.rows() for square in row]
    return {
        "title": game.name,
        "width": board.width,
        "height": board.height,
        "flipped": table.flipped,
        "squares": squares[::-1] if table.flipped else squares,
        "svg": board_svg(game, table.flipped),
        "art": {
            f"{side} {each.type}": piece_svg(each, side.number)
            for each in game.spec.piece_types.values()
            for side in SIDES
        },
        "legend": _legend(game),
        "hands": {side: _hand(game, side) for side in SIDES},
        "turn": game.turn,
        "question": question(game),
        "state": state_fields(game.state),
        "opening": _happenings(trace_of_start(game)),
        "log": [_log_entry(game, *pair) for pair in zip(played, effects, strict=True)],
        "mayUndo": any(ply.side in people for ply in played),
        **_standing(game, game.turn in people),
    }


def _standing(game: Game, is_human_turn: bool) -> Json:
    """What takes rules to work out. If one fails, the board is still shown, and can be undone."""
    found: Json = {"mayMove": False, "moves": []}
    try:
        if outcome := game.outcome():
            found |= {"outcome": verdict(outcome), "result": outcome.result()}
        elif is_human_turn:
            found |= {"mayMove": True, "moves": [_move(game, move) for move in game.legal_moves]}
        found |= {"check": game.is_check(), "status": game.status}
    except RuleError as error:
        found["failure"] = str(error)
    return found


def _move(game: Game, move: Move) -> Json:
    names = game.spec.board.names
    origin, target = (
        None if at is None else names[at] for at in (move.from_square, move.to_square)
    )
    return {
        "uci": move.uci(),
        "from": origin,
        "to": target,
        "promotion": move.promotion,
        "drop": move.drop,
    }


def _square(game: Game, square: int, zones: list[tuple[str, int]]) -> Json:
    spec, piece = game.spec, game.piece_at(square)
    return {
        "name": spec.board.names[square],
        "hole": bool(spec.holes >> square & 1),
        "piece": piece and _piece(piece),
        "marks": [f"{mark.owner}'s {mark.name}" for mark in game.effects_at(square)],
        "zones": [name for name, area in zones if area >> square & 1],
    }


def _piece(piece: Piece) -> Json:
    return {
        "type": piece.type,
        "owner": piece.owner,
        "facts": [f"value {piece.value:g}", *sorted(piece.traits)],
        "state": state_fields(piece.state),
    }


def _hand(game: Game, side: str) -> list[Json]:
    types = game.spec.piece_types
    return [
        {"type": name, "symbol": types[name].symbol, "count": count}
        for name, count in game.hand(side).items()
    ]


def _legend(game: Game) -> list[Json]:
    marks = (mark for square in game.spec.square_names for mark in game.effects_at(square))
    effects = {mark.name: type(mark) for mark in marks}
    return [
        *({"name": name, "colour": colour} for name, colour in zone_colours(game.spec).items()),
        *({"name": name, "svg": mark_svg(effects[name])} for name in sorted(effects)),
    ]


def _log_entry(game: Game, ply: Ply, trace: Trace) -> Json:
    return {
        **_move(game, ply.move),
        "number": f"{ply.number}.",
        "side": ply.side,
        "san": ply.san,
        "happenings": _happenings(trace),
    }


def _happenings(trace: Trace) -> list[Json]:
    return [_happening(entry) for entry in trace]


def _happening(entry: Entry) -> Json:
    roll, dice = entry.roll, entry.roll.dice if entry.roll else ()
    return {
        "kind": entry.kind,
        "text": roll.notation if roll else entry.text,
        "place": f"{entry.path}:{entry.line}" if entry.line and not entry.is_nested else "",
        "dice": [{"value": die.value, "sides": die.sides, "kept": die.kept} for die in dice],
        "total": roll.total if roll and [die.value for die in dice] != [roll.total] else None,
    }
