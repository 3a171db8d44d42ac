"""Names the JavaScript that lies outside the subset, before the grammar stumbles on it."""

from collections.abc import Iterator

from chesslangc.diagnostics import Report
from chesslangc.syntax.script.tokens import Kind, Token

_CLASSES = ("classes are not supported", "use a function that returns an object")
_ASYNC = ("async functions and 'await' are not supported", "")
_GENERATORS = ("generators are not supported", "return an array")
_ACCESSORS = ("getters and setters are not supported", "use a plain function")
_TAGS = ("tagged template strings are not supported", "")
_BY_KEYWORD = {
    "class": _CLASSES,
    "await": _ASYNC,
    "yield": _GENERATORS,
    "import": ("imports are not supported", "a game inherits the scripts of the one it extends"),
    "export": ("exports are not supported", "a game inherits the scripts of the one it extends"),
    "new": ("'new' is not supported", "use an array [] or an object {}"),
    "this": ("'this' is not supported", "refer to the object by its name"),
    "super": ("'super' is not supported", ""),
    "instanceof": ("'instanceof' is not supported", "use typeof, Array.isArray or piece.type"),
    "try": ("exceptions ('try' and 'catch') are not supported", ""),
    "throw": ("exceptions ('throw') are not supported", ""),
    "with": ("'with' is not supported", ""),
    "debugger": ("'debugger' is not supported", "use console.log"),
}
# These go away with the class or function that they belong to.
_PARTS_OF = {
    **dict.fromkeys(("new", "this", "super", "instanceof", "get", "set"), _CLASSES),
    "await": _ASYNC,
    "yield": _GENERATORS,
}


def refuse_unsupported(tokens: list[Token], report: Report) -> bool:
    """Reports each use, and says whether there was one."""
    found = list(_unsupported(tokens))
    wholes = {refusal for token, refusal in found if token.text not in _PARTS_OF}
    previous = None
    for token, refusal in found:
        thrown = token.text == "new" and previous == "throw"
        if _PARTS_OF.get(token.text) not in wholes and not thrown:
            report.error(token.span, *refusal)
        previous = token.text
    return bool(found)


def _unsupported(tokens: list[Token]) -> Iterator[tuple[Token, tuple[str, str]]]:
    for index in range(1, len(tokens) - 1):
        before, token, after = tokens[index - 1 : index + 2]
        leads_name = after.kind is Kind.NAME and not after.starts_line
        if token.kind is Kind.KEYWORD and token.text in _BY_KEYWORD:
            yield token, _BY_KEYWORD[token.text]
        elif token.text == "async" and (leads_name or after.text in ("function", "(")):
            yield token, _ASYNC
        elif token.text == "*" and before.text in ("function", "{", ","):
            yield token, _GENERATORS
        elif token.text in ("get", "set") and leads_name and tokens[index + 2].text == "(":
            yield token, _ACCESSORS
        elif token.text[0] == "`" and before.kind is Kind.NAME:
            yield token, _TAGS
