"""Quick readings of a position, for a search that takes them at every node.

They check no argument and copy nothing. Like `tooling`, they may change from release to release.
"""

from collections.abc import Mapping, Sequence

from chesslang.board.geometry import squares_of
from chesslang.board.moves import EN_PASSANT, STEP, Move
from chesslang.board.pieces import Effect, Fields, Piece
from chesslang.engine.history.chances import Possibility as Possibility
from chesslang.engine.history.chances import chances
from chesslang.engine.moves.steps import takings
from chesslang.engine.position.state import CHECKS, MOST_STEPS
from chesslang.errors import ChancesError
from chesslang.game import Game
from chesslang.sides import Side


def bitboards(game: Game) -> Sequence[int]:
    """White's pieces, Black's, and then those of each type in the order of `spec.piece_types`."""
    return game._state.boards


def hands(game: Game) -> tuple[Sequence[int], Sequence[int]]:
    """White's and Black's, each with a count for every type."""
    counts = game._state.hands
    return counts[4::2], counts[5::2]


def occupants(game: Game) -> Sequence[Piece | None]:
    """By square."""
    return game._state.squares


def marks(game: Game) -> Mapping[int, tuple[Effect, ...]]:
    return game._state.marks


def fields(game: Game) -> tuple[Fields, Fields, Fields]:
    """The state of the game, of White and of Black."""
    state = game._state
    return state.fields, state.sides[0].fields, state.sides[1].fields


def checks_given(game: Game) -> tuple[int, int] | None:
    """By White and by Black. It is None if no rule counts them."""
    state = game._state
    return (state.tallies[CHECKS], state.tallies[CHECKS + 1]) if state.rules.counts_checks else None


def has_hint(game: Game) -> bool:
    return game._state.rules.declared.hint is not None


def hint(game: Game, side: Side) -> object:
    """What the game's `evaluate` says of a side."""
    function = game._state.rules.declared.hint
    return function and game._ask(function, game._state, side)


def has_a_goal(game: Game) -> bool:
    """Whether there is a way to win besides leaving the opponent no move or no royal."""
    rules = game._state.rules.declared
    by_victory = any(not (each.when_stuck or each.when_royal_lost) for each in rules.victories)
    with_steps = (*rules.triggers, *rules.on_enter, *rules.actions)
    return by_victory or any("result" in each.facts.writes.split() for each in with_steps)


def must_escape_check(game: Game) -> bool:
    rules = game._state.rules.declared
    return rules.detects_check and rules.must_escape_check


def royals(game: Game, side: int) -> int:
    """The bitboard of the royals of a side, which is 0 or 1."""
    return game._state.royals(side)


def threats_to_royals(game: Game, side: int) -> int:
    """How many attacks there are on the royals of a side."""
    state, threats = game._state, 0
    for square in squares_of(state.royals(side)):
        threats += len(game._ask(state.cuts.attackers, state, 1 - side, square))
    return threats


def counts_repeats(game: Game) -> bool:
    """Whether a rule asks how often a position has occurred."""
    return game._state.rules.counts_positions


def captures(game: Game, moves: Sequence[Move]) -> dict[Move, Piece]:
    """Those of some legal moves that set out to capture, each with one of its victims."""
    state = game._state
    squares = state.squares
    found = {
        move: each for move in moves if move.kind is STEP and (each := squares[move.to_square])
    }
    if passed := state.double_step:
        found |= {move: squares[passed.to_square] for move in moves if move.kind is EN_PASSANT}
    if state.rules.has_takers:
        found |= game._ask(_captures_afar, game, moves)
    return found


def _captures_afar(game: Game, moves: Sequence[Move]) -> dict[Move, Piece]:
    state, steps = game._state, [move for move in moves if move.kind is STEP]
    takers = (state.squares[origin] for origin in {move.from_square for move in steps})
    prey = {piece.pos: takings(state, piece) for piece in takers if piece.takes_afar}
    return {
        move: state.squares[victims.bit_length() - 1]
        for move in steps
        if move.from_square in prey and (victims := prey[move.from_square].get(move.to_square))
    }


def is_guarded(game: Game, move: Move, victim: Piece) -> bool:
    """Whether a capture lands on its victim's square, which another enemy piece attacks."""
    state = game._state
    if victim.pos != move.to_square or state.squares[move.from_square].shoots:
        return False
    return bool(game._ask(state.cuts.attackers, state, victim.side, victim.pos))


def few_chances(game: Game, move: Move, most_ways: int) -> list[Possibility] | None:
    """The same as `game.chances`, but None if the dice can fall in more than so many ways."""
    try:
        return game._ask(chances, game, move, most_ways)
    except ChancesError:
        return None


def steps_to_play(game: Game, move: Move) -> int:
    """Plays a move, and says how many steps of the rules that and listing the next moves took."""
    state = game._state
    state.steps = MOST_STEPS
    game.push(move)
    spent, state.steps = MOST_STEPS - state.steps, MOST_STEPS
    game.outcome()
    return spent + MOST_STEPS - state.steps
