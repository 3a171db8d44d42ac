"""Puts the server's findings into the protocol's types."""

from collections.abc import Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind, SemanticTokenTypes, SymbolKind

from chesslangc.diagnostics import Diagnostic
from chesslangc.editor.lsp import symbols
from chesslangc.editor.lsp.columns import Columns
from chesslangc.editor.lsp.completion import Choice
from chesslangc.editor.lsp.documents import Document, Edit
from chesslangc.editor.lsp.index import Index
from chesslangc.editor.roles import Role, role_of
from chesslangc.editor.structure import Block
from chesslangc.syntax.tokens import Kind, Token, tokens

# How each kind of name is coloured, shown in the outline, and shown in a list of completions.
_FIELD = (SemanticTokenTypes.Property, SymbolKind.Field, CompletionItemKind.Field)
_FUNCTION = (SemanticTokenTypes.Function, SymbolKind.Function, CompletionItemKind.Function)
_EVENT = (SemanticTokenTypes.Event, SymbolKind.Event, CompletionItemKind.Event)
_CONSTANT = (SemanticTokenTypes.EnumMember, SymbolKind.Constant, CompletionItemKind.Constant)
_VARIABLE = (SemanticTokenTypes.Variable, SymbolKind.Variable, CompletionItemKind.Variable)
_LOOKS = {
    "piece": (SemanticTokenTypes.Class, SymbolKind.Class, CompletionItemKind.Class),
    "effect": (SemanticTokenTypes.Struct, SymbolKind.Struct, CompletionItemKind.Struct),
    "key": (SemanticTokenTypes.Property, SymbolKind.Namespace, CompletionItemKind.Property),
    "keyword": (SemanticTokenTypes.Keyword, SymbolKind.Module, CompletionItemKind.Keyword),
    "test": (SemanticTokenTypes.String, SymbolKind.Method, CompletionItemKind.Text),
    **dict.fromkeys(symbols.FIELD_KINDS, _FIELD),
    **dict.fromkeys(("pattern", "def", "function"), _FUNCTION),
    **dict.fromkeys(("trigger", "action", "event"), _EVENT),
    **dict.fromkeys(("zone", "ending", "rule", "trait", "direction"), _CONSTANT),
}
_COLOURS_OF_KINDS = {
    Kind.STRING: SemanticTokenTypes.String,
    Kind.COMMENT: SemanticTokenTypes.Comment,
    Kind.NUMBER: SemanticTokenTypes.Number,
    Kind.DICE: SemanticTokenTypes.Number,
}
_COLOURS_OF_ROLES = {
    **dict.fromkeys((Role.DECLARATION, Role.KEYWORD), SemanticTokenTypes.Keyword),
    **dict.fromkeys((Role.KEY, Role.MEMBER), SemanticTokenTypes.Property),
    Role.FUNCTION: SemanticTokenTypes.Function,
    Role.LITERAL: SemanticTokenTypes.EnumMember,
    Role.BUILT_IN: SemanticTokenTypes.Variable,
}
LEGEND = types.SemanticTokensLegend(
    [each.value for each in SemanticTokenTypes], [types.SemanticTokenModifiers.Declaration.value]
)


def markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


def diagnostic(found: Diagnostic, place: types.Range) -> types.Diagnostic:
    severity = types.DiagnosticSeverity[found.severity.title()]
    message = f"{found.message}\nhint: {found.hint}" if found.hint else found.message
    return types.Diagnostic(place, message, severity, source="chesslangc")


def text_edit(edit: Edit, document: Document, columns: Columns) -> types.TextEdit:
    text = edit.text.replace("\n", "\r\n") if "\r\n" in document.written else edit.text
    return types.TextEdit(columns.range(edit.span.start, edit.span.end), text)


def completion_item(choice: Choice, replaced: types.Range) -> types.CompletionItem:
    return types.CompletionItem(
        choice.word,
        kind=_LOOKS.get(choice.kind, _VARIABLE)[2],
        detail=choice.kind,
        documentation=markdown(choice.meaning) if choice.meaning else None,
        text_edit=types.TextEdit(replaced, choice.text),
    )


def outline(document: Document, columns: Columns) -> list[types.DocumentSymbol]:
    """Each section and declaration, with the names that are declared inside it."""
    kinds = {each.item.token.start: each.symbol.kind for each in document.declarations}

    def entries(blocks: list[Block], is_top: bool) -> Iterator[types.DocumentSymbol]:
        for block in blocks:
            title = block.name or block.opener
            inner = list(entries(block.children, is_top=False))
            if block.is_bracket or not (is_top or title.start in kinds):
                yield from inner
                continue
            kind = kinds.get(title.start, "keyword" if block.is_declaration else "key")
            yield types.DocumentSymbol(
                title.text.strip("\"'").strip() or block.word,
                _LOOKS.get(kind, _VARIABLE)[1],
                columns.range(block.opener.start, max(block.end, title.end)),
                columns.range(title.start, title.end),
                detail=block.word if block.name else None,
                children=inner,
            )

    return list(entries(document.structure.blocks, is_top=True))


def semantic_tokens(index: Index, columns: Columns) -> types.SemanticTokens:
    """Five numbers a token, with each place counted from the one before."""
    data: list[int] = []
    last = types.Position(0, 0)
    for token, colour, declares in _coloured(index):
        for start, end in _lines_of(token):
            place = columns.range(start, end)
            lines = place.start.line - last.line
            data += [lines, place.start.character - (0 if lines else last.character)]
            data += [place.end.character - place.start.character]
            data += [LEGEND.token_types.index(colour.value), int(declares)]
            last = place.start
    return types.SemanticTokens(data)


def _coloured(index: Index) -> Iterator[tuple[Token, SemanticTokenTypes, bool]]:
    items = {item.token.start: item for item in index.document.structure.items}
    for token in tokens(index.document.source.text):
        if token.kind is not Kind.WORD:
            if token.kind in _COLOURS_OF_KINDS:
                yield token, _COLOURS_OF_KINDS[token.kind], False
        elif mention := index.mentions.get(items[token.start]):
            yield token, _LOOKS.get(mention.symbol.kind, _VARIABLE)[0], mention.declares
        elif colour := _COLOURS_OF_ROLES.get(role_of(items[token.start])):
            yield token, colour, False


def _lines_of(token: Token) -> Iterator[tuple[int, int]]:
    """Not every editor takes a token that runs over several lines."""
    start = token.start
    for line in token.text.split("\n"):
        if line:
            yield start, start + len(line)
        start += len(line) + 1
