"""Hints for what people reach for, and the language says in another way."""

SIDE_STATE = "a side has no state; keep it on its King, as in 'King.state.gold'"
SQUARES_AROUND = "loop over the board: for s in [a1-h8] { if s adjacent to target: … }"
EXTRA_MOVE = "note it in a trigger, as in 'set game.state.took = captured != null', and test that"

NAMES = {
    "squares": SQUARES_AROUND,
    "turn": "the side to move is 'player'; turns are counted by 'turn_number'",
    **dict.fromkeys(
        ("castle", "castles", "castled", "castling"),
        "castling is the King's move: test 'piece.type == King and distance > 1'",
    ),
}
MEMBERS_OF_SIDES = {
    **dict.fromkeys(("state", "score", "points", "gold", "mana"), SIDE_STATE),
    "hand": "a rule cannot read a hand; count in state, or test 'player.can_move(drop)'",
}
DIRECTIONS = {
    "horizontal": "did you mean 'sideways'?",
    "vertical": "write one pattern for 'forward' and one for 'backward', joined by '|'",
    **dict.fromkeys(("up", "ahead"), "did you mean 'forward'?"),
    "down": "did you mean 'backward'?",
    "straight": "did you mean 'orthogonal'?",
    "all": "did you mean 'any'?",
}
