"""The names of one game: what each mention in its file means, and where that is declared."""

from functools import cached_property

from chesslangc.editor.lsp import symbols
from chesslangc.editor.lsp.documents import Document, Files
from chesslangc.editor.lsp.symbols import Mention, Symbol
from chesslangc.editor.structure import Item


class Index:
    def __init__(self, document: Document, files: Files) -> None:
        self.document = document
        self.files = files
        self.lineage = files.lineage(document)

    @cached_property
    def declared(self) -> dict[Symbol, tuple[Document, Mention]]:
        """A game's own declaration hides the one that it inherits."""
        found: dict[Symbol, tuple[Document, Mention]] = {}
        for document in self.lineage:
            for mention in document.declarations:
                found.setdefault(mention.symbol, (document, mention))
        return found

    @cached_property
    def mentions(self) -> dict[Item, Mention]:
        document = self.document
        found = symbols.mentions(document.structure.items, document.declarations, self.declared)
        return {mention.item: mention for mention in found}

    def mention_at(self, offset: int) -> Mention | None:
        item = self.document.item_at(offset)
        return self.mentions.get(item) if item else None

    def names(self, kind: str) -> list[str]:
        """State fields are among them even if they are only ever set, and never declared."""
        used = (mention.symbol for mention in self.mentions.values())
        return list(dict.fromkeys(s.name for s in (*self.declared, *used) if s.kind == kind))

    def definition(self, mention: Mention) -> tuple[Document, Mention] | None:
        """A declaration leads on to the one that it replaces, and a variable to its latest value."""
        symbol, start = mention.symbol, mention.item.token.start
        if symbol.scope:
            own = [each for each in self.document.declarations if each.symbol == symbol]
            earlier = [each for each in own if each.item.token.start <= start]
            return self.document, (earlier or own)[-1]
        if mention.declares:
            inherited = ((base, each) for base in self.lineage[1:] for each in base.declarations)
            replaced = (pair for pair in inherited if pair[1].symbol == symbol)
            return next(replaced, (self.document, mention))
        return self.declared.get(symbol) or self._first_setting(symbol)

    def _first_setting(self, field: Symbol) -> tuple[Document, Mention] | None:
        for document in self.lineage:
            for mention in Index(document, self.files).mentions.values():
                if mention.symbol == field and mention.item.after in ("=", *"+-*/"):
                    return document, mention
        return None
