"""What analysis finds out about a game's scripts."""

from collections.abc import Collection
from dataclasses import dataclass, field

from chesslang.board.geometry import Geometry
from chesslangc.syntax.script import nodes


@dataclass(frozen=True)
class Declared:
    """What the rest of the game gives a script to refer to."""

    board: Geometry
    types: Collection[str]
    effects: Collection[str]
    excused: Collection[str] = ()  # These may have been declared in text that could not be read.


@dataclass(eq=False)
class Variable:
    declaration: nodes.Name
    kind: str  # It is one of let, const, var, function and parameter.
    owner: nodes.Node  # It lives in this function or script.
    in_loop: bool
    is_ready: bool  # The walk has passed its declaration.
    captured: bool = False
    reassigned: bool = False
    changed_by_closure: bool = False

    @property
    def needs_cell(self) -> bool:
        """Python's own closures neither undo a change nor give each pass of a loop its own copy."""
        return self.changed_by_closure or (self.captured and self.in_loop)


@dataclass
class CheckedScript:
    """All the scripts of a game as one. A name that is not in `variables` is a global."""

    tree: nodes.Script
    variables: dict[nodes.Name, Variable] = field(default_factory=dict)
    scopes: dict[nodes.Node, list[Variable]] = field(default_factory=dict)
    # The variables of the loops around each function that it, or a function inside it, uses.
    loop_captures: dict[nodes.Node, dict[Variable, None]] = field(default_factory=dict)
    builtins: dict[str, None] = field(default_factory=dict)
    dice: dict[nodes.Node, str] = field(default_factory=dict)
    events: tuple[str, ...] = ()  # It might listen to any of these.
    ends_turns: bool = False
    # Each name and string in it. Of the fields of state, it can set these, or compute another.
    words: set[str] = field(default_factory=set)
    state_fields: set[str] | None = None  # It names these. None means that it may read any.
