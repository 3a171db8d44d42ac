"""The words that may open a line, for checking keys and for suggesting them."""

SECTIONS = ("game", "extends", "state", "board", "setup", "victory", "draw", "rules", "turn")
DECLARATIONS = ("piece", "effect", "trigger", "pattern", "script", "test")
FIELDS = {
    "piece": (
        *("move", "capture", "traits", "state", "value", "symbol", "aliases"),
        *("promote", "must_promote", "drop"),
    ),
    "effect": ("blocks", "visual", "duration", "on_enter", "symbol", "aliases"),
    "trigger": ("on", "when", "do", "optional", "description", "choose"),
    "test": (
        *("given", "rolls", "seed"),
        *("play", "expect", "chance", "legal", "illegal", "outcome", "perft"),
    ),
}
ACTIONS = (
    *("set", "create", "add", "remove", "transform", "move", "mark", "unmark"),
    *("win", "lose", "draw", "cancel", "let", "if", "for"),
)
