"""A `choose:` that may have, or can only have, nothing to offer."""

from chesslangc.analysis.checking.masks import EVERYONE
from chesslangc.analysis.checking.scope import MOVE_EVENTS
from chesslangc.analysis.model.game import Choice, GameModel, TriggerModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Kind, Term, reads_of, walk
from chesslangc.diagnostics import Report

_EMPTY = Term(Op.COMPLEMENT, Kind.AREA, (EVERYONE,))
_OF_PIECES = (Op.LINE, Op.ATTACKING, Op.ARMY, Op.EVERY, Op.EVERYONE)
_COUNTING = (Op.ANY, Op.COUNT, Op.TRUTHY, Op.COPIES, Op.IN)


def check_choices(game: GameModel, report: Report) -> None:
    for trigger in (each for each in game.all_triggers if each.span.source is game.source):
        for choice in trigger.choices:
            name, places = choice.variable.value.name, _places(choice.options)
            if _EMPTY in places and any(each.op in _OF_PIECES for each in places):
                message = f"'{name}' must be empty, but this place holds only squares with pieces"
                hint = f"choose among squares, as in '{name} in squares in line(any) from piece where empty'"
                report.warning(choice.span, message, hint)
            elif _is_compulsory(trigger) and _may_run_out(choice) and not _is_foreseen(trigger):
                message = f"if there is no '{name}' to choose, this is skipped and the move stands"
                hint = (
                    "to make such a move illegal, write an 'action' with 'timing: with'; "
                    "if skipping is meant, ask in 'when:' whether there is any"
                )
                report.warning(choice.span, message, hint)


def _places(options: Term) -> list[Term]:
    """The sets of squares that every option is in."""
    if options.op in (Op.PLAYABLE, Op.INTERSECT, Op.PIECES_ON):
        return [place for each in options.args for place in _places(each)]
    return _places(options.args[1]) if options.op in (Op.SQUARES_WHERE, Op.FILTER) else [options]


def _is_compulsory(trigger: TriggerModel) -> bool:
    return trigger.event in MOVE_EVENTS and not trigger.optional


def _may_run_out(choice: Choice) -> bool:
    """A choice among all the squares of the board is taken to be safe."""
    places = _places(choice.options)
    is_anywhere = all(
        each == _EMPTY or (each.op is Op.AREA and each.value[1] == "all squares") for each in places
    )
    return bool(reads_of(choice.options)) and not (choice.kind == "square" and is_anywhere)


def _is_foreseen(trigger: TriggerModel) -> bool:
    """Whether its `when:` asks whether there are any of something."""
    counted = (each for each in walk(trigger.when) if each.op in _COUNTING)
    sets = (Kind.AREA, Kind.GROUP, Kind.PIECES)
    return bool(trigger.matches) or any(
        arg.kind in sets or arg.op is Op.HAND for each in counted for arg in each.args
    )
