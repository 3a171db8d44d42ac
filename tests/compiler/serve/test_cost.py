"""An action costs the same late in a game as early. Work is counted in lines of Python."""

import io
import json
import sys

import pytest
from werkzeug.test import Client

from chesslang import BLACK, WHITE
from chesslangc.play.seats import Computer
from chesslangc.play.terminal import TerminalGame
from chesslangc.serve.web import Site
from tests.compiler.serve.tables import make

ENDLESS = """
    board:
      size: 4x4
    setup:
      fen: "3k/4/4/K3 w"
    draw:
      remove: [fifty_moves, repetition, insufficient]
    trigger t { do: set game.state.luck = 1d6 }
"""
SCRIPTED = ENDLESS + 'script { let n = 0; game.on("move", () => { n += 1 }) }'
ROUND = "a1b1 d4c4 b1a1 c4d4"


def lines_run(work):
    count = 0

    def tracer(frame, event, argument):
        nonlocal count
        count += 1
        return tracer

    outer = sys.gettrace()
    sys.settrace(tracer)
    try:
        work()
    finally:
        sys.settrace(outer)
    return count


def assert_no_growth(table, work):
    """The first run of each pair fills the engine's tables, and lets the computer catch up."""
    costs = []
    for rounds in (2, 100):
        make(table, " ".join([ROUND] * rounds))
        work()
        costs.append(lines_run(work))
    early, late = costs
    assert early > 1000 and late - early < 400  # One line for each further move would be too many.


@pytest.mark.parametrize("source", [ENDLESS, SCRIPTED], ids=["dice", "script"])
def test_in_the_browser(lay_table, source):
    table, logged, rows = lay_table(source), [0], []
    client = Client(Site(table))

    def post(action, **details):
        reply = client.post(f"/api/{action}?logged={logged[0]}", json=details)
        log = json.loads(reply.data)["view"]["game"]["log"]
        logged[0] = log["latest"]
        rows.append(len(log["added"]))

    def work():
        post("move", move="a1a2", position=table.position)
        post("flip")
        post("undo")

    assert_no_growth(table, work)
    assert rows[-3:] == [1, 0, 0]


def test_in_the_terminal(lay_table, monkeypatch):
    table = lay_table(ENDLESS)
    seats = {WHITE: "human", BLACK: "random"}
    terminal = TerminalGame(table.record, seats, lambda text, *_: text, None, False, set(), 1)

    def work():
        monkeypatch.setattr(sys, "stdin", io.StringIO("a1b1\nboard\nundo\n"))
        terminal.run()
        assert not terminal.has_refused

    assert_no_growth(table, work)


@pytest.mark.parametrize("source", [ENDLESS, SCRIPTED], ids=["dice", "script"])
def test_for_the_computer(lay_table, source):
    table = lay_table(source)
    computer = Computer(table.record)

    def work():
        computer.catch_up()
        computer.choose("greedy")

    assert_no_growth(table, work)
