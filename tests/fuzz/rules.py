"""Random rules that are well formed, and often well typed, to reach the passes after the parser."""

import re

PRELUDE = """state: { n: 1, sq: [e4], list: [1, 2], text: "Queen" }
board:
  zones:
    hill: [d4-e5]
effect mud { blocks: enemy; duration: 2 }
side_state: { n: 1 }
def pick(a, b) = if a then a else b
def note(p, v) { set p.state.x = v }
"""
_FORMS = {
    "NUM": "0 | 2 | 0.5 | 1d6 | distance | turn_number | NUM + NUM | NUM * NUM | NUM / NUM | -NUM"
    " | NUM % NUM | PIECE.value | SQ.file | count(GROUP) | count(TYPE, NUM) | min(NUM, NUM) | VAL"
    " | floor(NUM) | distance(SQ, SQ) | SIDE.checks | SIDE.pieces | position_count | SIDE.moves"
    " | moves_made | move_count | (NUM)d4 | (if TEST then NUM else NUM) | count(SQUARES)",
    "SQ": "e4 | d5 | origin | target | PIECE | PIECE.pos | PIECE.startPos | random_empty_square"
    " | {file: NUM, rank: NUM} | VAL | [a1] | SQ + DIR | SQ - NUM * DIR | last_move.target"
    " | (if TEST then SQ else SQ)",
    "DIR": "NE | forward | forward-left | offset(NUM, NUM) | direction(SQ, SQ) | VAL",
    "SQUARES": "squares | squares AREA | squares AREA where empty | squares where TEST | rank(NUM)",
    "PIECE": "piece | piece | captured | piece_at(SQ) | SIDE.King | King | VAL | null | last_move.piece",
    "SIDE": "player | opponent | White | PIECE.owner | SIDE.opponent | VAL",
    "TYPE": 'Pawn | King | Queen | PIECE.type | PIECE.base_type | "Rook" | VAL | promotion',
    "VAL": "game.state.n | game.state.sq | game.state.list | game.state.text | PIECE.state.x"
    " | game.state.list[NUM] | game.state.x | SIDE.state.n | pick(ALL, ALL)",
    "ALL": "NUM | SQ | PIECE | SIDE | TYPE | VAL | TEST | (GROUP) | [ALL, ALL] | [] | zone.hill"
    " | DIR | (SQUARES)",
    "AREA": "in zone.hill | in own zone.hill | on rank NUM | on own rank 2 | on file NUM"
    " | adjacent to SQ | in radius(NUM) from SQ | in line(forward) from SQ | in [a1, e4]"
    " | in between(SQ, SQ) | attacking SQ | attacked by PIECE | in reach of PIECE"
    " | in reach of ALL from SQ",
    "GROUP": "pieces | SIDE.pieces | pieces AREA | SIDE.pieces where TEST | SIDE.Pawn | enemies AREA",
    "TEST": "true | ALL == ALL | NUM < NUM | not TEST | TEST and TEST | TEST or TEST | SQ AREA"
    " | PIECE has royal | SQ has mud | SQ has piece | (any Pawn where TEST) | any King AREA | ALL"
    " | SIDE.in_check | SIDE.stalemated | attacked(SQ) | facing(PIECE, PIECE) | ALL in [ALL, ALL]"
    " | PIECE.type == TYPE | PIECE.hasMoved | SIDE.can_move(capture) | Queen captured",
    "DO": "set game.state.x = ALL | set PIECE.state.x += NUM | set PIECE.owner = SIDE | cancel"
    " | create TYPE at SQ for SIDE | create TYPE at hand | remove PIECE | remove GROUP | DO; DO"
    " | transform PIECE to TYPE | move PIECE to SQ | mark SQ with mud | mark GROUP with mud"
    " | unmark SQ | win SIDE with reason ALL | if TEST { DO } else { DO } | let x = ALL; DO"
    " | for piece in GROUP { DO } | for target in ALL { DO } | let piece = ALL; DO"
    " | capture PIECE | capture GROUP | note(PIECE, ALL) | set PIECE.hasMoved = TEST | remove SQ"
    " | for i in NUM..NUM { DO } | set SIDE.state.n += NUM | mark SQUARES with mud"
    " | create TYPE at empty AREA | for s in SQUARES { DO } | swap PIECE with PIECE",
    "CHOICE": "SQUARES | GROUP | [TYPE, TYPE] | NUM..NUM | VAL | [ALL, ALL]",
    "LINE": "WAY takes GROUP | WAY takes PIECE | WAY stays | WAY through friend | offset(1, 2)"
    " | WAY through value > NUM where TEST takes ALL",
    "WAY": "step(any) | step(forward, 2) | slide(diagonal) | hop(orthogonal, 1) | leap(2, 1)"
    " | slide(leap(1, 2)) | (WAY + step(outward)) | (WAY where TEST) | (WAY where clear or TEST)",
    "EVENT": "move | move | move | capture | check | turn_start | turn_end | game_start | settled",
    "RULE": "trigger t { on: EVENT; do: { DO } } | trigger t { on: EVENT; when: TEST; do: { DO } }"
    " | trigger t { optional: true; do: { DO } } | trigger t { choose: s where TEST; do: { DO } }"
    " | trigger t { do: { DO; DO } } | victory: { v: TEST } | rules: { forbid: { f: TEST } }"
    " | rules: { must: { m: TEST } } | turn: { moves: NUM; pass: TEST }"
    " | piece Pawn { move: WAY; capture: WAY; promote: [Queen] where TEST; traits: [] }"
    " | piece Knight { move: WAY; state: { x: ALL } }"
    " | extend piece Knight { capture: LINE } | extend piece any { move: LINE }"
    " | extend piece any { all: where TEST } | rules: { restrict: { r: TEST } }"
    " | turn: { again: TEST and moves_made < 3 } | trigger t { choose: s in CHOICE; do: { DO } }"
    " | action a { by: Knight; when: TEST; choose: s in CHOICE; do: note(piece, s) }"
    " | action a { timing: free; by: King; do: { let target = e4; let origin = e5; DO } }"
    " | action a { timing: with; by: Knight; choose: s in CHOICE; do: { DO } }",
}
_CHOICES = {name: forms.split(" | ") for name, forms in _FORMS.items()}
_HOLE = re.compile(rf"\b(?:{'|'.join(_FORMS)})\b")


def rule(rng, hole="RULE", depth=0):
    """The deeper it gets, the likelier a form with no holes becomes."""
    tries = [rng.choice(_CHOICES[hole]) for _ in range(1 + depth**2 // 3)]
    form = min(tries, key=lambda each: len(_HOLE.findall(each)))
    return _HOLE.sub(lambda inner: rule(rng, inner[0], depth + 1), form)
