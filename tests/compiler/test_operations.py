"""Each operation says what it reads and writes, and the emitter can write each."""

import pytest

from chesslang.engine.rule_api import RuleApi
from chesslang.engine.rules.declarations import READS, WRITES
from chesslang.trace.narration import COMMANDS
from chesslangc.analysis.deductions.affected import Affected
from chesslangc.analysis.deductions.footprint import game_reads
from chesslangc.analysis.model.access import Read, Write, words
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import Kind, Term, reads_of
from chesslangc.compiler import compile_game
from chesslangc.emit.expressions import Expressions
from chesslangc.emit.forms import BY_METHOD, FORMS, NEVER_WRITTEN
from chesslangc.source import Source

DECLARATIONS = "state:\n  gold: 0\neffect ice { blocks: none }\n"


def model_of(text):
    return compile_game(Source("game.cl", text)).model


def trigger_of(body):
    return model_of(f"{DECLARATIONS}trigger t {{ on: capture; {body} }}").triggers[0]


def affected_by(body):
    model = model_of(f"{DECLARATIONS}trigger t {{ on: capture; {body} }}")
    return Affected(model.triggers[0], model.pieces)


def test_every_operation_is_written_in_exactly_one_way():
    by_template = [op.name for op, form in FORMS.items() if form.template is not BY_METHOD]
    by_method = [name[4:].upper() for name in dir(Expressions) if name.startswith("_on_")]
    never = [op.name for op in NEVER_WRITTEN]
    assert sorted(by_template + by_method + never) == sorted(Op.__members__)
    assert set(FORMS) == set(Op) - set(NEVER_WRITTEN)


def test_every_command_is_a_method_of_the_engine_and_is_told_in_a_trace():
    names = {op.name.lower() for op in StepOp if op.writes}
    assert names <= set(dir(RuleApi))
    assert names - {"remove_all"} == set(COMMANDS)  # That one is told piece by piece.


def test_a_swap_may_place_an_enemy():
    create = "create Pawn at origin"
    assert affected_by(f"do: {create}").places_only_friends
    assert not affected_by(f"do: {{ swap piece with opponent.King; {create} }}").places_only_friends


@pytest.mark.parametrize(
    ("body", "is_spared"),
    [
        ("do: remove piece", False),
        ("when: piece.type != King; do: remove piece", True),
        ("when: piece.type != King; do: move captured to origin", False),
        ("when: piece.type == Pawn or captured.type == Pawn; do: remove piece", False),
        ("do: { if piece has royal { cancel } else { transform piece to Rook } }", True),
        ("do: { if piece has royal { transform piece to Rook } }", False),
        ("do: remove pieces adjacent to target where not Pawn", False),
        ("do: remove pieces adjacent to target where not (Pawn or King)", True),
        ("do: for p in pieces { if p.type in [Pawn, Rook]: set p.owner = player }", True),
        ("choose: s in [a1-h8] where piece_at(s).type == Rook; do: remove piece_at(s)", True),
        ("choose: s in [a1-h8] where piece_at(s).type == Rook; do: remove piece_at(e1)", False),
    ],
)
def test_which_rules_spare_royals(body, is_spared):
    assert affected_by(body).spares_royals is is_spared


def test_only_set_writes_a_field_of_state():
    """`assignments` and `known_before` look for fields in no other command."""
    writers = {op for op in StepOp if Write.STATE in op.writes}
    assert writers == {StepOp.SET, StepOp.SET_COUNTED, StepOp.SET_COUNT_LIMIT}


@pytest.mark.parametrize(
    ("command", "writes"),
    [
        ("set game.state.gold += 1", "state"),
        ("set piece.owner = opponent", "recasts"),
        ("transform piece to Queen", "recasts"),
        ("create Pawn at origin", "creates"),
        ("create Pawn at hand", "hands"),
        ("remove piece", "removes"),
        ("remove pieces adjacent to target", "removes"),
        ("move piece to origin", "moves moved"),
        ("swap piece with player.King", "moves moved"),
        ("mark [a1-h1] with ice", "marks"),
        ("unmark origin", "unmarks"),
        ("unmark ice", "unmarks"),
        ("win player", "result"),
        ("lose player", "result"),
        ("draw", "result"),
        ("cancel", "cancels"),
        ("{ if first_move { cancel } else { for p in pieces { remove p } } }", "removes cancels"),
    ],
)
def test_what_a_command_writes(command, writes):
    assert words(trigger_of(f"do: {command}").writes) == writes


def test_a_module_that_states_nothing_is_taken_to_read_and_write_everything():
    assert set(READS.split()) == set(words(~Read.NOTHING).split())
    assert set(WRITES.split()) == set(words(~Write.NOTHING).split())


@pytest.mark.parametrize(
    ("condition", "reads"),
    [
        ("distance > 2", ""),
        ("game.state.gold > 0", "state"),
        ("target has ice", "marks"),
        ("first_move", "moved"),
        ("captured.hasMoved", "board moved"),
        ("captured.base_type == Pawn", "board base_type"),
        ("turn_number > halfmove_clock", "turn clock"),
        ("player.perpetual_check", "move_counts check_counts positions"),
        ("attacked(target)", "board attacks"),
        ("can_move(target has ice)", "board marks legal_moves"),
        ("1d6 > 3", "dice"),
    ],
)
def test_a_trigger_reads_what_its_condition_and_its_commands_read(condition, reads):
    assert words(trigger_of(f"when: {condition}; do: draw").reads) == reads
    assert words(trigger_of(f"do: {{ if {condition} {{ draw }} }}").reads) == reads


def test_a_game_reads_a_count_only_if_one_of_its_rules_does():
    assert Read.CHECK_COUNTS not in game_reads(model_of(""))
    assert Read.CHECK_COUNTS in game_reads(model_of("victory:\n  three: checks >= 3"))


def test_a_member_without_an_entry_is_not_taken_for_harmless():
    with pytest.raises(KeyError):
        reads_of(Term(Op.MEMBER, Kind.NUMBER, value="age"))
