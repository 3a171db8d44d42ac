"""Runs every example in the README and the manual, a page at a time, in a scratch folder."""

import doctest
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from chesslangc import CompileError
from chesslangc.compiler import compile_game
from chesslangc.source import Source
from chesslangc.testing.suite import Suite
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
NOT_RUN = ("sh", "text", "yaml", "toml", "json")


def run_chesslang(code, name, options):
    """A block may say that it is `faulty`, or that its tests are `failing`."""
    try:
        game = compile_game(Source(name or "example.cl", code))
        found = game.warnings
    except CompileError as error:
        found = error.diagnostics
    assert bool(found) == ("faulty" in options), "\n".join([code, *map(str, found)])
    if not found and game.model.tests:
        failures = [each.message for each in map(Suite(game).run, game.model.tests) if each]
        assert bool(failures) == ("failing" in options), "\n".join([code, *failures])


def run_pycon(code, names):
    example = doctest.DocTestParser().get_doctest(code, names, "example", None, 0)
    report = []
    doctest.DocTestRunner(optionflags=OPTIONS).run(example, out=report.append, clear_globs=False)
    names.update(example.globs)
    assert not report, "".join(report)


def run_console(code, options):
    """A `slow` block is tried with next to no play, unless `SLOW_EXAMPLES` is set."""
    is_cut_short = "slow" in options and not os.environ.get("SLOW_EXAMPLES")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for step in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, _, expected = step.partition("\n")
        if is_cut_short:
            command += " --learn-nodes 50" + " --games 1 --max-plies 2" * ("--games" in command)
            expected = "...seed 0\n..."
        seen = subprocess.run(
            command,
            shell=True,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "PATH": path},
        ).stdout
        assert doctest.OutputChecker().check_output(expected, seen, OPTIONS), f"$ {command}\n{seen}"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
    yield
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(vars(module).get("__file__")):
            del sys.modules[name]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, scratch):
    names = {"__name__": "__main__"}
    for _, language, options, block in FENCE.findall(page.read_text(encoding="utf-8")):
        code = textwrap.dedent(block)
        name = title[1] if (title := re.search(r'title="([^"]+)"', options)) else None
        if name:
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(code, encoding="utf-8")
        if language == "chesslang":
            run_chesslang(code, name, options)
        elif language == "python" and not name:
            exec(code, names)
        elif language == "pycon":
            run_pycon(code, names)
        elif language == "console":
            run_console(code, options)
        else:
            assert name or language in NOT_RUN, f"a block in {language!r} would not be run"


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """Each local link, as the file that it leads to and the heading there."""
    found = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, heading) for path, heading in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, heading in links(page):
        assert path.exists()
        assert not heading or heading in anchors(path)


def test_the_readme_lists_every_page():
    listed = {path for path, _ in links(PAGES[0])}
    assert [page.name for page in PAGES[1:] if page.resolve() not in listed] == []
