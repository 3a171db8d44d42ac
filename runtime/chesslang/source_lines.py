"""The table that leads from a module's lines to `.cl` lines, and whether it still holds."""

import ast
import linecache
from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import CodeType
from typing import Any

_Tables = tuple[tuple[str, str], ...]  # the items of a module's `SOURCE_LINES`
Table = Mapping[int, tuple[str, int]]


def table_of(module: Mapping[str, Any], code: CodeType) -> Table | None:
    """None if the statements have moved since the compiler wrote the table."""
    marker = module.get("_own_line")  # the first release wrote none
    if marker and marker() != marker.__code__.co_firstlineno:
        return None
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename))
    return _checked(tuple(module["SOURCE_LINES"].items()), text)


@lru_cache(maxsize=32)
def _checked(tables: _Tables, text: str) -> Table | None:
    """A text without these tables says nothing: the file may have been compiled again."""
    table = {
        int(python_line): (name, int(source_line))
        for name, pairs in tables
        for python_line, source_line in (pair.split(":") for pair in pairs.split())
    }
    try:
        tree = ast.parse(text)
        return table if _tables_in(tree) != tables or _fits(table, tree) else None
    except (SyntaxError, ValueError):
        return table


def _tables_in(tree: ast.Module) -> _Tables | None:
    for node in tree.body:
        match node:
            case ast.AnnAssign(target=ast.Name("SOURCE_LINES"), value=ast.Dict() as value):
                return tuple(ast.literal_eval(value).items())
    return None


def _fits(table: Table, tree: ast.Module) -> bool:
    """Each line of the table must be in a statement, all of whose lines lead to one place."""
    statements = list(statement_lines(tree))
    is_whole = all(len({table.get(line) for line in lines}) == 1 for lines in statements)
    return is_whole and table.keys() <= {line for lines in statements for line in lines}


def statement_lines(node: ast.AST) -> Iterator[range]:
    """The lines of each statement, without those of the statements inside it."""
    for field in ("body", "handlers", "orelse", "finalbody"):
        for child in getattr(node, field, ()):
            if isinstance(child, ast.stmt):
                body = getattr(child, "body", None)
                end = body[0].lineno - 1 if body else child.end_lineno or child.lineno
                yield range(child.lineno, max(end, child.lineno) + 1)
            yield from statement_lines(child)
