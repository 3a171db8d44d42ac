"""Learns what may stand at a place, by putting an unknown word there for the compiler to refuse.

So completion needs no list of keys, events or bound names, and cannot disagree with the compiler.
"""

from collections.abc import Iterable
from functools import cache

from chesslangc.diagnostics import Report
from chesslangc.editor.lsp.checking import analyse_into
from chesslangc.editor.lsp.documents import Document, Edit, Files, edited
from chesslangc.editor.structure import Block, Item
from chesslangc.source import Source, Span
from chesslangc.syntax.scanning import CLOSERS

# The checker lists a piece's members only for a word that resembles one of them.
PROBE = "state__"

# What a command still needs after its first value, and the word that shows it has that already.
_RESTS = {
    "set": ("=", " = 0"),
    **dict.fromkeys(("if", "else", "for"), (":", " {}")),
    **dict.fromkeys(("create", "add"), ("at", " at a1")),
    **dict.fromkeys(("move", "transform"), ("to", " to a1")),
    "mark": ("with", " with any_effect"),
}
_NAMELESS = ("trigger", "test")  # declarations that no other one can refer to


class _Listener(Report):
    def __init__(self) -> None:
        super().__init__()
        self.choices: dict[str, str] = {}

    def unknown(
        self, span: Span, what: str, name: str, known: Iterable[str], *_: object, **__: object
    ) -> None:
        if name == PROBE:
            self.choices |= dict.fromkeys(known, what)


def choices(document: Document, probe: Item, files: Files, *, as_key: bool) -> dict[str, str]:
    """Each word that could replace the probe in the document, with what the compiler calls it."""
    edits = [*_finishing(document, probe, as_key), *_omissions(document, probe)]
    return _listen(edited(document.source, edits), files)


@cache
def functions() -> list[str]:
    return list(_listen(Source("probe.cl", f"trigger t {{ when: {PROBE}() }}"), Files()))


def _listen(source: Source, files: Files) -> dict[str, str]:
    listener = _Listener()
    analyse_into(listener, source, files)
    return listener.choices


def _finishing(document: Document, probe: Item, as_key: bool) -> list[Edit]:
    """Ends the statement just after the probe, and closes the brackets that are left open."""
    source = document.source
    start = probe.token.end
    brackets = [block for block in reversed(probe.blocks) if block.is_bracket]
    inner = _until_brace(brackets)
    end = max([start, *(block.end for block in inner if block.is_closed)])
    end = _end_of_statement(document, end, brackets[len(inner) :])
    ending = ": 0" if as_key else ""
    ending += "".join(CLOSERS[block.word] for block in inner) + _rest_of_command(document, probe)
    unclosed = [block for block in brackets[len(inner) :] if not block.is_closed]
    last = max(end, probe.blocks[0].end if probe.blocks else 0)
    closers = "".join(f"\n{CLOSERS[block.word]}" for block in unclosed)
    return [Edit(Span(source, last, last), closers), Edit(Span(source, start, end), ending)]


def _until_brace(brackets: list[Block]) -> list[Block]:
    words = [block.word for block in brackets]
    return brackets[: words.index("{")] if "{" in words else brackets


def _end_of_statement(document: Document, start: int, braces: list[Block]) -> int:
    """A block that the statement opens goes with it."""
    source = document.source
    end = source.line_span(source.locate(start)[0]).end
    for item in document.structure.items:
        if start <= item.token.start < end and item.token.text == "{":
            end = max(end, _block_opened_by(item, document).end)
    return min([end, *(brace.end - 1 for brace in braces if brace.is_closed)])


def _block_opened_by(item: Item, document: Document) -> Block:
    siblings = item.blocks[-1].children if item.blocks else document.structure.blocks
    return next(block for block in siblings if block.opener is item.token)


def _rest_of_command(document: Document, probe: Item) -> str:
    if not probe.is_among_commands:
        return ""
    said: list[str] = []
    for item in document.structure.items[: document.structure.items.index(probe)]:
        said = [] if item.opens_command else said
        said.append(item.token.text)
    sign, rest = _RESTS.get(said[0], ("", ""))
    return "" if sign in said or probe.opens_command else rest


def _omissions(document: Document, probe: Item) -> list[Edit]:
    """Reading less is quicker."""
    return [
        Edit(Span(document.source, block.opener.start, block.end), "")
        for block in document.structure.blocks
        if block.word in _NAMELESS and block not in probe.blocks
    ]
