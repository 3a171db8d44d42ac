"""Hints for what people reach for, and the language says in another way."""

from chesslangc.syntax import unclear

SIDE_STATE = "declare it under 'side_state:', and read it as in 'player.state.gold'"
SQUARES_AROUND = "say what is selected, as in 'squares in radius(1) from target'"
TAKES_NO_FROM = "only 'in radius(…)', 'in line(…)' and 'in reach of' take a 'from'"
EXTRA_MOVE = "to move again after a capture, write 'again: capture' under 'turn:'"
NAME_IT = "give it a name and use that, as in 'choose: spot in squares where …' or 'for p in …'"
NO_HANDS = (
    "nothing ever comes into a hand in this game",
    "fill one with 'hand:' under 'setup:', or with 'create T at hand'",
)

NAMES = {
    **unclear.WORDS,
    "no_legal_moves": "outside an ending, say whose: 'opponent.no_legal_moves'",
    "turn": "the side to move is 'player'; turns are counted by 'turn_number'",
    **dict.fromkeys(
        ("castle", "castles", "castled"),
        "in a rule about a move, test 'castling'",
    ),
}
MEMBERS_OF_SIDES = dict.fromkeys(("score", "points", "gold", "mana"), SIDE_STATE)
DIRECTIONS = {
    "horizontal": "did you mean 'sideways'?",
    "vertical": "write one pattern for 'forward' and one for 'backward', joined by '|'",
    **dict.fromkeys(("up", "ahead"), "did you mean 'forward'?"),
    "down": "did you mean 'backward'?",
    "straight": "did you mean 'orthogonal'?",
    "all": "did you mean 'any'?",
}
