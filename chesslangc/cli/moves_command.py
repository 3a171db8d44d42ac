"""`chesslangc moves`."""

import argparse
import json
from pathlib import Path

from chesslang import Side, Spec
from chesslang.board.pieces import PieceType
from chesslang.chart import Chart
from chesslangc.analysis.sections.occurrence import occurring_types
from chesslangc.cli.files import write_atomically
from chesslangc.cli.games import add_game_argument, compiled_or_reported
from chesslangc.diagnostics import suggest
from chesslangc.play.chart_drawing import as_data, as_svg, as_text
from chesslangc.play.charting import charts


def configure(parser: argparse.ArgumentParser) -> None:
    add_game_argument(parser)
    parser.add_argument("--piece", metavar="TYPE", help="a piece type (default: each in turn)")
    parser.add_argument("--square", help="where it stands (default: where it can do most)")
    parser.add_argument("--side", type=str.lower, choices=["white", "black"], default="white")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--svg", action="store_true", help="draw a picture of one piece")
    form.add_argument("--json", action="store_true", help="list the squares as JSON")
    parser.add_argument("-o", dest="output", metavar="FILE", help="write here; .svg implies --svg")


def run(args: argparse.Namespace) -> int:
    output = None if args.output in (None, "-") else Path(args.output)
    suffix = output.suffix.lower() if output else ""
    args.svg = args.svg or (suffix == ".svg" and not args.json)
    if args.svg and args.piece is None:
        args.usage_error("a picture shows one piece: name it with --piece")
    if suffix == ".cl":
        args.usage_error("a diagram is never written to a .cl file")
    if suffix in (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf"):
        args.usage_error(f"a picture is written as .svg, not as {suffix}")
    compiled = compiled_or_reported(args.game)
    if compiled is None:
        return 1
    game_class, side = compiled.module().Game, Side(args.side.title())
    types = _types(args, game_class.spec, occurring_types(compiled.model))
    square = _square(args, game_class.spec)
    text = _drawn(args, charts(compiled, [each.type for each in types], side, square))
    if output is None:
        print(text)
    else:
        write_atomically(output, f"{text}\n".encode())
    return 0


def _types(args: argparse.Namespace, spec: Spec, occurring: set[str]) -> list[PieceType]:
    if args.piece is None:
        return [each for each in spec.piece_types.values() if each.type in occurring]
    if args.piece not in spec.piece_types:
        hint = suggest(args.piece, spec.piece_types) or f"choose from {', '.join(spec.piece_types)}"
        args.usage_error(f"there is no piece type {args.piece!r}; {hint}")
    return [spec.piece_types[args.piece]]


def _square(args: argparse.Namespace, spec: Spec) -> int | None:
    if args.square is None:
        return None
    board = spec.board
    square = board.find(args.square)
    if square is None:
        args.usage_error(f"the {board} board has no square {args.square!r}")
    elif spec.holes >> square & 1:
        args.usage_error(f"{args.square} is a hole")
    return square


def _drawn(args: argparse.Namespace, drawn: list[Chart]) -> str:
    if args.svg:
        # A console may have any encoding, and XML that names none is read as UTF-8.
        return as_svg(drawn[0]).encode("ascii", "xmlcharrefreplace").decode()
    if args.json:
        return json.dumps([as_data(chart) for chart in drawn])
    return "\n\n".join(map(as_text, drawn))
