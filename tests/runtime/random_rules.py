"""Writes small games at random, in which any feature of the language may meet any other.

The tables are a grammar. A word in capitals is a hole, which is filled with one of its forms.
"""

import random
import re

_MOVEMENT = {
    "DIRECTION": [
        *("forward", "backward", "sideways", "orthogonal", "diagonal", "any", "forward-diagonal"),
    ],
    "LEG": [
        *("step(DIRECTION)", "step(DIRECTION)", "step(DIRECTION, 2)", "slide(DIRECTION)"),
        *("slide(DIRECTION)", "slide(DIRECTION, 2)", "hop(DIRECTION)", "hop(DIRECTION, 2)"),
        *("leap(2, 1)", "leap(1, 1)", "leap(2, 0)", "slide(leap(2, 1))"),
        *("(step(diagonal, 2) where clear)", "(step(forward, 2) where clear)"),
    ],
    "PATH": [*["LEG"] * 6, "step(DIRECTION) + LEG", "step(DIRECTION) + slide(outward, 2)"],
    "CONDITION": [
        *("clear", "first_move", "not check", "empty", "enemy or first_move"),
        *("clear or first_move", "origin on own rank 2", "target in zone.middle"),
        *("not target in own zone.middle", "piece.state.n < 2", "distance(origin, target) > 1"),
        *("not target has wall", "count(Imp) > 1", "turn_number % 4 < 2", "not attacked(target)"),
        "count(pieces adjacent to target where state.n < 1) SOME",
    ],
    "WAY": [*["PATH"] * 4, "PATH where CONDITION"],
    "PATTERN": ["WAY", "WAY | WAY"],
    "CAPTURE": ["PATTERN", "PATTERN", "none", "=move | step(any) where friend"],
    "PROMOTION": [
        *("[Rook, King] where target in zone.middle", "[Ogre] where target in own zone.far"),
        "[Imp, Pawn] where target on own rank 3 and count(into) < 5",
    ],
    "DROP": [
        "where target in zone.middle",
        "where not attacked(target)",
        "true",
        "where count(SIDE.pieces adjacent to target) SOME",
    ],
    "SOME": ["> 0", "== 0", ">= 1", "> 1"],
}

_TRIGGERS = {
    "TYPE": ["Imp", "Ogre", "Pawn", "Rook", "King"],
    "MARK": ["wall", "wall", "pit"],
    "SIDE": ["player", "opponent"],
    "PLACE": ["origin", "origin", "origin", "target", "c3", "d5", "random_empty_square"],
    "WHEN": [
        *("piece.type == TYPE", "piece.type == TYPE", "piece.type == TYPE or piece.type == TYPE"),
        *("captured.type == TYPE", "target in zone.middle", "1d3 == 1", "game.state.n % 2 == 0"),
        *("any Ogre adjacent to target", "SIDE.in_check", "attacked(target)", "true", "first_move"),
        *("piece.type == King and opponent.checkmated", "piece has royal", "origin has MARK"),
        *("piece.state.n < 1 and distance > 1", "1d2 == 1 and piece.value > 2"),
        *("piece.type != TYPE", "captured.type != TYPE", "capture and not captured has royal"),
        *("target has MARK", "target has MARK and piece.type != King"),
        *("castling", "count(enclosed(target)) > 0", "count(SIDE.castling_rights) == 1"),
    ],
    "ACTION": [
        *("set game.state.n += 1", "set piece.state.n += 1", "set piece.state.cooldown = 1"),
        *("mark PLACE with MARK", "mark PLACE with MARK", "mark origin with wall", "unmark MARK"),
        *("create TYPE at PLACE for SIDE", "create TYPE at origin", "create TYPE at hand"),
        *("create captured.base_type at hand", "remove piece", "transform piece to TYPE"),
        *("transform SIDE.King to TYPE", "move piece to PLACE", "move captured to PLACE"),
        *("remove pieces in radius(1) from target where not Pawn", "set piece.owner = opponent"),
        *("remove pieces in line(forward) from piece", "if game.state.n > 6: win player"),
        "for each in pieces adjacent to target where enemy { set each.owner = player }",
        *["if piece.type != King { ON_PIECE }", "for each in NEARBY where SORT { ON_EACH }"] * 3,
        "for each in squares adjacent to target { unmark each }",
        "set game.count_limit = 6; set game.counted = count(SIDE.pieces)",
    ],
    "ON_PIECE": [
        *("remove piece", "transform piece to TYPE", "move piece to PLACE"),
        *("set piece.owner = opponent", "move piece to origin"),
    ],
    "NEARBY": [
        *("pieces adjacent to target", "SIDE.pieces adjacent to target"),
        *("SIDE.pieces in radius(2) from target", "pieces adjacent to origin"),
    ],
    "SORT": ["not King", "not King", "Pawn or Rook", "not it has royal", "true"],
    "ON_EACH": [
        *("remove each", "set each.owner = SIDE", "transform each to TYPE", "move each to origin"),
        "move each to {file: each.pos.file, rank: each.pos.rank + 1}",
        "move each to {file: 2 * each.pos.file - target.file, rank: 2 * each.pos.rank - target.rank}",
    ],
    "ACTIONS": ["ACTION", "ACTION", "ACTION", "ACTION; ACTION"],
    "CANCELLING": ["cancel", "cancel; ACTION", "ACTION; cancel"],
    "CHOSEN": [
        *("create TYPE at spot for SIDE", "mark spot with MARK", "move piece to spot"),
        *("remove piece_at(spot)", "transform piece_at(spot) to TYPE"),
    ],
    "CHOICE": ["spot adjacent to target where empty", "spot in zone.middle where not empty"],
    "BETWEEN": [
        *("set game.state.n += 1", "unmark MARK", "mark d4 with MARK", "remove piece_at(c4)"),
        *("create TYPE at c4", "if piece.state.cooldown > 0: set piece.state.cooldown -= 1"),
    ],
    "EVENT": ["move", "move", "move", "capture", "capture", "promotion", "check"],
    "TURN": ["turn_start", "turn_end"],
    "FLAG": ["true", "false"],
    "TRIGGER": [
        *["on: EVENT; when: WHEN; do: { ACTIONS }"] * 9,
        "on: move; when: WHEN; do: { CANCELLING }",
        "on: capture; when: WHEN; do: { CANCELLING }",
        *["on: EVENT; when: WHEN; optional: true; do: { ACTIONS }"] * 2,
        *["on: EVENT; when: WHEN; choose: CHOICE; optional: FLAG; do: CHOSEN"] * 2,
        *["on: TURN; do: BETWEEN"] * 2,
        "on: TURN; when: turn_number % 5 == 0; optional: true; do: BETWEEN",
    ],
    "BLOCKS": ["enemy", "enemy", "all", "friend"],
    "ENTER": ["remove piece", "set piece.state.n += 1", "transform piece to TYPE", "unmark target"],
    "SCRIPT": [
        'game.on("capture", (e) => board.createPiece(TYPE, e.player, e.from))',
        'game.on("move", (e) => { if (e.piece.type === TYPE) board.mark(e.from, "MARK") })',
        'game.on("capture", (e) => { if (e.captured.type === TYPE) e.cancel() })',
        'game.on("capture", (e) => game.allowExtraMove(e.player))',
        'game.on("move", () => { game.state.n = game.turnNumber % 3 })',
        "TYPE.validate = (piece, move) => move.to.file !== 2",
    ],
}

# A game takes each key of `rules:` at most once.
_RULES = {
    "CHECK": [
        *("can_ignore: true", "cannot_give: true", "cannot_give: true", "royals: last"),
        *("cannot_give: true, royals: last", "can_ignore: true, cannot_give: true"),
        *("royals: 1", "royals: 1, all_at_once: true", "cannot_give: true, royals: 2"),
        "cannot_give: true, royals: last, all_at_once: true",
    ],
    "MUST": ["capture", "target.rank > 2", "opponent.in_check", "drop", "piece.type == TYPE"],
    "FORBID": [
        *("facing(King, opponent.King)", "drop and turn_number > 9", "opponent.checkmated"),
        *("position_count > 1", "drop and opponent.in_check", "capture and attacked(target)"),
        "piece.state.n > 0 and piece.value < 3 and target.rank > 2",
        "player.moves > 8 and opponent.captures > 1 and piece.type == TYPE",
        "drop and piece.type == TYPE and opponent.checkmated",
    ],
    "PROGRESS": [
        *("capture", "drop or piece_at(target).type != piece.type", "true"),
        *("not piece.type == Imp and not drop", "capture or piece.type == Pawn"),
    ],
    "CASTLING": ["by: [Rook]", "by: [King], onto_partner: true", "dropped: [d1], with: [a1, b1]"],
    "PASSING": ["false", "target in zone.middle", "not attacked(target)"],
}

# New kinds of move, capture and check.
_MOVES = {
    "VICTIMS": [
        *("pieces in between(origin, target)", "piece_at(origin - direction(origin, target))"),
        *("pieces adjacent to target where not Pawn", "piece_at(target + forward)"),
        "pieces adjacent to target where piece_at(it + direction(target, it)).owner == player",
    ],
    "PASSED": ["friend", "enemy", "Pawn", "state.n > 0"],
    "EXTENDED": ["TYPE", "TYPE", "any"],
    "EXTENSION": [
        *("all: stays", "all: through PASSED", "all: where CONDITION", "move: offset(1, 2)"),
        *("move: WAY takes VICTIMS", "capture: PATH takes VICTIMS", "move: PATH through PASSED"),
        *("capture: leap(3, 1) stays", "move: LEG where SIGHTED", "all: where SIGHTED"),
    ],
    "SIGHTED": [
        *("count(player.pieces attacking origin) > 0", "not target attacked by opponent.pieces"),
        *("last_move.piece.type != piece.type", "target in reach of opponent.King"),
        *("player.state.mana > 0", "moves_made == 0", "distance(target, home(piece)) < 4"),
    ],
    "RESTRICT": [
        *("capture and not SIGHTED", "piece.type == TYPE and SIGHTED", "promotion == Rook"),
        *("drop and target.rank > 3", "captured.type == TYPE", "moves_made > 0 and not capture"),
    ],
    "VOID": [
        "count(pieces adjacent to target) == 0",
        "capture and not SIGHTED",
        "facing(King, target)",
    ],
    "DEED": [
        *("capture piece_at(piece + forward)", "capture pieces adjacent to piece where Pawn"),
        *("set piece.hasMoved = FLAG", "set SIDE.state.mana += 1", "move piece to home(piece)"),
        *("tire(piece, 1)", "for i in 1..2 { mark piece + i * backward with MARK }"),
        *("set piece.state.n = (player.state.mana % 3)d2", "set piece.owner = opponent"),
        "swap piece with SIDE.King",
    ],
    "OPTIONS": [
        *("squares adjacent to piece where empty", "squares in line(sideways) from piece"),
        *(
            "squares in reach of piece",
            "[c3, d5]",
            "pieces attacking piece",
            "SIDE.pieces where Pawn",
        ),
    ],
    "PICKED": [
        *["choose: spot in OPTIONS; do: { CHOSEN }"] * 3,
        *("choose: spot in OPTIONS; do: capture spot", "do: { DEED }", "do: { DEED; DEED }"),
        "choose: spot in OPTIONS; do: swap piece with spot",
        "choose: spot in squares in reach of TYPE from piece; do: move piece to spot",
        "choose: kind in hand; do: { remove kind from hand; create kind at c3 }",
        "choose: kind in [Imp, Rook]; choose: spot in OPTIONS; do: create kind at spot",
    ],
    "TIMING": [
        "instead",
        "instead",
        "free",
        "with",
        "with; optional: true",
        "with; completes: true",
    ],
    "COST": [
        "true",
        "true",
        "player.state.mana % 2 == 1",
        "not player.in_check",
        "piece.state.n < 1",
    ],
    "AGAIN": [
        *("again: capture and moves_made < 3", "again: piece.type == TYPE and moves_made < 2"),
        *(
            "again: capture and moves_made < 2; check: at_end",
            "moves: 1 + floor(turn_number % 4 / 3); check: at_end",
        ),
    ],
}
_DEFINITIONS = """side_state: { mana: 1 }
def home(p) = if p.owner == White then c2 else c6
def tire(p, n) { set p.state.n += n; set player.state.mana -= n }
"""

_GAMES = {
    "ARMY": ["rioki1", "r2kor", "r2kor", "k1oikr"],
    "TURNS": [
        *("moves: 2", "pass: player.stalemated", "moves: 2; ends_when: opponent.in_check"),
        "moves: 1 + turn_number % 2; pass: not player.can_move(capture)",
        "pass: turn_number % 3 == 0; pass_in_check: true",
    ],
    "VICTORY": [
        *("checks >= 3", "King in own zone.far", "opponent.stalemated", "Ogre captured"),
        *("opponent.perpetual_check and position_count > 1", "captures > 5"),
        *("in_a_row(player.pieces, diagonal) > 3 and player.to_move", "passes > 1"),
        *("game.count_limit > 0 and game.counted > 14", "opponent.perpetual_chase"),
    ],
}

_FORMS = _MOVEMENT | _TRIGGERS | _RULES | _MOVES | _GAMES
_HOLE = re.compile(rf"\b(?:{'|'.join(_FORMS)})\b")
_TRAITS = ["phase", "immune", "explosive", "gaze", "castle", "en_passant", "promote", "royal"]


def random_rules(seed):
    rng = random.Random(seed)
    parts = [
        _block("board", "size: 6x7", "zones: { middle: [b3-e4], far: [a6-f7] }")
        + _sometimes(rng, 0.15, "\n  holes: [a4]"),
        _block(
            "setup",
            'fen: "ARMY/pp1ppr/6/6/6/PP1PPI/R1OK1R w"',
            _sometimes(rng, 0.2, "hand: { White: [TYPE], Black: [TYPE, TYPE] }"),
        ),
        _piece(rng, "Imp", "PATTERN"),
        _piece(rng, "Ogre", "PATTERN"),
        _sometimes(rng, 0.3, _piece(rng, "King", "step(any)", "royal", "castle")),
        _sometimes(rng, 0.15, _piece(rng, "Pawn", _PAWN, "promote", "en_passant")),
        _sometimes(rng, 0.08, _TURNING),
        _braces("effect wall", "blocks: BLOCKS", _sometimes(rng, 0.5, "duration: 2")),
        _braces(
            "effect pit",
            _sometimes(rng, 0.3, "blocks: BLOCKS"),
            _sometimes(rng, 0.5, "on_enter: ENTER"),
        ),
        *(f"trigger t{n} {{ TRIGGER }}" for n in range(rng.choice([0, 1, 1, 1, 2, 2, 3]))),
        _rules(rng),
        _block("turn", _sometimes(rng, 0.15, "TURNS")),
        _block("victory", _sometimes(rng, 0.2, "goal: VICTORY")),
        _sometimes(rng, 0.1, "script { SCRIPT }"),
    ]
    parts += _new_moves(rng, has_turns=any(part.startswith("turn:") for part in parts))
    source = _filled(rng, "\n".join(filter(None, parts)) + "\n")
    needs_hands = re.search("drop_as|dropped:|in hand", source)
    needs_hands = needs_hands and not re.search("hand:|at hand|supply", source)
    return source + "setup: { hand: { White: [King, Imp], Black: [Rook] } }\n" * bool(needs_hands)


_PAWN = "step(forward) | step(forward-diagonal) where enemy | slide(forward, 3) where empty"
_TURNING = """extend piece Ogre { promote: [Troll] where target in zone.middle }
piece Troll { move: PATTERN; demote: true; must_promote: FLAG; symbol: "+O" }"""


def _piece(rng, name, move, *traits):
    traits = dict.fromkeys([*traits, *rng.sample(_TRAITS, rng.choice([0, 0, 0, 1, 1, 2, 3]))])
    return _braces(
        f"piece {name}",
        f"move: {move}",
        f'symbol: "{name[0]}"',
        f"traits: [{', '.join(traits)}]",
        _sometimes(rng, 0.35, "capture: CAPTURE"),
        _sometimes(rng, 0.15, "promote: PROMOTION; promote_in_place: FLAG"),
        _sometimes(rng, 0.04, "supply: endless"),
        _sometimes(rng, 0.08, "drop_as: [TYPE]"),
        _sometimes(rng, 0.15, "drop: DROP"),
        _sometimes(rng, 0.05, "state: { n: 1d2 }"),
    )


def _new_moves(rng, has_turns):
    if rng.random() < 0.4:
        return []
    action = "by: TYPE; timing: TIMING; when: COST; PICKED"
    return [
        _DEFINITIONS + _sometimes(rng, 0.2, "scratch: [mana, n]"),
        *("extend piece EXTENDED { EXTENSION }" for _ in range(rng.choice([0, 1, 1, 2]))),
        *(f"action act{n} {{ {action} }}" for n in range(rng.choice([0, 0, 1, 1, 2]))),
        _sometimes(rng, 0.2, "trigger late { on: settled; when: WHEN; do: { DEED } }"),
        _sometimes(rng, 0.2, "trigger deed { on: EVENT; when: WHEN; PICKED }"),
        _block("rules", _sometimes(rng, 0.3, "restrict: { bar: RESTRICT }")),
        _sometimes(
            rng, 0.1, "rules: { forbid: { void: VOID } }\nrules: { check: { obeys: [void] } }"
        ),
        _block("turn", _sometimes(rng, 0.2 * (not has_turns), "AGAIN")),
    ]


def _rules(rng):
    return _block(
        "rules",
        _sometimes(rng, 0.25, "check: { CHECK }"),
        _sometimes(rng, 0.12, "must: { duty: MUST }"),
        _sometimes(rng, 0.2, "forbid: { ban: FORBID }"),
        _sometimes(rng, 0.12, "progress: PROGRESS"),
        _sometimes(rng, 0.1, "en_passant: PASSING"),
        _sometimes(rng, 0.1, "promotion: { pieces: [TYPE], rank: 5 }"),
        _sometimes(rng, 0.1, "en_passant_steps: 3"),
        _sometimes(rng, 0.1, "castling: { CASTLING }"),
        _sometimes(rng, 0.05, "unmoved: all"),
    )


def _sometimes(rng, chance, text):
    return text if rng.random() < chance else ""


def _block(name, *lines):
    return "\n  ".join([f"{name}:", *filter(None, lines)]) if any(lines) else ""


def _braces(head, *fields):
    return f"{head} {{ {'; '.join(filter(None, fields))} }}"


def _filled(rng, text):
    return _HOLE.sub(lambda hole: _filled(rng, rng.choice(_FORMS[hole[0]])), text)
