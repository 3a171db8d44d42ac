"""What to say about the word under the pointer, in Markdown."""

import re
import textwrap
from collections.abc import Callable

from chesslang import DiceError, Side, dice
from chesslang.board.geometry import SQUARE_NAME
from chesslangc.editor.lsp.checking import Checked, errors_among
from chesslangc.editor.lsp.documents import Document
from chesslangc.editor.lsp.index import Index
from chesslangc.editor.lsp.meanings import meaning
from chesslangc.editor.lsp.symbols import Mention
from chesslangc.editor.structure import Item
from chesslangc.play.chart_drawing import as_text
from chesslangc.play.charting import charts
from chesslangc.source import Span
from chesslangc.syntax.tokens import Kind

_LONGEST_QUOTATION = 12  # lines
_SIGNS = ("+", "-")


def hover(index: Index, offset: int, check: Callable[[], Checked]) -> tuple[Span, str] | None:
    document = index.document
    if (item := document.item_at(offset)) is None:
        return None
    span = Span(document.source, item.token.start, item.token.end)
    if mention := index.mentions.get(item):
        kind, name, _ = mention.symbol
        diagram = _diagram(name, check()) if kind == "piece" else []
        return span, "\n\n".join([*_about_name(index, mention), *diagram])
    if (roll := _roll_around(item, document)) and (odds := _about_roll(roll.text)):
        return roll, odds
    text = meaning(item.token.text, item, item.is_key) if item.token.kind is Kind.WORD else ""
    return (span, f"**{item.token.text}**\n\n{text}") if text else None


def _about_name(index: Index, mention: Mention) -> list[str]:
    found = (index.document, mention) if mention.declares else index.definition(mention)
    parts = [f"{mention.symbol.kind} {_code(mention.symbol.name)}"]
    if found:
        document, declaration = found
        if document is not index.document:
            parts[0] += f", from {_code(document.source.name)}"
        parts.append(_fenced(_quotation(document, declaration.item), "chesslang"))
    return parts


def _diagram(name: str, checked: Checked) -> list[str]:
    compiled = checked.compiled
    if compiled is None or name not in compiled.module().Game.spec.piece_types:
        return []
    (chart,) = charts(compiled, [name], Side.WHITE, None)
    caveat = ["As it moved when the file last had no errors:"]
    return [*(caveat if errors_among(checked.diagnostics) else []), _fenced(as_text(chart), "text")]


def _quotation(document: Document, item: Item) -> str:
    """The declaration, with the comment above it."""
    source = document.source
    first = source.locate(item.token.start)[0]
    last = source.locate(item.head.end)[0] if item.head else first
    while first > 1 and source.lines[first - 2].lstrip().startswith(("#", "//")):
        first -= 1
    lines = textwrap.dedent("\n".join(source.lines[first - 1 : last])).split("\n")
    return "\n".join(lines[:_LONGEST_QUOTATION] + ["…"] * (len(lines) > _LONGEST_QUOTATION))


def _roll_around(item: Item, document: Document) -> Span | None:
    """All that is in `roll(…)`, or else dice with the dice and numbers that are added to them."""
    items, source = document.structure.items, document.source
    for block in item.blocks:
        if block.word == "(" and source.text[: block.opener.start].rstrip().endswith("roll"):
            inner = source.text[block.opener.end : block.end - block.is_closed]
            start = block.opener.end + len(inner) - len(inner.lstrip(" \"'"))
            return Span(source, start, start + len(inner.strip(" \"'")))
    if not _is_dice(item):
        return None
    last = items.index(item)
    while last + 2 < len(items) and _adds_on(items[last + 1], items[last + 2]):
        last += 2
    is_alone = item.before[-1] in ("-", "*", "/", "%")  # what follows is not added to it alone
    return Span(source, item.token.start, (item if is_alone else items[last]).token.end)


def _is_dice(item: Item) -> bool:
    """A bare `d6` may be a square. It is taken for a die only where it is reckoned with."""
    if item.token.kind is Kind.WORD and re.match(r"[dD][0-9]|dF$|adv$|dis$", item.token.text):
        is_reckoned = {item.before[-1], item.after} & {"+", "*", "<", ">", "<=", ">="}
        is_assigned = item.before[-1] == "=" and item.before[-2] in _SIGNS
        return bool(is_reckoned) or is_assigned or not SQUARE_NAME.fullmatch(item.token.text)
    return item.token.kind is Kind.DICE


def _adds_on(sign: Item, term: Item) -> bool:
    is_term = term.token.kind in (Kind.DICE, Kind.NUMBER) and term.after not in ("*", "/", "%")
    return sign.token.text in _SIGNS and is_term and term.before[-2] != ""


def _about_roll(notation: str) -> str:
    try:
        odds = dice.distribution(notation)
    except DiceError:
        return ""  # a diagnostic says what is wrong with it
    top = f"to {odds.maximum}" if odds.depth is None else "and up"
    return f"{_code(notation)}: range {odds.minimum} {top}, mean {round(float(odds.mean), 3):g}"


def _code(text: str) -> str:
    return f"{_ticks(text, 1)} {text} {_ticks(text, 1)}" if "`" in text else f"`{text}`"


def _fenced(text: str, language: str) -> str:
    return f"{_ticks(text, 3)}{language}\n{text}\n{_ticks(text, 3)}"


def _ticks(text: str, fewest: int) -> str:
    """More than any run in the text, so that the text stays text."""
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
