"""`chesslangc roll`: roll dice, or show their exact odds."""

import argparse
import dataclasses
import json
import random
import sys
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

from chesslang import DiceError, dice
from chesslang.dice.odds import Distribution
from chesslang.dice.tree import MAX_EXTRA_ROLLS
from chesslangc.cli.terminal import has_colour, styled

_BAR_WIDTH = 40
_LONG_HISTOGRAM = 40  # totals; beyond this, each thin tail shares a row
_THIN_TAIL = 0.0001
_MAX_ROWS = 100  # beyond this, neighbouring totals share a row
_QUOTED = 60  # characters shown on each side of a fault


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("notation", nargs="+", help="such as 4d6dl1, d20 adv or '5d10>7'")
    parser.add_argument("-n", type=int, metavar="TIMES", help="roll this many times")
    parser.add_argument("--seed", type=int, help="the same seed gives the same rolls")
    parser.add_argument("--odds", action="store_true", help="show the exact odds instead")
    parser.add_argument(
        "--depth", type=int, help="with --odds: the extra rolls to follow a die for"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    text = " ".join(args.notation)
    try:
        if args.odds:
            odds = dice.distribution(text, depth=args.depth)
            print(_odds_json(text, odds) if args.json else "\n".join(_odds_lines(text, odds)))
        else:
            _print_rolls(text, args)
    except DiceError as error:
        print(f"chesslangc: error: {error}\n{_pointer(error)}", file=sys.stderr)
        return 1
    return 0


def _check_options(args: argparse.Namespace) -> None:
    if args.odds and (args.n is not None or args.seed is not None):
        args.usage_error("--odds rolls nothing, so it takes neither -n nor --seed")
    if args.n is not None and args.n < 1:
        args.usage_error("-n must be at least 1")
    if args.depth is not None and not args.odds:
        args.usage_error("--depth needs --odds")
    if args.depth is not None and not 0 <= args.depth <= MAX_EXTRA_ROLLS:
        args.usage_error(f"--depth must be 0 to {MAX_EXTRA_ROLLS}")


def _pointer(error: DiceError) -> str:
    fault = error.column - 1
    start = max(0, fault - _QUOTED)
    quoted = "".join(c if c.isprintable() else " " for c in error.text[start : fault + _QUOTED])
    return f"  {quoted}\n  {' ' * (fault - start)}^"


def _print_rolls(text: str, args: argparse.Namespace) -> None:
    rng = random.Random(args.seed)
    rolls = (dice.roll(text, rng) for _ in range(args.n or 1))
    if args.json:
        listed = [
            {"total": roll.total, "dice": [dataclasses.asdict(die) for die in roll.dice]}
            for roll in rolls
        ]
        print(json.dumps({"notation": text, "seed": args.seed, "rolls": listed}))
    elif has_colour(sys.stdout):
        for roll in rolls:
            print(roll.format(lambda die: styled(die, "strike", "dim")))
    else:
        for roll in rolls:
            print(roll)


def _odds_json(text: str, odds: Distribution) -> str:
    return json.dumps(
        {
            "notation": text,
            "minimum": odds.minimum,
            "maximum": odds.maximum,
            "mean": str(odds.mean),
            "depth": odds.depth,
            "cut_off": str(odds.cut_off),
            "odds": {total: str(chance) for total, chance in odds.items()},
        }
    )


def _odds_lines(text: str, odds: Distribution) -> Iterator[str]:
    yield f"{text}: range {odds.minimum} to {odds.maximum}, mean {_mean(odds.mean)}"
    if odds.cut_off:
        chance = f"{Decimal(odds.cut_off.numerator) / odds.cut_off.denominator:.2g}"
        yield f"explosions are cut at depth {odds.depth}; the chance of going deeper is {chance}"
    yield from _histogram(odds.approximate())


def _mean(mean: Fraction) -> str:
    if mean.denominator == 1:
        return str(mean)
    hundredths = (abs(mean) * 200 + 1) // 2  # halves round up, as in printed tables
    rounded = f"{'-' * (mean < 0)}{hundredths // 100}.{hundredths % 100:02}"
    return f"{rounded} ({mean})" if mean.denominator < 10**6 else rounded


def _histogram(chances: dict[int, float]) -> Iterator[str]:
    rows = _rows(chances)
    labels = [f"{row[0]}..{row[-1]}" if len(row) > 1 else str(row[0]) for row in rows]
    shares = [sum(chances[total] for total in row) for row in rows]
    at_least = list(accumulate(reversed(shares)))[::-1]
    width = max(map(len, ["total", *labels]))
    yield f"{'total':>{width}}   chance  at least"
    for label, share, reached in zip(labels, shares, at_least, strict=True):
        bar = "#" * round(_BAR_WIDTH * share / max(shares))
        yield f"{label:>{width}}  {_percent(share):>7}  {_percent(reached):>8}  {bar}".rstrip()


def _rows(chances: dict[int, float]) -> list[list[int]]:
    """The totals that share each row."""
    totals = list(chances)
    if len(totals) <= _LONG_HISTOGRAM:
        return [[total] for total in totals]
    start = sum(share < _THIN_TAIL for share in accumulate(chances.values()))
    end = len(totals) - sum(share < _THIN_TAIL for share in accumulate(reversed(chances.values())))
    body = totals[start:end]
    step = 1 if len(body) <= _MAX_ROWS else (body[-1] - body[0]) // _LONG_HISTOGRAM + 1
    rows: dict[int, list[int]] = {}
    for total in body:
        rows.setdefault((total - body[0]) // step, []).append(total)
    return [row for row in (totals[:start], *rows.values(), totals[end:]) if row]


def _percent(share: float) -> str:
    return "<0.01%" if share < 0.00005 else f"{share:.2%}"
