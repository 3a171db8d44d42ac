"""The values of literal tokens."""

import math
import re

from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.tokens import CONSTANTS, Kind, ScriptSyntaxError, Token

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}|0[0-9]|.)", re.DOTALL)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}


def atom(token: Token) -> nodes.Expression:
    match token.kind:
        case Kind.NAME:
            return nodes.Name(token.span, token.text)
        case Kind.DICE:
            return nodes.Dice(token.span, token.text)
        case Kind.CONSTANT:
            return nodes.Literal(token.span, CONSTANTS[token.text])
        case Kind.NUMBER:
            return nodes.Literal(token.span, _number(token))
        case Kind.NOTATION:
            return nodes.Literal(token.span, token.text)
    return nodes.Literal(token.span, _string(token))


def _number(token: Token) -> float:
    if re.match("0[0-9_]", token.text):
        raise ScriptSyntaxError(token.span, "a number cannot start with 0", "octal is written 0o17")
    try:
        return float(int(token.text, 0) if re.match("0[xXbBoO]", token.text) else token.text)
    except OverflowError:
        return math.inf


def _string(token: Token) -> str:
    def unescape(match: re.Match[str]) -> str:
        code = match[1]
        if code in _CONTROLS or code[0] not in "xu0123456789":
            return _CONTROLS.get(code, code)
        if code[0] in "xu" and code[1:] and (point := int(code[1:].strip("{}"), 16)) <= 0x10FFFF:
            return chr(point)
        raise ScriptSyntaxError(token.span, f"'\\{code}' is not a valid escape in a string")

    text = _ESCAPE.sub(unescape, token.text[1 : -2 if token.text.endswith("${") else -1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins pairs
