"""What each piece is worth, from several runs of learning that share no games."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import fmean

from chesslang import Game
from chesslangc.learning.model import FEWEST_DECIDED, Model
from chesslangc.simulation.text import paragraphs, plain, table, wrapped

FORMAT_VERSION = 1
DEFAULT_RUNS = 4

_USUAL_UNIT = "Pawn"
_WIDEST_RATIO = 3  # Runs disagree if one finds more than this many times what another does.


@dataclass(frozen=True)
class Price:
    """`low` and `high` are the extremes of the runs. With a `doubt`, there is no `value`."""

    value: float | None
    low: float | None
    high: float | None
    doubt: str | None = None


@dataclass(frozen=True)
class Prices:
    game: str
    seed: int
    runs: int
    games: int  # In all the runs together.
    unit: str | None  # The type that is worth 1, or -1 if it is a burden.
    values: dict[str, Price]

    def to_json(self) -> str:
        return json.dumps({"version": FORMAT_VERSION, **asdict(self)}, indent=2)


def prices_of(variant: type[Game], seed: int, models: Sequence[Model]) -> Prices:
    """A type that was never won or lost, such as the king in chess, is left out."""
    worths = {
        name: [model.worths[name] for model in models if name in model.worths]
        for name in variant.spec.piece_types
        if any(name in model.worths for model in models)
    }
    has_learned = all(model.decided >= FEWEST_DECIDED for model in models)
    measured = {name: runs for name, runs in worths.items() if len(runs) == len(models)}
    unit = _unit(measured) if has_learned else None

    def price(name: str) -> Price:
        if not has_learned:
            return Price(None, None, None, "too few games were won")
        if name not in measured:
            return Price(None, None, None, "it is too seldom won or lost")
        if unit is None:
            return Price(None, None, None, "the runs disagree")
        return _price(measured[name], measured[unit])

    games = sum(model.games for model in models)
    return Prices(
        variant.name, seed, len(models), games, unit, {name: price(name) for name in worths}
    )


def _unit(worths: dict[str, list[float]]) -> str | None:
    """The type in which the most can be priced. Of such, it is the pawn, or else the cheapest."""
    priced = {
        name: sum(_price(runs, units).value is not None for runs in worths.values())
        for name, units in worths.items()
        if min(units) * max(units) > 0
    }
    # Any type can be priced in itself, so that alone shows nothing.
    usable = [name for name, count in priced.items() if count > 1 or _agree(worths[name])]
    return min(
        usable,
        key=lambda name: (-priced[name], name != _USUAL_UNIT, abs(fmean(worths[name]))),
        default=None,
    )


def _price(worths: list[float], units: list[float]) -> Price:
    ratios = [worth / abs(unit) for worth, unit in zip(worths, units, strict=True)]
    low, high = round(min(ratios), 2), round(max(ratios), 2)
    if not _agree(ratios):
        return Price(None, low, high, "the runs disagree")
    return Price(round(fmean(worths) / abs(fmean(units)), 2), low, high)


def _agree(runs: list[float]) -> bool:
    sizes = list(map(abs, runs))
    return min(runs) * max(runs) > 0 and max(sizes) <= _WIDEST_RATIO * min(sizes)


def prices_text(prices: Prices) -> str:
    heading = f"{prices.game}: {prices.runs} runs, {prices.games} games in all, seed {prices.seed}"
    rows = [
        (
            name,
            "cannot tell" if price.value is None else f"{price.value:.1f}",
            "" if price.low is None else f"{price.low:.1f} to {price.high:.1f}",
            price.doubt or "",
        )
        for name, price in prices.values.items()
    ]
    lines = table(("Piece", "value", "range of runs", ""), "<>><", rows)
    return paragraphs([[plain(heading)], lines, wrapped(" ".join(_remarks(prices)))])


def _remarks(prices: Prices) -> list[str]:
    values = [price.value for price in prices.values.values()]
    if not values:
        return ["We cannot tell what any piece is worth, since none was ever won or lost."]
    remarks = [f"The unit is one {prices.unit}."] if prices.unit else []
    if prices.unit not in (None, _USUAL_UNIT) and _USUAL_UNIT in prices.values:
        remarks.append(f"The runs differ too much about the {_USUAL_UNIT} to count in that.")
    if any(value is not None and value < 0 for value in values):
        remarks.append("A piece worth less than 0 is a burden to its owner.")
    if None in values:
        remarks.append("More --learn-nodes may tell more.")
    return remarks
