"""Finds the names of the runtime that a generated module uses, as (holder, name) pairs.

The holders are the keys of `NAMES` in `chesslang.abi`. They are told by the spelling of the
variable before the dot, which the emitter keeps for one purpose.
"""

import ast
import re

_HOLDERS = {
    "chesslang": "chesslang",
    "chesslang.script": "chesslang.script",
    "kit": "chesslang.kit",
    "dice": "chesslang.dice",
    "BOARD": "board",
    "game": "game",
    "event": "event",
    "route": "route",
}
_MOVE_UNDER_TEST = re.compile(r"move(_\d*)?")  # the parameter of a test given to `can_move`
_PYTHONS_OWN = {"__slots__", "__all__", "bit_count", "fromkeys"}


def listed(names):
    return {(holder, name) for holder, members in names.items() for name in members}


def names_used(module_text):
    found = set()
    for statement in ast.parse(module_text).body:
        found.update(_imported(statement), _defined(statement))
        for node in ast.walk(statement):
            found.update(_touched(node, statement))
    return {(holder, name) for holder, name in found if name not in _PYTHONS_OWN}


def names_in_templates(folder):
    """Those that the emitter spells out after a holder, whether or not any game needs them."""
    holders = _HOLDERS | {"{g}": "game", "{self.game}": "game"}
    pattern = r"(?<![\w.])(kit|BOARD|route|\{g\}|\{self\.game\})\.(?!VERSION)([A-Za-z]\w*)"
    texts = (path.read_text(encoding="utf-8") for path in folder.rglob("*.py"))
    return {(holders[holder], name) for text in texts for holder, name in re.findall(pattern, text)}


def _imported(statement):
    if isinstance(statement, ast.ImportFrom) and statement.module.startswith("chesslang"):
        yield from ((statement.module, alias.name) for alias in statement.names)


def _defined(statement):
    if isinstance(statement, ast.AnnAssign):
        yield "module", statement.target.id
    if isinstance(statement, ast.ClassDef):
        base = statement.bases[0].attr if statement.bases else statement.name
        holder = f"class {'Rules' if statement.name == 'Rules' and base != 'Piece' else base}"
        for member in statement.body:
            if isinstance(member, ast.FunctionDef):
                yield holder, member.name
            elif isinstance(member, ast.Assign):
                yield from ((holder, target.id) for target in member.targets)
            elif isinstance(member, ast.AnnAssign):
                yield holder, member.target.id


def _touched(node, statement):
    match node:
        case ast.Attribute():
            yield _holder(ast.unparse(node.value), statement), node.attr
        case ast.Subscript(value=ast.Name(id="BOARD")):
            yield "board", "__getitem__"
        case ast.Call(func=ast.Attribute(attr=function)):
            yield from ((f"{function}()", keyword.arg) for keyword in node.keywords)


def _holder(spelling, statement):
    if _is_script(statement) and not spelling.startswith("chesslang"):
        return "js" if spelling == "js" else "cell"
    if spelling == "self" and statement.name == "Rules":
        return "game"
    return "event" if _MOVE_UNDER_TEST.fullmatch(spelling) else _HOLDERS.get(spelling, "value")


def _is_script(statement):
    return isinstance(statement, ast.FunctionDef) and statement.args.args[0].arg == "js"
