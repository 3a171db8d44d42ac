"""Published forms whose meaning is unclear, each with a hint that shows how to say it here."""

_PIN = (
    "a piece that shields its royal is pinned already; to hold others still, use the trait 'gaze', "
    "or 'set p.state.cooldown = 1', or a rule under 'restrict:'"
)

NOT_PATTERNS = {
    "castle": "castling is a trait: give the royal and its partner 'traits: [castle]'",
    "promote": "write 'traits: [promote]' for the usual promotion, or 'promote_to: [Queen, Rook]'",
    "en_passant": "en passant is a trait: write 'traits: [en_passant]'",
}
NOT_PATTERNS |= {"castling": NOT_PATTERNS["castle"], "promotion": NOT_PATTERNS["promote"]}

# These stand as a field, a command, a pattern or a name.
WORDS = {
    **dict.fromkeys(
        ("damages", "damage"),
        "keep hit points in state, and write in the effect 'on_enter: set piece.state.hp -= 1'",
    ),
    **dict.fromkeys(
        ("on_turn", "on_turn_start", "on_turn_end"),
        "write a trigger, as in 'trigger burn { on: turn_start; when: piece.pos has fire; do: … }'",
    ),
    **dict.fromkeys(
        ("modify", "modifies"),
        "give the piece a line with a condition, as in "
        "'extend piece Knight { move: step(any) where origin has haste }', "
        "or take moves away with a rule under 'restrict:'",
    ),
    **dict.fromkeys(("pin", "pins", "pinned"), _PIN),
    "actions": "declare each one, as in 'action blink { by: Knight; choose: …; do: … }'",
}
