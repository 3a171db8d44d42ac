"""The table at the end of a module that leads from its lines back to the `.cl` source."""

import ast
import textwrap

from chesslang.source_lines import statement_lines
from chesslangc.emit.writer import Writer

_MARKER = """\
def _own_line() -> int:
    # If this function has moved, so have other lines, and the table is not used.
    return {line}
"""


def line_table(out: Writer, laid_out: str) -> str:
    """It follows `laid_out` and two blank lines, where the statements of `out` have their places."""
    pairs: dict[str, list[str]] = {}
    text = out.text()
    before = list(statement_lines(ast.parse(text)))
    after = before if laid_out == text else statement_lines(ast.parse(laid_out))
    for written, placed in zip(before, after, strict=True):
        if origin := out.origins.get(written.start):
            pairs.setdefault(origin.source.name, []).extend(
                f"{line}:{origin.line}" for line in placed
            )
    entries = "".join(f"    {name!r}: (\n{_wrapped(each)}    ),\n" for name, each in pairs.items())
    marker = _MARKER.format(line=laid_out.count("\n") + 3)
    comment = "# For errors in play: lines of this module, and the source lines they came from."
    return f"{marker}\n\n{comment}\nSOURCE_LINES: dict[str, str] = {{\n{entries}}}\n"


def _wrapped(pairs: list[str]) -> str:
    return "".join(f'        "{line} "\n' for line in textwrap.wrap(" ".join(pairs), 76))
