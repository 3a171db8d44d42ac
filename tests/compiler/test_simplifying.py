"""Simplified rules on the fast path, against the rules as they were said on the reference path.

`RULE_SETS=n` tries more. In the grammar, a word in capitals is a hole that one of its forms fills.
"""

import os
import random
import re

import pytest

from chesslang import RuleError
from chesslangc import CompileError
from chesslangc.emit import emit, module_text
from chesslangc.pickling import module_in_memory
from tests.support import assert_paths_agree, compiled, play, ucis

RULE_SETS = int(os.environ.get("RULE_SETS", "25"))

FORMS = {
    "BOARD": ["", "", "", "; holes: [a3]", "; wrap: files"],
    "TYPE": ["Imp", "Pawn", "Rook", "King"],
    "MARK": ["wall", "moss"],
    "END": ["origin", "target"],
    "WAY": ["orthogonal", "diagonal", "forward", "any"],
    "SIGN": ["==", "!=", "<", "<=", ">"],
    # Each of these tests the square `HERE`.
    "PLACED": [
        *("distance(HERE, END) SIGN 1", "distance(END, HERE) SIGN 2", "HERE adjacent to END"),
        *("HERE has MARK", "HERE == END", "HERE != END", "HERE on own rank 3", "HERE has piece"),
        *("(HERE.file + END.rank) % 2 == 0", "abs(HERE.file - END.file) SIGN abs(HERE.rank - 2)"),
        *("{file: 2 * HERE.file - END.file, rank: HERE.rank} has piece", "HERE in zone.middle"),
        *(
            "piece_at(HERE).type == TYPE",
            "piece_at(HERE).owner != player",
            "HERE.rank > King.pos.rank",
        ),
        *("(not PLACED)", "(PLACED or PLACED)", "(PLACED and PLACED)"),
    ],
    "PIECE": [
        *(
            "enemy",
            "friend",
            "TYPE",
            "not TYPE",
            "type in [Imp, Rook]",
            "value > 2",
            "<pos>",
            "<pos>",
        ),
        *(
            "(PIECE or PIECE)",
            "PIECE and PIECE",
            "PIECE and PIECE",
            "owner == White",
            "type == piece.type",
        ),
    ],
    "AMONG": ["", "adjacent to END", "in line(WAY) from END", "in radius(2) from END"],
    "GROUP": ["pieces AMONG where PIECE", "opponent.pieces AMONG where PIECE"],
    "TEST": [
        *("<target>", "<target>", "<origin>", "(any piece AMONG where PIECE)", "first_move"),
        *(
            "count(GROUP) SIGN 1",
            "(not TEST)",
            "(TEST or TEST)",
            "TEST and TEST",
            "turn_number % 3 > 0",
        ),
    ],
    "GUARD": [
        "<origin>",
        "not (any TYPE adjacent to origin where enemy)",
        "any TYPE in line(WAY) from origin",
    ],
    "LEG": ["slide(WAY)", "step(WAY)", "hop(WAY)", "leap(2, 1)", "step(WAY) + slide(diagonal, 2)"],
    "PATTERN": [
        "LEG where TEST",
        "(LEG | LEG) where GUARD",
        "LEG | LEG where TEST",
        "(LEG | LEG) where TEST",
    ],
    "TAKES": ["", "", "; move: LEG takes GROUP", "; capture: LEG where TEST takes GROUP"],
    "SPOT": [
        *("mark spot with MARK", "unmark spot", "remove piece_at(spot)", "move piece to spot"),
        *("create Imp at spot for opponent", "move piece_at(spot) to origin"),
    ],
    "RIDING": ["optional: true", "when: WHEN", "by: [TYPE]; when: TEST; optional: true"],
    "ACTED": [
        "remove piece_at(spot)",
        "move piece to spot",
        "capture piece_at(spot)",
        "create Imp at spot",
    ],
    "EACH": [
        *("remove each", "transform each to Imp", "set each.owner = player", "move each to origin"),
        *("mark each.pos with MARK", "set each.state.n += 1"),
    ],
    "SQUARES": ["in squares", "in zone.middle", "in squares adjacent to END"],
    "ACTION": [
        *("remove GROUP", "capture GROUP", "mark END with MARK", "set game.state.n += 1"),
        *(
            "for each in GROUP { if <each.pos>: EACH }",
            "for each in pieces { if each.type == TYPE and <each.pos>: EACH }",
        ),
        "for spot SQUARES { if <spot>: SPOT }",
    ],
    "WHEN": ["piece.type == TYPE", "piece.type == TYPE", "captured != null", "TEST"],
    "RULE": [
        *["trigger NAME { when: WHEN; do: { ACTION } }"] * 4,
        *[
            "trigger NAME { when: WHEN; optional: true; choose: spot SQUARES where <spot>; do: SPOT }"
        ]
        * 2,
        "trigger NAME { on: turn_end; when: piece.type == TYPE; do: set piece.state.n += 1 }",
        "action NAME { by: [TYPE]; choose: spot in radius(2) from piece; do: mark spot with MARK }",
        "action NAME { by: [TYPE]; choose: spot adjacent to piece; do: ACTED }",
        "action NAME { timing: with; RIDING; choose: spot adjacent to END; do: SPOT }",
    ],
    "TURN": ["moves: 1", "moves: 1", "moves: 2; ends_when: not player.can_move(JUDGED)"],
    "JUDGED": [
        *("piece in reach of opponent.pieces", "count(player.pieces attacking target) > 1"),
        *(
            "TEST",
            "capture",
            "piece.type == TYPE",
            "captured.type == TYPE",
            "game.state.n % 2 == 1",
        ),
        *("JUDGED and JUDGED", "JUDGED and JUDGED", "(JUDGED or JUDGED)", "not (JUDGED)", "drop"),
    ],
    "RULES": [
        *("castling: false", "check: { can_ignore: true }", "forbid: { ban: JUDGED and JUDGED }"),
        *(
            "must: { duty: JUDGED }",
            "restrict: { bar: JUDGED and JUDGED }",
            "check: { royals: last }",
        ),
    ],
    "HAND": ["", "", "", "hand: { White: [Imp], Black: [Rook] }"],
}
GAME = """
board: { size: 6x6; zones: { middle: [b3-e4] } BOARD }
setup: { fen: "ri1kir/pp1p1p/6/6/P1P1PP/RIK1IR w"; HAND }
piece Imp { move: PATTERN TAKES; value: 3; symbol: "I" }
effect wall { blocks: all; duration: 3 }
effect moss { visual: "green" }
RULE
RULE
rules: { RULES }
turn: { TURN }
"""
HOLE = re.compile(rf"\b(?:{'|'.join(FORMS)})\b|<([a-z.]+)>")


def filled(rng, text, depth=0):
    def fill(hole):
        if hole[1]:
            return filled(rng, "PLACED", depth + 1).replace("HERE", hole[1])
        forms = [each for each in FORMS[hole[0]] if depth < 5 or hole[0] not in each]
        return filled(rng, rng.choice(forms), depth + 1)

    return HOLE.sub(fill, text)


def random_game(seed):
    names = iter(("first", "second"))
    text = re.sub("NAME", lambda _: next(names), filled(random.Random(seed), GAME))
    sections = re.compile(r"^(board|setup|rules|turn): \{ (.*) \}$", re.MULTILINE)
    return sections.sub(lambda each: f"{each[1]}:\n  " + each[2].replace("; ", "\n  "), text)


def test_simplifying_changes_no_game():
    played = 0
    for seed in range(RULE_SETS):
        source = random_game(seed)
        try:
            game = compiled(source)
            as_said = module_in_memory(module_text(emit(game.model, simplify=False)), "<as said>")
            assert_paths_agree(game.module(), seed, plies=24, reference=as_said)
        except CompileError as error:
            assert "is in check" in str(error), source
            continue
        except Exception as error:
            if "found null" in str(error) and "hand:" in source:
                continue  # A drop has no origin to reckon with.
            error.add_note(f"rule set {seed}:\n{source}")
            raise
        played += 1
    assert played > RULE_SETS // 2


def test_a_table_asks_only_what_the_rule_would():
    source = """
        trigger blast { do: remove pieces where pos != target and 6 / distance(pos, target) == 6 }
    """
    assert play(source, "e2e3").piece_at("d2") is None


def test_a_loop_is_not_narrowed_by_what_its_body_changes():
    source = """
        trigger fill {
          do: for spot in squares on rank 4 {
            if not ({file: spot.file - 1, rank: 3} has piece): create Knight at spot
          }
        }
    """
    assert play(source, "a2a3").fen().split("/")[4] == "N1N1N1N1"


def test_a_restriction_that_fails_for_one_target_is_not_passed_over():
    source = (
        "rules:\n  restrict: { odd: turn_number > 1 and 1 / (target.rank - 4) > 9 and capture }"
    )
    with pytest.raises(RuleError, match="division by zero"):
        ucis(play(source, "e2e4"))
