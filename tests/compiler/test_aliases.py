import pytest

from tests.support import build, diagnostics, occupant


@pytest.mark.parametrize(
    ("source", "column", "says"),
    [
        ('piece Ox { move: step(any); aliases: ["O", "Ox"] }', 44, "an alias is one letter"),
        ("piece Ox { move: step(any); aliases: [3] }", 39, "the name of a symbol"),
        ('effect ice { symbol: "I" }', 22, "one of * ! $ % &, not 'I'"),
        ('effect ice { symbol: "" }', 22, "one of * ! $ % &"),
        ('effect a { symbol: "!" }\neffect b { aliases: "!" }', 21, "already stands for a"),
    ],
)
def test_a_wrong_sign_or_alias_is_located(source, column, says):
    (error,) = diagnostics(source)
    assert (error.severity, error.column) == ("error", column) and says in error.message


def test_aliases_outlast_a_redefinition_but_not_a_new_piece_of_that_letter():
    module = build("""
        extends: "xiangqi"
        piece Elephant { move: step(diagonal, 2) }
        piece Hawk { move: step(any, 2); symbol: "H" }
    """)
    assert module.Elephant.aliases == ("E",) and "aliases" not in vars(module.Horse)


def test_a_setup_may_be_written_with_aliases():
    game = build('extends: "xiangqi"\nsetup: { fen: "2e1k4/9/9/9/9/9/9/9/9/1H1K5 w" }').Game()
    assert (occupant(game, "c10"), occupant(game, "b1")) == ("Black Elephant", "White Horse")
