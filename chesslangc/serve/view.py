"""All that the page is sent, as JSON. Nothing reaches it by another way."""

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import PurePath
from typing import Any

from chesslang import ChessLangError, Game, Move, MoveKind, Outcome, Piece, RuleError, tooling
from chesslang.board.look import as_words
from chesslang.formats.svg import board_svg, mark_svg, piece_svg
from chesslang.formats.svg.ground import zone_areas, zone_colours
from chesslang.formats.svg.layout import Layout
from chesslang.sides import SIDES
from chesslang.spec import Spec
from chesslang.trace import Entry
from chesslangc.diagnostics import Diagnostic
from chesslangc.play.as_test import as_test
from chesslangc.play.fog import SeenRecord, without_secrets
from chesslangc.play.odds import casualties, odds_of
from chesslangc.play.record import Record, Step, last_move_in
from chesslangc.play.seats import SEAT_NAMES
from chesslangc.play.text import called, sentence, state_fields, verdict
from chesslangc.serve.page import Page
from chesslangc.serve.picks import picks_of
from chesslangc.serve.table import Table

Json = dict[str, Any]

_MOST_RESULTS = 8
_LONGEST_FRACTION = 15


def view_of(table: Table, logged: int = 0, page: Page | None = None) -> Json:
    """`logged` is the serial of the last row of the log that the page has."""
    page = page or Page(table)
    version, position = counters(page)
    return {"version": version, "position": position} | _shown(page, logged)


def counters(page: Page) -> tuple[int, int]:
    """The version of the view, and of the position in it."""
    table = page.table
    if page.drawn_at != table.version:
        page.drawn_at = table.version
        if table.is_fogged:
            shown = _shown(page, 0)
            page.version.note(json.dumps(shown))
            page.position.note(json.dumps([shown["game"][key] for key in ("log", "moves")]))
        else:
            page.version.follow(table.version)
            page.position.follow(table.position)
    return page.version.value, page.position.value


def _shown(page: Page, logged: int) -> Json:
    table, record = page.table, page.record
    diagnostics, told = table.rules.diagnostics, page.notice
    notice, warning = (
        _in_players_words(record.game.spec, text) if record else text
        for text in (told.text, table.warning)
    )
    return {
        "file": PurePath(table.rules.path).name,
        "diagnostics": [_diagnostic(each) for each in diagnostics],
        "isFaulty": any(each.severity == "error" for each in diagnostics),
        "notice": {"text": notice, "isBad": told.is_bad},
        "warning": warning,
        "players": table.seats,
        "playerNames": SEAT_NAMES,
        "thinking": table.is_thinking,
        "paused": table.is_paused,
        "mayPause": table.may_pause,
        "hasEarlierGame": bool(table.earlier),
        "game": record and _game(record, page, logged),
        "viewer": page.viewer if table.is_fogged else None,
        "isShared": page.is_shared,
    }


def chances_view(game: Game, move: str) -> Json:
    try:
        results, success = odds_of(game, game.parse_move(move))
        removed = casualties(game, game.parse_move(move))
    except ChessLangError as error:
        return {"results": [{"text": sentence(str(error))}]}
    if len(results) > _MOST_RESULTS:
        shown, others = results[: _MOST_RESULTS - 1], results[_MOST_RESULTS - 1 :]
        results = [
            *shown,
            (f"{len(others)} other results", sum((p for _, p in others), Fraction())),
        ]
    return {
        "results": [_result(*each) for each in results],
        "casualties": removed,
        "toHit": None if success is None else _percent(success),
    }


def saved_view(table: Table, game: Game) -> Json:
    return {"name": f"{PurePath(table.rules.path).stem}.json", "text": game.to_json()}


def copied_view(table: Table, game: Game) -> Json:
    return {"test": as_test(game, table.rules.test_names)}


def _result(text: str, probability: Fraction) -> Json:
    fraction = str(probability) if len(str(probability)) <= _LONGEST_FRACTION else ""
    percent, share = _percent(probability), float(probability)
    return {"text": text, "percent": percent, "fraction": fraction, "share": share}


def _percent(probability: Fraction) -> str:
    """Rounding never makes a chance look certain or impossible."""
    if 0 < probability < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < probability < 1 else f"{float(probability):.0%}"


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


def _game(record: Record | SeenRecord, page: Page, logged: int) -> Json:
    game, spec, last = record.game, record.game.spec, last_move_in(record.steps)
    layout, names, kept = (
        Layout(spec.board, page.flipped),
        spec.board.names,
        record.steps_known(logged),
    )
    zones = [(name, area) for name in spec.zones for area in zone_areas(spec, name)]
    return {
        "title": game.name,
        "flipped": page.flipped,
        "size": layout.size,
        "rows": [[names[square] for square in row] for row in layout.rows()],
        "squares": [_square(game, layout, square, zones) for square in range(spec.board.size)],
        "svg": board_svg(game, page.flipped, last),
        "lastSquare": None if last is None or last.to_square is None else names[last.to_square],
        "types": {name: _type(spec, name, page.flipped) for name in spec.piece_types},
        "actions": {name: _action(spec, name) for name in spec.actions},
        "legend": _legend(game),
        "sides": {
            side: {"hand": [*game.hand(side).items()], "state": _fields(game.side_state(side))}
            for side in SIDES
        },
        "turn": game.turn,
        "question": _question(game),
        "state": _fields(game.state),
        "log": {
            "kept": kept,
            "added": [_row(spec, step) for step in record.steps[kept:]],
            "latest": record.steps[-1].serial,
        },
        "mayUndo": page.may_undo,
        **_standing(game, page.why_no_move()),
        **_failure(page.table),
    }


def _failure(table: Table) -> Json:
    """What is shown in fog runs no rule, so the real game is asked whether one fails."""
    try:
        if table.record and table.is_fogged:
            table.record.game.outcome()
    except RuleError as error:
        text = without_secrets(error)
        return {"mayMove": False, "failure": text, "whyNot": text}
    return {}


def _standing(game: Game, why_not: str) -> Json:
    """What takes rules to work out. If one fails, the board is still shown, and can be undone."""
    found: Json = {"mayMove": False, "whyNot": why_not, "moves": []}
    try:
        if outcome := game.outcome():
            found |= {"outcome": _verdict(outcome), "result": outcome.result()}
            found["whyNot"] = "The game is over."
        elif not why_not:
            found |= {"mayMove": True, "moves": _moves(game)}
        found |= {"check": game.is_check(), "status": game.status}
    except RuleError as error:
        found["failure"] = found["whyNot"] = str(error)
    return found


def _verdict(outcome: Outcome) -> str:
    """A reason of several words seldom reads well after "by"."""
    reason = as_words(outcome.reason)
    text = verdict(outcome._replace(reason=reason))
    return text.replace(" by ", ": ", 1) if " " in reason else text


def _question(game: Game) -> str:
    pending = game.pending
    return (pending.description or sentence(as_words(pending.trigger))) if pending else ""


def _moves(game: Game) -> list[Json]:
    names = game.spec.board.names
    victims: dict[Move, list[str]] = {}
    found = []
    for move, picks in picks_of(game).items():
        shown: Json = {"uci": move.uci(), "picks": picks}
        if move.kind is MoveKind.ACTION:
            shown["actor"] = None if move.from_square is None else names[move.from_square]
        elif move.kind is MoveKind.CASTLING:
            if (partner := game.piece_at(move.to_square)) and partner.pos == move.partner:
                shown["castlesWith"] = game.spec.look.name_of(partner.type)
        elif move.from_square is not None:
            if (bare := move.base or move) not in victims:
                victims[bare] = [names[piece.pos] for piece in game.victims(move)]
            shown |= {"victims": victims[bare]} if victims[bare] else {}
        found.append(shown)
    return found


def _square(game: Game, layout: Layout, square: int, zones: list[tuple[str, int]]) -> Json:
    spec, piece = game.spec, game.piece_at(square)
    return {
        "name": spec.board.names[square],
        "centre": layout.centre(square),
        "outline": layout.outline(square),
        "hole": bool(spec.holes >> square & 1),
        "unseen": bool(tooling.fog_of(game) >> square & 1),
        "arrows": [spec.board.names[each] for each in layout.neighbours(square)],
        "piece": piece and _piece(spec, piece),
        "marks": [as_words(called(mark)) for mark in game.effects_at(square)],
        "zones": [as_words(name) for name, area in zones if area >> square & 1],
    }


def _piece(spec: Spec, piece: Piece) -> Json:
    return {
        "type": piece.type,
        "owner": piece.owner,
        "title": f"{piece.owner} {spec.look.name_of(piece.type)}",
        "facts": [f"value {piece.value:g}", *map(as_words, sorted(piece.traits))],
        "state": _fields(piece.state),
    }


def _type(spec: Spec, name: str, flipped: bool) -> Json:
    kind = spec.piece_types[name]
    art = {side: piece_svg(spec, kind, side.number, flipped) for side in SIDES}
    return {"title": spec.look.name_of(name), "symbol": kind.symbol, "art": art}


def _action(spec: Spec, name: str) -> Json:
    """A button has room for only the part of a description before its colon."""
    action = spec.actions[name]
    title, _, detail = (action.description or sentence(as_words(name))).partition(": ")
    return {"title": title, "detail": sentence(detail), "timing": action.timing}


def _fields(state: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(as_words(key), value) for key, value in state_fields(state)]


def _legend(game: Game) -> list[Json]:
    marks = (mark for square in game.spec.square_names for mark in game.effects_at(square))
    effects = {mark.name: type(mark) for mark in marks}
    zones = zone_colours(game.spec)
    return [
        *({"name": as_words(name), "colour": colour} for name, colour in zones.items()),
        *({"name": as_words(name), "svg": mark_svg(effects[name])} for name in sorted(effects)),
    ]


def _row(spec: Spec, step: Step) -> Json:
    ply = step.ply
    return {
        "serial": step.serial,
        "number": f"{ply.number}." if ply else "",
        "side": ply and ply.side,
        "san": ply.san if ply else "Start",
        "story": step.story,
        "summary": step.summary,
        "slides": step.slides,
        "lunge": step.lunge,
        "happenings": [_happening(spec, entry) for entry in step.happenings],
    }


def _happening(spec: Spec, entry: Entry) -> Json:
    roll, dice = entry.roll, entry.roll.dice if entry.roll else ()
    has_place = entry.kind == "trigger" or not entry.is_nested
    return {
        "kind": entry.kind,
        "text": roll.notation if roll else _in_players_words(spec, entry.text),
        "place": f"{entry.path}:{entry.line}" if entry.line and has_place else "",
        "indent": entry.depth - (not has_place),
        "dice": [{"value": die.value, "sides": die.sides, "kept": die.kept} for die in dice],
        "total": roll.total if roll and [die.value for die in dice] != [roll.total] else None,
    }


def _in_players_words(spec: Spec, text: str) -> str:
    """The engine names a piece by its type. A file's name or a spelled move is left alone."""

    def named(word: re.Match[str]) -> str:
        return spec.look.name_of(word[0]) if word[0] in spec.piece_types else word[0]

    return re.sub(r"(?<![^ ])\w+(?![\w:]|\.\w)", named, text)
