"""Which piece types can take part in a game."""

from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Kind, walk_steps


def appearing_types(game: GameModel) -> set[str]:
    """The types that play from the setup can bring onto the board or into a hand."""
    found = _reachable_types(game, set())
    promoted = (each for each in game.pieces if each.name in found and each.symbol.startswith("+"))
    return _reachable_types(game, {each.demotes_to for each in promoted if each.demotes_to})


def occurring_types(game: GameModel) -> set[str]:
    """The file's own types, and those that the setup, a promotion or a command can bring in."""
    found = {piece.name for piece in game.pieces if piece.span.source is game.source}
    return found | _reachable_types(game, found)


def _reachable_types(game: GameModel, given: set[str]) -> set[str]:
    found = given | {name for _, name in (*game.setup.men.values(), *game.setup.hand)}
    found |= {piece.name for piece in game.pieces if piece.is_endless}
    sources = [term for piece in game.pieces for term in piece.state.values()] + [
        *game.state.values(),
        *game.side_state.values(),
    ]
    sources += [choice.options for each in game.all_triggers for choice in each.choices]
    for step in (step for trigger in game.all_triggers for step in walk_steps(trigger.steps)):
        if step.op.type_from is not None:
            sources.append(step.args[step.op.type_from])
    names = {piece.name for piece in game.pieces}
    if game.script:
        found |= names & game.script.words
    while sources:
        term = sources.pop()
        if term.op in (Op.CLASS, Op.CONSTANT) and term.value in names:
            found.add(term.value)
        elif term.kind in (Kind.TYPE, Kind.LIST, Kind.ANY):
            sources += term.args
    size = 0
    while size < len(found):
        size = len(found)
        found |= {
            t for p in game.pieces if p.name in found for line in p.promotions for t in line.types
        }
        found |= {t for p in game.pieces if p.name in found for t in p.drops_as}
    return found
