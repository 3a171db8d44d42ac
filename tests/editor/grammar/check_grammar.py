"""The TextMate grammar under VS Code's own engine. It needs Node, so `make test-grammar` runs it."""

import json
import subprocess

from chesslangc.editor.textmate import grammar
from chesslangc.syntax.tokens import Kind, tokens
from chesslangc.syntax.vocabulary import COMMANDS, DECLARATIONS
from tests.editor.samples import GAMES
from tests.support import ROOT

SAMPLE = """\
piece Läufer { move: slide(diagonal); state: { hp: 2d6, test: 1 } }  # heavy
trigger t {
  when: piece.state.draw > 10 /* two
  lines */ and true
  do: if x: remove piece
}
test "mate" {
  play: [f3, e5, g4, Qh4#]
  state: { a: 1 }
  legal: [Qh5#]
}
script {
  const text = `a # ${1}
  b`;
}
extend piece Pawn { value: 3 }
"""
SCOPES = {
    "Läufer": "entity.name.type",
    "move": "entity.name.tag",
    "slide": "entity.name.function",
    "diagonal": "variable.language",
    "2d6": "constant.numeric.dice",
    "# heavy": "comment.line",
    "draw": "variable.other.property",
    "10": "constant.numeric",
    "and": "keyword.control",
    "if": "keyword.control",
    "true": "constant.language",
    '"mate"': "string.quoted",
    "const": "keyword.control",
    "script": "storage.type",
}


def scoped(*texts):
    job = json.dumps({"grammar": grammar(), "texts": texts})
    command = ["node", ROOT / "build/grammar/scopes.js"]
    return json.loads(subprocess.check_output(command, input=job, encoding="utf-8"))


def test_each_kind_of_word_has_its_scope():
    found = {text: scope.removesuffix(".chesslang") for text, scope in scoped(SAMPLE)[0]}
    assert {word: found.get(word) for word in SCOPES} == SCOPES


def test_every_declaration_and_command_is_known():
    heads = [f"{word} name {{ }}" for word in DECLARATIONS]
    for word, pieces in zip(DECLARATIONS, scoped(*heads), strict=True):
        assert [word, "storage.type.chesslang"] in pieces
    for word, pieces in zip(COMMANDS, scoped(*(f"do: {a} x" for a in COMMANDS)), strict=True):
        assert [word, "keyword.control.chesslang"] in pieces


def test_strings_comments_and_dice_are_the_tokenizers():
    texts = [SAMPLE, *(path.read_text(encoding="utf-8") for path in GAMES)]
    kinds = {"string": Kind.STRING, "comment": Kind.COMMENT, "constant.numeric.dice": Kind.DICE}
    for text, pieces in zip(texts, scoped(*texts), strict=True):
        for prefix, kind in kinds.items():
            theirs = "".join(piece for piece, scope in pieces if scope.startswith(prefix))
            ours = "".join(token.text for token in tokens(text) if token.kind is kind)
            assert theirs == ours.replace("\n", "")
