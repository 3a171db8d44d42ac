"""Answers an editor's requests."""

import asyncio
from importlib import metadata

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from chesslangc.diagnostics import Diagnostic
from chesslangc.editor.lsp import checking, protocol
from chesslangc.editor.lsp.columns import Columns
from chesslangc.editor.lsp.documents import Document, Edit, Files
from chesslangc.editor.lsp.index import Index

_PAUSE = 0.01  # seconds; long enough to take in the keystrokes that came during the last check


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are asked for, since pygls would end lines where the protocol does not.
        super().__init__(
            "chesslangc", metadata.version("chesslangc"), types.TextDocumentSyncKind.Full
        )
        self.files = Files()
        self._checked: dict[str, checking.Checked] = {}
        self._timer: asyncio.TimerHandle | None = None

    def columns(self, document: Document) -> Columns:
        return Columns(document, self.workspace.position_codec)

    def document(self, named: types.TextDocumentIdentifier) -> Document:
        return self.files.buffers.get(named.uri) or self.files.at(_path_of(named.uri))

    def place(self, named: types.TextDocumentIdentifier, at: types.Position) -> tuple[Index, int]:
        document = self.document(named)
        return Index(document, self.files), self.columns(document).offset(at)

    def take_in(self, uri: str) -> None:
        text = self.workspace.get_text_document(uri).source
        self.files.buffers[uri] = Document(uri, _path_of(uri), text)
        self.check_soon()

    def forget(self, uri: str) -> None:
        self.files.buffers.pop(uri, None)
        self._checked.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.check_soon()

    def check_soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE, self._check_all)

    def checked(self, document: Document) -> checking.Checked:
        """Checks it again, and publishes the result, only if it or a base has changed."""
        lineage, last = self.files.lineage(document), self._checked.get(document.uri)
        if last and last.lineage == lineage:
            return last
        compiled, found = checking.check(document.source, self.files)
        now = checking.Checked(lineage, found, compiled or (last.compiled if last else None))
        if document.uri in self.files.buffers:
            self._checked[document.uri] = now
            version = self.workspace.get_text_document(document.uri).version
            shown = [self.shown(each, document) for each in found]
            params = types.PublishDiagnosticsParams(document.uri, shown, version)
            self.text_document_publish_diagnostics(params)
        return now

    def shown(self, found: Diagnostic, document: Document) -> types.Diagnostic:
        """A fault in a base is shown at `extends:`, with a link to its own place."""
        if found.path == document.path:
            return protocol.diagnostic(found, self._range_of(found, document))
        base, link = self.files.at(found.path), document.extends
        extent = (link.token.start, link.token.end) if link else (0, 0)
        shown = protocol.diagnostic(found, self.columns(document).range(*extent))
        shown.message = f"in {base.source.name}, line {found.line}: {shown.message}"
        there = types.Location(base.uri, self._range_of(found, base))
        shown.related_information = [types.DiagnosticRelatedInformation(there, found.message)]
        return shown

    def workspace_edit(self, edits: dict[Document, list[Edit]]) -> types.WorkspaceEdit:
        changes = {
            document.uri: [protocol.text_edit(e, document, self.columns(document)) for e in found]
            for document, found in edits.items()
        }
        return types.WorkspaceEdit(changes)

    def _range_of(self, found: Diagnostic, document: Document) -> types.Range:
        span = checking.span_of(found, document.source)
        return self.columns(document).range(span.start, span.end)

    def _check_all(self) -> None:
        for document in self.files.buffers.values():
            self.checked(document)


def _path_of(uri: str) -> str:
    """A buffer that was never saved counts as a file in the current folder."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return path or uri.replace("/", "-").replace(":", "-")
