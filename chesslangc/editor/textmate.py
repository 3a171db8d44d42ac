"""Prints the TextMate grammar, made from the tokenizer's patterns and the compiler's words."""

import json
from collections.abc import Iterable

from chesslangc.editor import words
from chesslangc.syntax import tokens
from chesslangc.syntax.vocabulary import DECLARATIONS

Rule = dict[str, object]

_START, _END = rf"(?<!{tokens.LETTER})", rf"(?!{tokens.LETTER})"
_STATEMENT_START = r"(?:^|(?<=[{;,]))[ \t]*(?:- +)?"
_DECLARATION = "storage.type.chesslang"


def grammar() -> Rule:
    return {
        "name": "ChessLang",
        "scopeName": "source.chesslang",
        "patterns": [_declaration_with("test"), _declaration_with("script"), *_including("rules")],
        "repository": {
            "common": {"patterns": _common()},
            "rules": {"patterns": [*_including("common"), *_rules()]},
            "test": {"patterns": [_braces("test"), {"match": tokens.MATE}, *_including("rules")]},
            "script": {"patterns": [_braces("script"), *_including("common"), *_script()]},
        },
    }


def _common() -> list[Rule]:
    return [
        _match("comment.line", tokens.LINE_COMMENT),
        {"name": "comment.block.chesslang", "begin": r"/\*", "end": r"\*/"},
        _match("string.quoted", tokens.STRING),
        _match("constant.numeric.dice", _START + tokens.DICE),
        _match("constant.numeric", rf"{_START}(?:{tokens.SIZE}|{tokens.NUMBER})"),
        _match("variable.other.property", rf"(?<=[^.]\.){tokens.WORD}"),
        _match("constant.language", _one_of(words.LITERALS)),
        _match("keyword.operator", tokens.OPERATOR),
    ]


def _rules() -> list[Rule]:
    keyword = rf"{_one_of(DECLARATIONS)}(?:[ \t]+piece{_END})?"
    head = rf"({keyword})[ \t]+({tokens.WORD})(?=[ \t]*(?:[{{(]|=(?!=)|$))"
    key = rf"(?!(?:if|else){_END})({tokens.WORD}(?: {tokens.WORD})?)(?=[ \t]*:)"
    return [
        _captures(_STATEMENT_START + head, _DECLARATION, "entity.name.type.chesslang"),
        _captures(_STATEMENT_START + key, "entity.name.tag.chesslang"),
        _match("keyword.control", _one_of(words.KEYWORDS)),
        _function(),
        _match("variable.language", _one_of(words.BUILT_IN)),
    ]


def _script() -> list[Rule]:
    template = {"name": "string.template.chesslang", "begin": "`", "end": "`"}
    return [
        template | {"patterns": [{"match": r"\\."}]},
        _match("keyword.control", _one_of(words.SCRIPT_KEYWORDS)),
        _function(),
    ]


def _declaration_with(own_rules: str) -> Rule:
    """A test or a script, from its keyword to its closing brace."""
    return {
        "begin": rf"^[ \t]*({own_rules}){_END}(?![ \t]*:)",
        "beginCaptures": {"1": {"name": _DECLARATION}},
        "end": r"(?<=\})",
        "patterns": _including(own_rules),
    }


def _braces(inside: str) -> Rule:
    return {"begin": r"\{", "end": r"\}", "patterns": _including(inside)}


def _function() -> Rule:
    return _match("entity.name.function", rf"{_START}{tokens.WORD}(?=\()")


def _including(name: str) -> list[Rule]:
    return [{"include": f"#{name}"}]


def _match(scope: str, pattern: str) -> Rule:
    return {"name": f"{scope}.chesslang", "match": pattern}


def _captures(pattern: str, *scopes: str) -> Rule:
    return {"match": pattern, "captures": {str(n): {"name": s} for n, s in enumerate(scopes, 1)}}


def _one_of(choices: Iterable[str]) -> str:
    return f"{_START}(?:{'|'.join(sorted(choices))}){_END}"


if __name__ == "__main__":
    print(json.dumps(grammar(), indent=2))
