"""What the server does on each of an editor's messages."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from chesslangc.editor.lsp import completion, fixes, hover, protocol, renaming
from chesslangc.editor.lsp.index import Index
from chesslangc.editor.lsp.server import Server

server = Server()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    server.take_in(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    server.take_in(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    server.check_soon()


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
)
def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    document = server.document(params.text_document)
    present, lines = server.checked(document).diagnostics, params.range
    return [
        types.CodeAction(
            fix.title,
            types.CodeActionKind.QuickFix,
            [server.shown(fault, document)],
            edit=server.workspace_edit({document: [fix.edit]}),
        )
        for fault in present
        if fault.path == document.path and lines.start.line <= fault.line - 1 <= lines.end.line
        for fix in fixes.fixes(fault, present, document.source, server.files)
    ]


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["."]))
def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
    document = server.document(params.text_document)
    columns = server.columns(document)
    typed, choices = completion.complete(document, columns.offset(params.position), server.files)
    replaced = columns.range(typed.start, typed.end)
    return [protocol.completion_item(choice, replaced) for choice in choices]


@server.feature(types.TEXT_DOCUMENT_HOVER)
def explain(params: types.HoverParams) -> types.Hover | None:
    index, offset = server.place(params.text_document, params.position)
    if (found := hover.hover(index, offset, lambda: server.checked(index.document))) is None:
        return None
    span, text = found
    place = server.columns(index.document).range(span.start, span.end)
    return types.Hover(protocol.markdown(text), place)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> types.Location | None:
    index, offset = server.place(params.text_document, params.position)
    link = index.document.extends
    if link and link is index.document.item_at(offset) and index.lineage[1:]:
        base = index.lineage[1]
        return types.Location(base.uri, server.columns(base).range(0, 0))
    mention = index.mention_at(offset)
    if (found := index.definition(mention) if mention else None) is None:
        return None
    document, declaration = found
    return types.Location(document.uri, server.columns(document).range(*declaration.extent))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    document = server.document(params.text_document)
    return protocol.outline(document, server.columns(document))


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare_rename(params: types.PrepareRenameParams) -> types.Range:
    index, offset = server.place(params.text_document, params.position)
    with _refusals():
        return server.columns(index.document).range(*renaming.renamable(index, offset).extent)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def rename(params: types.RenameParams) -> types.WorkspaceEdit:
    index, offset = server.place(params.text_document, params.position)
    roots = [*map(to_fs_path, server.workspace.folders), server.workspace.root_path]
    folders = [Path(root) for root in set(roots) if root]
    with _refusals():
        return server.workspace_edit(renaming.rename(index, offset, params.new_name, folders))


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, protocol.LEGEND)
def semantic_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
    document = server.document(params.text_document)
    return protocol.semantic_tokens(Index(document, server.files), server.columns(document))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except renaming.RenameError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from None
