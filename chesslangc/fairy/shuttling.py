"""Janggi's ban on moving one piece to and fro: `moveRepetitionIllegal`."""

from collections.abc import Iterator

from chesslangc.fairy.design import Design
from chesslangc.fairy.draft import Declaration
from chesslangc.fairy.phrases import all_of, any_of, trigger, when

# `run` counts the moves of one piece: to a square, away from it, and then to and fro.
_FIELDS = {"run": "0", "left": "null", "reached": "null", "rests": "0"}
_RUN, _LEFT, _REACHED, _RESTS = (f"player.state.{name}" for name in _FIELDS)


def shuttling_fields(design: Design) -> dict[str, str]:
    """What each side has to remember. The engine looks for a run only as it counts repetitions."""
    options = design.options
    return _FIELDS if options.flag("moveRepetitionIllegal") and options.number("nFoldRule") else {}


def has_shuttled(design: Design) -> str:
    """Without hands, the engine looks back no further than the last progress."""
    is_idle = when(not design.options.flag("capturesToHand"), "halfmove_clock >= 8")
    return all_of("opponent.state.run >= 5", is_idle)


def shuttling(design: Design) -> Iterator[Declaration]:
    """One pass just before the last move does not break a run, but the answer to a check does."""
    if not shuttling_fields(design):
        return
    is_exempt = any_of("captured != null", *_confined(design))
    actions = [
        f"let goes_on = origin == {_REACHED} and {_RESTS} == 0",
        f"let goes_back = origin == {_REACHED} and target == {_LEFT}",
        f"if goes_back and (goes_on or {_RESTS} == 1 and {_RUN} == 4): set {_RUN} += 1",
        f"else: set {_RUN} = min({_RUN} + 1, if goes_on then 2 else 1)",
        f"set {_LEFT} = origin",
        f"set {_REACHED} = target",
        f"set {_RESTS} = 0",
        f"if {is_exempt}: set {_RUN} = 0",
    ]
    yield "trigger shuttle", trigger("move", actions)
    if design.has_passes:
        yield "trigger rest", trigger("turn_end", [f"set {_RESTS} += 1"], "passes > 0")
    if design.kings:
        yield "trigger checked", trigger("check", ["set opponent.state.run = -1"])


def _confined(design: Design) -> Iterator[str]:
    """Tests for the pieces that can never stand where the enemy king can."""
    for king in design.kings:
        for kind in design.army.kinds:
            own, theirs = design.region(kind), design.region(king)[::-1]
            is_apart = [not mine & other for mine, other in zip(own, theirs, strict=True)]
            yield all_of(f"piece.type == {kind.name}", kind.owned_where(is_apart.__getitem__))
