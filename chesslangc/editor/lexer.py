"""The Pygments lexer, which Pygments finds by its entry point."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pygments.lexer import Lexer
from pygments.token import (
    Comment,
    Error,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Text,
)

from chesslangc.editor.roles import Role, role_of
from chesslangc.editor.structure import structure_of
from chesslangc.syntax.tokens import Kind, tokens

_BY_KIND = {
    Kind.STRING: String,
    Kind.COMMENT: Comment,
    Kind.UNCLOSED: Error,
    Kind.PASTED: Error,
    Kind.NEWLINE: Text.Whitespace,
    Kind.SPACE: Text.Whitespace,
    Kind.DICE: Number,
    Kind.NUMBER: Number,
    Kind.BRACKET: Punctuation,
    Kind.OPERATOR: Operator,
    Kind.SIGN: Punctuation,
}
_BY_ROLE = {
    Role.DECLARATION: Keyword.Declaration,
    Role.DECLARED: Name.Class,
    Role.KEY: Name.Tag,
    Role.MEMBER: Name.Attribute,
    Role.KEYWORD: Keyword,
    Role.FUNCTION: Name.Function,
    Role.LITERAL: Name.Constant,
    Role.BUILT_IN: Name.Builtin,
    Role.NAME: Name,
}


class ChessLangLexer(Lexer):
    name = "ChessLang"
    aliases: ClassVar[list[str]] = ["chesslang"]
    filenames: ClassVar[list[str]] = ["*.cl"]
    mimetypes: ClassVar[list[str]] = ["text/x-chesslang"]

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, Any, str]]:
        items = {item.token.start: item for item in structure_of(text).items}
        for token in tokens(text):
            if token.kind is Kind.WORD:
                yield token.start, _BY_ROLE[role_of(items[token.start])], token.text
            else:
                yield token.start, _BY_KIND[token.kind], token.text
