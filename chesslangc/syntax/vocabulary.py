"""The words that may open a line, for checking keys and for suggesting them."""

SECTIONS = (
    *("game", "extends", "state", "side_state", "scratch"),
    *("board", "pieces", "setup", "victory", "draw", "rules", "turn", "view", "look", "evaluate"),
)
DECLARATIONS = (
    *("piece", "effect", "trigger", "pattern", "script", "test"),
    *("action", "def", "extend"),
)
_OF_PIECES = (
    *("move", "capture", "traits", "state", "value", "symbol", "aliases"),
    *("promote", "promote_to", "must_promote", "drop", "all"),
    *("demote", "promote_in_place", "drop_as", "supply"),
)
FIELDS = {
    "piece": _OF_PIECES,
    "effect": ("blocks", "visual", "duration", "on_enter", "symbol", "aliases"),
    "trigger": ("on", "when", "do", "optional", "description", "choose"),
    "action": ("by", "when", "choose", "timing", "optional", "completes", "description", "do"),
    "extend": _OF_PIECES,
    "test": (
        *("given", "state", "marks", "rolls", "seed"),
        *("play", "expect", "chance", "legal", "illegal", "only", "outcome", "perft"),
        *("seen", "unseen"),
    ),
}
COMMANDS = (
    *("set", "create", "add", "remove", "transform", "move", "mark", "apply", "unmark"),
    *("win", "lose", "draw", "cancel", "capture", "swap", "let", "if", "for"),
)
