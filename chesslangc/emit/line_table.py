"""The table at the end of a module that leads from its lines back to the `.cl` source."""

import ast
import textwrap
from collections.abc import Iterator

from chesslangc.emit.writer import Writer


def line_table(out: Writer, laid_out: str) -> str:
    """`laid_out` holds the statements of `out`, though perhaps on other lines."""
    pairs: dict[str, list[str]] = {}
    text = out.text()
    before = ast.parse(text)
    after = before if laid_out == text else ast.parse(laid_out)
    for written, placed in zip(_statements(before), _statements(after), strict=True):
        if origin := out.origins.get(written.lineno):
            body = getattr(placed, "body", None)
            end = body[0].lineno - 1 if body else placed.end_lineno or placed.lineno
            lines = range(placed.lineno, max(end, placed.lineno) + 1)
            pairs.setdefault(origin.source.name, []).extend(
                f"{line}:{origin.line}" for line in lines
            )
    entries = "".join(f"    {name!r}: (\n{_wrapped(each)}    ),\n" for name, each in pairs.items())
    comment = "# For errors in play: lines of this module, and the source lines they came from."
    return f"{comment}\nSOURCE_LINES: dict[str, str] = {{\n{entries}}}\n"


def _wrapped(pairs: list[str]) -> str:
    return "".join(f'        "{line} "\n' for line in textwrap.wrap(" ".join(pairs), 76))


def _statements(node: ast.AST) -> Iterator[ast.stmt]:
    for field in ("body", "handlers", "orelse", "finalbody"):
        for child in getattr(node, field, ()):
            if isinstance(child, ast.stmt):
                yield child
            yield from _statements(child)
