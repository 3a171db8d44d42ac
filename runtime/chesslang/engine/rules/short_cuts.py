"""What the engine may take for granted in one game. With every default, it takes nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from chesslang.board.moves import Move
from chesslang.board.pieces import Piece
from chesslang.engine.rules.declarations import Action, MoveRule, Question, SideTest
from chesslang.engine.rules.findings import Findings
from chesslang.events import Event
from chesslang.sides import Side

# What a quiet move by a type involves, if it sets off no rule: nothing but the shift; a step that
# may be taken en passant; or castling rights.
SHIFTER, PASSER, CASTLER = "shifter", "passer", "castler"

# For a type: its kind; one of the above, or None; whether its captures set off no rule either;
# whether it resets the clock; and whether it changes a count or the digest. It is a tuple for speed.
PlainMoveInfo = tuple[int, str | None, bool, bool, bool]
NEVER_PLAIN: PlainMoveInfo = (0, None, False, False, False)

EndingCases = list[tuple[SideTest, Side, str]]  # An ending's test, a side to ask it of, its name.


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class ShortCuts:
    """The functions and tables by which one path, fast or reference, plays one game."""

    # Each of these jobs has a definition in the engine, and a quicker twin in `fast/`.
    safe_moves: Callable[..., list[Move]]  # Only the quick twin takes more than the state.
    permitted_moves: Callable[[Any], list[Move]]
    matching: Callable[[Any, MoveRule, list[Move]], list[Move]]
    attackers: Callable[..., list[Piece]]
    checked: Callable[[Any, int], int]
    # The squares whose choice, for an action or a decision, needs a trial. -1 is any choice at all.
    # They depend on the event, unless there are none.
    risky_choices: Callable[[Any, Action | Question], Callable[[Event], int] | None]
    try_each: Callable[[Any, Iterable[Move], Callable[[Event], Any]], Iterator[Any]]
    may_carry: Callable[[Any, list[Move]], list[Move]]  # Those that an action might ride on.
    might_take_en_passant: Callable[[Any], object]
    add_moves: Callable[[Any, list[Move], int, int, int], None]

    stoppers: EndingCases  # These can end a game that still has moves.
    stoppers_if_royal_lost: EndingCases  # So can these, but not while both sides have a royal.
    claims: EndingCases
    plain_move_info: list[PlainMoveInfo]  # By kind.
    found: Findings
    screens_moves: bool = True  # There is more to listing moves than `safe_moves`.
    fast: Any = None  # The tables and flags of the fast path.

    def with_hanging_royals(self) -> "ShortCuts":
        """For a game whose script has acted, which the findings did not allow for."""
        found = self.found._replace(royals_may_hang=True)
        return replace(self, found=found, fast=self.fast and self.fast.under(found))
