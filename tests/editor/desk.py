"""An editor with a few files open, as the server sees it. A `‸` in a text marks the cursor."""

import asyncio
import re
import sys

from lsprotocol import types
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

SERVER = ClientServerConfig([sys.executable, "-m", "chesslangc", "lsp"])
CURSOR = "‸"
PATIENCE = 60  # seconds; only a server that has hung needs them


async def start(client, editor, encoding="utf-16"):
    capabilities = client_capabilities(editor)
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    return await client.initialize_session(types.InitializeParams(capabilities))


class Desk:
    def __init__(self, client, folder, encoding="utf-16-le"):
        self.client, self.folder, self.encoding = client, folder, encoding
        self.texts = {}  # by URI
        self.unit = len("a".encode(encoding))
        self.version = 0

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, text, name="game.cl"):
        """Opens or changes a buffer, which is never saved."""
        uri, lines = self.uri(name), re.split(r"\r\n?|\n", text.partition(CURSOR)[0])
        self.here = types.TextDocumentIdentifier(uri)
        self.cursor = types.Position(
            len(lines) - 1, len(lines[-1].encode(self.encoding)) // self.unit
        )
        text, self.version = text.replace(CURSOR, ""), self.version + 1
        self.client.diagnostics.pop(uri, None)
        if uri in self.texts:
            named = types.VersionedTextDocumentIdentifier(self.version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(named, [change]))
        else:
            item = types.TextDocumentItem(uri, "chesslang", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text

    async def close(self):
        for uri in self.texts:
            named = types.TextDocumentIdentifier(uri)
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(named))

    async def diagnostics(self, name="game.cl"):
        """The next ones that are published."""
        uri = self.uri(name)
        async with asyncio.timeout(PATIENCE):
            while uri not in self.client.diagnostics:
                await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        return list(self.client.diagnostics.pop(uri))

    async def completions(self, text):
        self.type(text)
        params = types.CompletionParams(self.here, self.cursor)
        return {
            item.label: item for item in await self.client.text_document_completion_async(params)
        }

    async def hover(self, text):
        self.type(text)
        found = await self.client.text_document_hover_async(
            types.HoverParams(self.here, self.cursor)
        )
        return found and found.contents.value

    async def definition(self, text):
        """The file's name, and the text of the line from the place on."""
        self.type(text)
        params = types.DefinitionParams(self.here, self.cursor)
        if found := await self.client.text_document_definition_async(params):
            rest = self.text(found.uri)[self.offset(found.uri, found.range.start) :]
            return found.uri.rpartition("/")[2], rest.partition("\n")[0]
        return None

    async def rename(self, text, new):
        self.type(text)
        params = types.RenameParams(self.here, self.cursor, new)
        return self.applied(await self.client.text_document_rename_async(params))

    async def fixes(self, text):
        """The text after each quick fix that is offered."""
        self.type(text)
        return await self.fixes_of(await self.diagnostics())

    async def fixes_of(self, diagnostics):
        shown = types.Range(diagnostics[0].range.start, diagnostics[-1].range.end)
        params = types.CodeActionParams(self.here, shown, types.CodeActionContext(diagnostics))
        actions = await self.client.text_document_code_action_async(params)
        return [self.applied(action.edit)["game.cl"] for action in actions]

    def text(self, uri):
        if uri in self.texts:
            return self.texts[uri]
        with open(to_fs_path(uri), encoding="utf-8-sig", newline="") as file:
            return file.read()

    def offset(self, uri, position):
        lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", self.text(uri))
        start = lines[position.line].encode(self.encoding)[: position.character * self.unit]
        return len("".join(lines[: position.line]) + start.decode(self.encoding))

    def covered(self, place, uri=None):
        uri = uri or self.here.uri
        return self.text(uri)[self.offset(uri, place.start) : self.offset(uri, place.end)]

    def applied(self, workspace_edit):
        """The new text of each file, by its name."""
        results = {}
        for uri, edits in workspace_edit.changes.items():
            text = self.text(uri)
            for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
                start, end = self.offset(uri, edit.range.start), self.offset(uri, edit.range.end)
                text = text[:start] + edit.new_text + text[end:]
            results[uri.rpartition("/")[2]] = text
        return results
