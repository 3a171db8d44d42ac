"""What analysis finds out about a game's scripts."""

from collections.abc import Collection
from dataclasses import dataclass, field

from chesslang.geometry import Geometry
from chesslangc.syntax.script import nodes


@dataclass(frozen=True)
class Declared:
    """What the rest of the game gives a script to refer to."""

    board: Geometry
    types: Collection[str]
    effects: Collection[str]
    excused: Collection[str] = ()  # may have been declared in text that could not be read


@dataclass(eq=False)
class Variable:
    declaration: nodes.Name
    kind: str  # let, const, var, function or parameter
    owner: nodes.Node  # the function or script that it lives in
    in_loop: bool
    is_ready: bool  # the walk has passed its declaration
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
    events: tuple[str, ...] = ()  # all that it might listen to
    ends_turns: bool = False
    # Each name and string in it. Of the fields of state, it can set these, or compute another.
    words: set[str] = field(default_factory=set)
    state_fields: set[str] | None = None  # those it names, or None if it may read any
