"""What people bring from other languages, told by the text around a syntax error."""

import re
from dataclasses import dataclass

from chesslangc.syntax.unclear import NOT_PATTERNS
from chesslangc.syntax.vocabulary import COMMANDS

_COMMAND = f"(?:{'|'.join(COMMANDS)})"
_MOVEMENT = r"(?:\b(?:move|capture)\s*:|^\s*pattern\b)(?!.*(?:\bwhere\b|;)).*"
_ONE_COMMAND_A_LINE = (
    "start each command on its own line or after a ';', and put braces around them"
)
_IN_BRACKETS = "to go on over several lines, put the whole in ( )"


@dataclass(frozen=True)
class Habit:
    """`before` ends where the parser stopped and `at` begins there; `{}` is what `at` matched."""

    before: str
    at: str
    expected: str  # what the parser would have taken; see `metamodel.py`
    message: str
    hint: str

    def found_in(self, before: str, rest: str, expected: set[str]) -> str | None:
        if self.expected and self.expected not in expected:
            return None
        match = re.match(self.at, rest)
        return match[0] if match and re.search(f"(?:{self.before})$", before) else None


# fmt: off
HABITS = (
    Habit(r"\b(?:game|extends|fen|fromFEN|given|description|visual)\s*:[^\"';]*", r"[^\s\"']+", "",
          "this text needs quotes", 'write it "like this"'),
    Habit(r"^\s*", r"--|%|<!--", "", "'{}' does not open a comment", "write '#' or '//'"),
    Habit(r"^\s*", r"(?:and|or|where)\b|[|+&]+", "",
          "this '{}' has nothing before it", "leave it out"),
    *(Habit(rf"\bmove\s*:\s*{word}\b.*", "", "", f"'{word}' is not a pattern", hint)
      for word, hint in NOT_PATTERNS.items()),
    Habit(r"(?:\b(?:and|or|where|not)|[-+*/|&<>=])\s*", "$", "",
          "this line ends too soon", _IN_BRACKETS),
    Habit(r"\band\s+" + _COMMAND + r"\s+", r"\w+", "operator",
          "'and' does not join commands", _ONE_COMMAND_A_LINE),
    Habit(r"\b(?:win|lose)\s*", r"$|(?=[;}])", "value",
          "this does not say which side", "as in 'win player' or 'lose Black'"),
    Habit(r"\b(?:win|lose)\s+\w+\s+", r"[\"'].*[\"']", "with",
          "a reason needs 'with reason' before it", 'as in win player with reason "hill"'),
    Habit("", r",(?=\s*\w+\s*:)", "end", "',' does not end a field", "write ';', or start a new line"),
    Habit(_MOVEMENT, r",|or\b|and\b|\|\||&&", "end",
          "'{}' does not join patterns", "write '|' for either, or '+' for one after the other"),
    Habit(r"\b(?:where|takes|stays)\b.*", r"(?:through|takes|stays)\b", "end",
          "'{}' is out of order", "write 'through', then 'where', then 'takes' or 'stays'"),
    Habit(r"\bstays\s*", r"where\b", "end",
          "'{}' is out of order", "write 'through', then 'where', then 'takes' or 'stays'"),
    Habit(_MOVEMENT, r"(?:if|when)\b", "end",
          "a pattern takes no '{}'", "write 'where' before its condition"),
    Habit(r"\b(?:leap|step|slide|hop)\s+", r"\w+", "(",
          "expected '(', but found '{}'", "as in slide(diagonal) or leap(2, 1)"),
    Habit(r"\b(?:step|slide|hop)\([\w -]+", r"\|", ",",
          "'|' joins patterns, not directions", "as in step(forward) | step(backward)"),
    Habit(r"\b(?:leap|step|slide|hop)\([^()]*,\s*\w+", r"\.", ",",
          "a pattern takes a fixed number", "as in 'slide(any) where distance <= piece.state.range'"),
    Habit(r"\b(?:un)?mark\s+adjacent\s+", r"to\b", "",
          "this does not say what is adjacent", "as in 'squares adjacent to target'"),
    Habit(r"\b(?:enemy|friend|friendly|own)\s+", r"pieces\b", "",
          "'pieces' takes no word before it", "write 'opponent.pieces', or 'pieces … where enemy'"),
    Habit(r"\boutcome\s*:\s*", r"1-0|0-1|1/2-1/2", "",
          "an outcome is not written as '{}'", "write White, Black, draw or none"),
    Habit(r"\b(?:play|legal|illegal|only)\s*:\s*(?:\[.*[0-9]\.+|[^\s\[;]+)\s+", r"\w+", "",
          "moves go in a list, with commas and no numbers", "as in [e4, e5]"),
    Habit(r"\b(?:forward|backward|outward)\s+", r"[a-z]+", ",",
          "expected '-' before '{}'", "as in forward-diagonal"),
    Habit("", r"within\b", "operator",
          "there is no '{}'", "as in 'pieces in radius(2) from target' or 'distance(a, b) <= 2'"),
    Habit("", r"=[<>]", "operator", "'{}' is written backwards", "write '>=' or '<='"),
    Habit("<", ">", "value", "'<>' is not an operator", "write '!=' for \"is not\""),
    Habit("", "=", "operator",
          "'=' does not compare", "use '==' to ask whether two values are equal"),
    Habit("", r"(?:is not|is|equals)\b", "operator",
          "'{}' does not compare", "write '==' for equal, or '!=' for not equal"),
    Habit("", "&", "operator", "'&' does not join conditions", "write 'and'"),
    Habit("", r"\|", "operator", "'|' does not join conditions", "write 'or'"),
    Habit("", r"\?", "operator", "there is no '? :' outside scripts", "write 'if a then b else c'"),
    Habit("", r"if\b(?=.*\belse\b)", "operator",
          "the condition comes first", "write 'if c then x else y', not 'x if c else y'"),
    Habit(r"(?:[=(,]|\bwhen\s*:)\s*if\b.*\bthen\b(?!.*\belse\b(?!\s+if\b)).*", r"$|[;})]", "else",
          "this 'if' has no 'else'", "a value needs both, as in 'if a then b else c'"),
    Habit("", r"\^", "operator", "there is no '^'", "multiply with '*'"),
    Habit("", "==+", "assignment", "'{}' compares, and sets nothing", "write '='"),
    Habit("", r"\+\+|--", "assignment", "there is no '{}' outside scripts", "write '+= 1' or '-= 1'"),
    Habit("", r"then\b", "operator", "'then' is not needed", "write ':' or '{' after the condition"),
    Habit("", r"(?:elif|elseif|elsif)\b", "", "unknown command '{}'", "write 'else if'"),
    Habit("", r"else\b", "set",
          "this 'else' follows no 'if'", "put several commands after 'if' in braces"),
    Habit("", r"(?:var|const)\b", "set", "unknown command '{}'", "write 'let' to name a value"),
    Habit("", r"(?:while|return|break|continue|function)\b", "set",
          "'{}' works only in scripts", "a trigger has 'if' and 'for … in'"),
    Habit("", r"(?:destroy|delete|kill)\b", "set", "unknown command '{}'", "write 'remove'"),
    Habit("", r"(?:spawn|place|put|summon)\b", "set", "unknown command '{}'", "write 'create'"),
    Habit("", r"[\w.]+(?=\s*(?:[-+*/]?=(?!=)|\+\+|--))", "set",
          "a command cannot begin with '{}'", "to change state, begin with 'set'"),
    Habit("", _COMMAND + r"\b", "end", "'{}' does not belong here", _ONE_COMMAND_A_LINE),
    Habit("", r",(?=\s*" + _COMMAND + r"\s)", "end", "',' does not end a command", _ONE_COMMAND_A_LINE),
    Habit("", ",", "end", "a list needs brackets", "as in [a1, h1]"),
    Habit(r"\w", r"\.\.\.+", "", "'{}' makes no range", "write [d4-e5] for squares, or 1..3 for numbers"),
    Habit("", r"\.[0-9]+", "value", "'{}' is not a number", "put a 0 before the point"),
    Habit(r"\bsize\s*:\s*[0-9]+\s*", r"\S+", "",
          "'{}' does not belong here", "write a size as 10x8: files, then ranks"),
    Habit(r"\w\s*:\s*", r"$|(?=[;}])", "",
          "nothing follows this ':'", "give it a value on this line, or indented below"),
)
# fmt: on
