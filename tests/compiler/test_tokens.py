import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chesslangc.syntax.tokens import Kind, tokens


def texts_of(kind, text):
    return [token.text for token in tokens(text) if token.kind is kind]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"\"'`#/*\\{}\n d6!é“\x00\xa0", "test ", "script"])).map("".join))
def test_every_character_is_in_one_token(text):
    found = list(tokens(text))
    assert "".join(token.text for token in found) == text
    assert all(text[token.start : token.end] == token.text for token in found)


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        (Kind.STRING, r'''a "b \" # c" 'd' # "e"''', [r'"b \" # c"', "'d'"]),
        (Kind.COMMENT, "a // b\n/* c\nd */ e # f", ["// b", "/* c\nd */", "# f"]),
        (Kind.UNCLOSED, 'game: "Half\n/* on\nand on', ['"Half', "/* on\nand on"]),
        (Kind.DICE, "2d6 + 4d6dl1 != d% + d6! + d4", ["2d6", "4d6dl1", "d%", "d6!"]),
        (Kind.WORD, "piece राजा\xa0{", ["piece", "राजा"]),
        (Kind.COMMENT, 'test "t" { play: [Qh4#] }\nstate: { a: b#]\n}', ["#]"]),
        (Kind.STRING, "script {\n`a # }\n`\n}\n`b`", ["`a # }\n`"]),
    ],
)
def test_kinds(kind, text, expected):
    assert texts_of(kind, text) == expected
