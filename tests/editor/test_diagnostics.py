import subprocess

import pytest
from lsprotocol import types

from tests.editor.desk import SERVER, Desk, start

TRIGGER = "trigger t {{\n  {}\n  do: remove piece\n}}\n"
# Characters of several widths, an accent written apart, and signs that end no line here.
AWKWARD = '\ufeffgame: "😀 e\u0301 \u2028\f"; state: { a: Knigt }\r\nvictory: { "😀e\u0301": Qeen captured }'


async def test_they_come_and_go_as_one_types(desk):
    desk.type(TRIGGER.format("when: piece.type == Knigt"))
    (found,) = await desk.diagnostics()
    assert (found.severity, desk.covered(found.range)) == (types.DiagnosticSeverity.Error, "Knigt")
    assert "did you mean 'Knight'?" in found.message
    desk.type(TRIGGER.format("when: piece.type == Knight"))
    assert await desk.diagnostics() == []


async def test_a_warning_in_a_buffer_that_has_no_file(desk):
    desk.type("victory:\n  at_once: true\n", "untitled:Untitled-1")
    found = await desk.diagnostics("untitled:Untitled-1")
    assert {each.severity for each in found} == {types.DiagnosticSeverity.Warning}


async def test_an_unsaved_base_counts_and_its_faults_show_at_extends(desk):
    (desk.folder / "base.cl").write_text("")
    desk.type('extends: "base.cl"\nsetup: { replace: { Knight: Camel } }')
    assert "unknown piece 'Camel'" in (await desk.diagnostics())[0].message
    desk.type("piece Camel { move: leep(3, 1) }", "base.cl")
    (found,) = await desk.diagnostics()
    assert desk.covered(found.range, desk.uri("game.cl")) == '"base.cl"'
    there = found.related_information[0].location
    assert desk.covered(there.range, there.uri) == "leep"
    desk.type("piece Camel { move: leap(3, 1) }", "base.cl")
    assert await desk.diagnostics() == []


async def test_a_base_that_appears_on_the_disk_is_noticed(desk):
    desk.type('extends: "later.cl"')
    assert "no such file" in (await desk.diagnostics())[0].message
    (desk.folder / "later.cl").write_text("")
    created = types.FileEvent(desk.uri("later.cl"), types.FileChangeType.Created)
    desk.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([created]))
    assert await desk.diagnostics() == []


async def test_columns_are_in_utf16_units_of_the_text_as_written(desk):
    desk.type(AWKWARD)
    assert [desk.covered(each.range) for each in await desk.diagnostics()] == ["Knigt", "Qeen"]
    assert "`Queen`" in await desk.hover(AWKWARD.replace("Qeen", "‸Queen"))


async def test_an_editor_may_count_columns_in_bytes(tmp_path):
    client = await SERVER.start()
    assert (await start(client, "neovim", "utf-8")).capabilities.position_encoding == "utf-8"
    desk = Desk(client, tmp_path, "utf-8")
    desk.type(AWKWARD)
    covered = [desk.covered(each.range) for each in await desk.diagnostics()]
    await client.shutdown_session()
    await client.stop()
    assert covered == ["Knigt", "Qeen"]


def test_the_server_ends_quietly_when_the_editor_has_gone():
    done = subprocess.run([*SERVER.server_command, "--stdio"], input=b"", capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("when: piece.type == Knigt", ["when: piece.type == Knight"]),
        ("on: captur", ["on: capture"]),
        ("wen: true", ["when: true"]),
        ("when: piece.value = 3", ["when: piece.value == 3"]),
        ("when: piece.value is 3", ["when: piece.value == 3", "when: piece.value != 3"]),
        ("when: piece.value ≥ 3", ["when: piece.value >= 3"]),
        ("when: piece.hp > 3", ["when: piece.state.hp > 3"]),
        ("when: piece.value\u200b > 3", ["when: piece.value > 3"]),
        ("when: piece.type == “Pawn”", ['when: piece.type == "Pawn"']),
        ('when: piece.type == "Pawm"', ['when: piece.type == "Pawn"']),
        ('when: piece.type == "Pawn', ['when: piece.type == "Pawn"']),
        ("when: (piece.value > 3", ["when: (piece.value > 3)"]),
        ("optional: yes", ["optional: true"]),
        ("when: count(enemy pieces) > 1", []),
    ],
)
async def test_a_hint_becomes_the_fixes_that_work(desk, line, mended):
    assert await desk.fixes(TRIGGER.format(line)) == [TRIGGER.format(each) for each in mended]


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("game: My Game", 'game: "My Game"'),
        ("board\n  size: 8", "board:\n  size: 8"),
        (
            "piece A {\r\n  value: 1\r\n\r\ngame: 'x'",
            "piece A {\r\n  value: 1\r\n}\r\n\r\ngame: 'x'",
        ),
        ("piece A { move: step(forward-diagnal) }", "piece A { move: step(forward-diagonal) }"),
    ],
)
async def test_fixes_outside_a_rule(desk, text, mended):
    assert await desk.fixes(text) == [mended]
