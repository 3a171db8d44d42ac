"""Checks a game's scripts: scopes, names, and the use of the built-in objects."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from chesslang.script.game import EVENTS, TYPE_EVENTS
from chesslangc.analysis.script.members import MemberChecker
from chesslangc.analysis.script.model import CheckedScript, Declared
from chesslangc.analysis.script.scopes import Resolver
from chesslangc.analysis.script.state import named_fields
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
    script.state_fields = named_fields(script)
    _note_use_of_game(script)
    return script


def _merged(scripts: Sequence[nodes.Script]) -> nodes.Script:
    """The blocks of one file share a scope, which lies inside that of the file it extends."""
    body: list[nodes.Statement] = []
    for _, group in groupby(reversed(scripts), key=lambda script: script.span.source):
        own = [statement for script in reversed(list(group)) for statement in script.body]
        body = [*own, nodes.Block(body[0].span, body)] if body else own
    return nodes.Script(scripts[-1].span, body)


def _note_use_of_game(script: CheckedScript) -> None:
    everything = list(nodes.walk(script.tree))
    keys = {n.holder: nodes.text_of(n.key) for n in everything if isinstance(n, nodes.Member)}
    asked = {
        keys.get(node)
        for node in everything
        if isinstance(node, nodes.Name) and node.name == "game" and node not in script.variables
    }
    is_passed_on = None in asked  # Once it is passed on, it may go by any name.
    strings = [nodes.text_of(node) for node in everything]
    script.ends_turns = "endTurn" in asked or (is_passed_on and "endTurn" in strings)
    named = [_event_named(node) for node in everything if isinstance(node, nodes.Call)]
    is_plain = not is_passed_on and strings.count("on") == len(list(filter(None, named)))
    # Any string may turn out to be a type.
    possible = {*named, *TYPE_EVENTS} if is_plain else EVENTS
    script.events = tuple(event for event in EVENTS if event in possible)


def _event_named(call: nodes.Call) -> str | None:
    is_on = isinstance(call.callee, nodes.Member) and nodes.text_of(call.callee.key) == "on"
    return nodes.text_of(call.arguments[0]) if is_on and call.arguments else None
