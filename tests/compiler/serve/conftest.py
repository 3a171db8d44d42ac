import textwrap

import pytest

from chesslang import BLACK, WHITE
from chesslangc.serve import table
from chesslangc.serve.rules import WatchedRules
from chesslangc.serve.table import Table


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(table, "_SHORTEST_THOUGHT", 0)


@pytest.fixture
def save(tmp_path):
    def write(source, name="variant.cl"):
        (tmp_path / name).write_text(textwrap.dedent(source), encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def lay_table(save):
    def lay(source, fen=None, seed=0, white="human", black="human", **options):
        rules = WatchedRules(save(source), report=lambda diagnostics: None)
        return Table(rules, {WHITE: white, BLACK: black}, fen, seed, **options)

    return lay
