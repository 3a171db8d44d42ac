"""Writes small games at random, combining patterns, traits, effects, triggers and rules."""

import random

DIRECTIONS = [
    "forward",
    "backward",
    "sideways",
    "orthogonal",
    "diagonal",
    "any",
    "forward-diagonal",
]
CONDITIONS = [
    *("clear", "first_move", "not check", "empty", "enemy or first_move", "clear or first_move"),
    *("origin on own rank 2", "target in zone.middle", "not target in own zone.middle"),
    *("piece.state.n < 2", "distance(origin, target) > 1", "not target has wall", "count(Imp) > 1"),
]
TRAITS = ["phase", "immune", "explosive", "gaze", "castle", "en_passant", "promote", "royal"]
WHENS = [
    *("piece.type == Imp", "piece.type == Ogre or piece.type == King", "piece.type == Pawn"),
    *("captured.type == Pawn", "target in zone.middle", "1d3 == 1", "game.state.n % 2 == 0"),
    *("any Ogre adjacent to target", "opponent.in_check", "attacked(target)", "true"),
    "piece.type == King and opponent.checkmated",
]
ACTIONS = [
    *("set game.state.n += 1", "set piece.state.n += 1", "set piece.state.cooldown = 1"),
    *("mark origin with wall", "mark origin with wall", "mark target with wall", "unmark wall"),
    *("mark origin with pit", "mark c3 with pit", "create Imp at origin for opponent"),
    *("create Pawn at origin", "remove piece", "transform piece to Ogre", "move piece to origin"),
    *("remove pieces in radius(1) from target where not Pawn", "set piece.owner = opponent"),
    *("create Ogre at origin for opponent", "create Rook at origin for opponent"),
    *("remove pieces in line(forward) from piece", "create Imp at hand", "cancel"),
    *("create Ogre at random_empty_square", "if game.state.n > 6: win player"),
]
TURN_ACTIONS = ["set game.state.n += 1", "unmark pit", "mark d4 with wall", "remove piece_at(c4)"]
RULES = [
    *("check: { can_ignore: true }", "check: { cannot_give: true }", "check: { royals: last }"),
    *("must: { take: capture }", "must: { forward: target.rank > 2 }", "en_passant: false"),
    *(
        "forbid: { stare: facing(King, opponent.King) }",
        "forbid: { late: drop and turn_number > 9 }",
    ),
    *(
        "forbid: { mate: opponent.checkmated }",
        "must: { nag: opponent.in_check }",
        "forbid: { again: position_count > 1 }",
        *("progress: capture", "progress: drop or piece_at(target).type != piece.type"),
        *(
            "progress: not piece.type == Imp and not drop",
            "progress: capture or piece.type == Pawn",
        ),
        "forbid: { idle: player.moves > 8 and opponent.captures > 1 and piece.type == Ogre }",
        "forbid: { rude: drop and opponent.in_check }",
    ),
]
TURNS = ["moves: 2", "pass: player.stalemated", "moves: 2\n  ends_when: opponent.in_check"]


def leg(rng):
    direction, count = rng.choice(DIRECTIONS), rng.choice(["", "", ", 2"])
    return rng.choice(
        [
            *(f"{mode}({direction}{count})" for mode in ("step", "step", "slide", "slide", "hop")),
            f"leap({rng.randint(1, 2)}, {rng.randint(0, 2)})",
            "slide(leap(2, 1))",
            "(step(diagonal, 2) where clear)",
        ]
    )


def pattern(rng):
    ways = []
    for _ in range(rng.randint(1, 2)):
        way = leg(rng)
        if rng.random() < 0.25:
            way = f"step({rng.choice(DIRECTIONS)}) + {rng.choice([way, 'slide(outward, 2)'])}"
        ways.append(way + (f" where {rng.choice(CONDITIONS)}" if rng.random() < 0.2 else ""))
    return " | ".join(ways)


def piece(rng, name):
    lines = [f"move: {pattern(rng)}", f'symbol: "{name[0]}"']
    if rng.random() < 0.4:
        lines.append(
            "capture: " + rng.choice([pattern(rng), "none", "=move | step(any) where friend"])
        )
    if rng.random() < 0.35:
        lines.append(f"traits: [{rng.choice(TRAITS)}]")
    if rng.random() < 0.15:
        lines.append("promote: [Rook, King] where target in zone.middle")
    return f"piece {name} {{ {'; '.join(lines)} }}"


def trigger(rng, number):
    event = rng.choice(["move", "move", "capture", "capture", "promotion", "check", "turn_end"])
    if event == "turn_end":
        return f"trigger t{number} {{ on: {event}; do: {rng.choice(TURN_ACTIONS)} }}"
    is_optional = rng.random() < 0.15
    may_cancel = event in ("move", "capture") and not is_optional
    action = rng.choice([each for each in ACTIONS if may_cancel or each != "cancel"])
    head = f"on: {event}; when: {rng.choice(WHENS)}; optional: {str(is_optional).lower()}"
    return f"trigger t{number} {{ {head}; do: {action} }}"


def random_rules(seed):
    rng = random.Random(seed)
    enter = rng.choice(["", "", "; on_enter: remove piece", "; on_enter: set piece.state.n += 1"])
    parts = [
        "board:\n  size: 6x7\n  zones: { middle: [b3-e4] }"
        + "\n  holes: [a4]" * (rng.random() < 0.15),
        'setup:\n  fen: "rioki1/pp1ppr/6/6/6/PP1PPI/R1OK1R w"'.replace(
            "rioki1", rng.choice(["rioki1", "r2kor"])
        ),
        piece(rng, "Imp"),
        piece(rng, "Ogre"),
        f"effect wall {{ blocks: {rng.choice(['enemy', 'enemy', 'all', 'friend'])}"
        + rng.choice([" }", "; duration: 2 }"]),
        f"effect pit {{ blocks: {rng.choice(['none', 'none', 'enemy'])}{enter} }}",
        *(trigger(rng, number) for number in range(rng.choice([0, 1, 1, 1, 2, 3]))),
    ]
    if rng.random() < 0.4:
        parts.append(f"rules:\n  {rng.choice(RULES)}")
    if rng.random() < 0.15:
        parts.append(f"turn:\n  {rng.choice(TURNS)}")
    return "\n".join(parts) + "\n"
