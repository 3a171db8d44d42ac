import re

import pytest

from chesslangc.analysis.checking.scope import EVENTS
from chesslangc.analysis.inheritance.world import TRAITS
from chesslangc.editor.lsp.meanings import table
from chesslangc.editor.lsp.probe import functions
from chesslangc.editor.words import BUILT_IN, KEYWORDS
from chesslangc.syntax.vocabulary import COMMANDS, DECLARATIONS, FIELDS, SECTIONS


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("piece A { ‸move: step(N) }", "How the piece moves"),
        ("trigger t { on: ‸move }", "A piece has moved"),
        ("trigger t { do: ‸move piece to a1 }", "Puts a piece on an empty square"),
        ("trigger t { when: ‸piece.value > 1", "The piece that moves"),
        ("‸piece A {", "Declares a type"),
        ("rules:\n  check:\n    ‸royals: last", "must be kept safe"),
        ("trigger t { when: player.‸moves > 1", "a side has made"),
        ("action a { ‸by: Knight }", "type of piece that does it"),
        ("action a { timing: ‸free }", "does not use it up"),
        ("extend piece any { ‸all: stays }", "every movement line"),
        ("piece A { capture: slide(any) ‸stays }", "without leaving"),
        ("def f(p) = if p.hasMoved ‸then 1 else 2", "when its condition holds"),
        ("def f(p) = 1\ntrigger t { when: ‸f(piece) > 0 }", "def f(p) = 1"),
        ("trigger t { when: last_move.‸origin == a1 }", "starts from"),
        ("pieces:\n  Imp:\n    ‸value: 2", "Its worth"),
        ("pieces:\n  Imp:\n    move: step(N)\nvictory: ‸Imp captured", "White Imp on"),
        ("effect e { blocks: ‸enemy }", "did not make it"),
        ("draw:\n  late: turn_number > 9\nrules:\n  claims: [‸late]", "late: turn_number > 9"),
        ("# Burns.\neffect fire { }\ntrigger t { do: unmark ‸fire }", "# Burns.\neffect fire { }"),
    ],
)
async def test_a_word_has_the_meaning_of_its_place(desk, text, phrase):
    assert phrase in await desk.hover(text)


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ("‸2d6+1", "`2d6+1`: range 3 to 13, mean 8"),
        ("4d‸6dl1 + piece.value", "`4d6dl1`: range 3 to 18, mean 12.245"),
        ("‸2d6 + 1 * 2", "`2d6`: range 2 to 12, mean 7"),
        ("1 + ‸d6", "`d6`: range 1 to 6, mean 3.5"),
        ("‸d6!", "`d6!`: range 1 and up, mean 4.2"),
        ("roll(5d10>‸7)", "`5d10>7`: range 0 to 5, mean 2"),
        ('roll("d20 ‸adv")', "`d20 adv`: range 1 to 20, mean 13.825"),
        ("piece_at(‸d6)", None),
        ("‸2d1", None),
    ],
)
async def test_a_roll_has_its_range_and_mean(desk, roll, said):
    assert await desk.hover(f"trigger t {{ do: set game.state.n = {roll} }}") == said


async def test_a_piece_has_its_diagram_and_keeps_it_while_the_file_is_broken(desk):
    text = "piece ‸Wazir { move: step(sideways); capture: step(forward) }\n"
    said = await desk.hover(text)
    assert re.search(r"\. +x +\..*\n.*o +W +o", said) and "last had no errors" not in said
    broken = await desk.hover(text + "trigger t { when: ")
    assert "last had no errors" in broken and broken.endswith(said.rpartition("```text")[2])


def test_every_word_of_the_compilers_tables_has_a_meaning():
    """A new word needs a line in `meanings.toml`."""
    wanted = {"sections": SECTIONS, "declarations": DECLARATIONS, "commands": COMMANDS, **FIELDS}
    wanted |= {"on values": EVENTS, "traits values": TRAITS}
    known = table() | {"extend": table()["piece"]}
    missing = [(h, word) for h, words in wanted.items() for word in words if word not in known[h]]
    assert missing == []
    anywhere = {word for words in table().values() for word in words}
    assert {*KEYWORDS, *BUILT_IN, *functions()} - anywhere == set()
