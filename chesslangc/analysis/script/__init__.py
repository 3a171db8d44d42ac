"""Checks a game's scripts: scopes, names, and the use of the built-in objects."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from chesslangc.analysis.script.members import MemberChecker
from chesslangc.analysis.script.model import CheckedScript, Declared
from chesslangc.analysis.script.scopes import Resolver
from chesslangc.diagnostics import Report
from chesslangc.syntax.script import nodes

__all__ = ["CheckedScript", "Declared", "check_scripts"]


def check_scripts(
    scripts: Sequence[nodes.Script], declared: Declared, report: Report
) -> CheckedScript:
    """`scripts` holds at least one, and inherited ones first."""
    script = CheckedScript(_merged(scripts))
    unread = " ".join(each.span.text for each in scripts if each.is_damaged)
    declared = replace(declared, excused={*declared.excused, *re.findall(r"[\w$]+", unread)})
    Resolver(script, declared, report).resolve()
    MemberChecker(script, declared, report).check()
    for node in nodes.walk(script.tree):
        word = node.name if isinstance(node, nodes.Name) else nodes.text_of(node)
        if word is not None:
            script.words.add(word)
    script.ends_turns = _mentions_end_turn(script)
    return script


def _merged(scripts: Sequence[nodes.Script]) -> nodes.Script:
    """The blocks of one file share a scope, which lies inside that of the file it extends."""
    body: list[nodes.Statement] = []
    for _, group in groupby(reversed(scripts), key=lambda script: script.span.source):
        own = [statement for script in reversed(list(group)) for statement in script.body]
        body = [*own, nodes.Block(body[0].span, body)] if body else own
    return nodes.Script(scripts[-1].span, body)


def _mentions_end_turn(script: CheckedScript) -> bool:
    """`game.endTurn`; or any `endTurn` at all, once `game` is passed around under other names."""
    everything = list(nodes.walk(script.tree))
    keys = {
        node.holder: nodes.text_of(node.key)
        for node in everything
        if isinstance(node, nodes.Member)
    }
    asked = {
        keys.get(node)
        for node in everything
        if isinstance(node, nodes.Name) and node.name == "game" and node not in script.variables
    }
    return "endTurn" in asked or (None in asked and "endTurn" in map(nodes.text_of, everything))
