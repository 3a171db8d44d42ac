import json
import re
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from werkzeug.test import Client

from chesslangc.cli import main
from chesslangc.serve.web import LOOPBACK, Site

HERE = "http://127.0.0.1:8064"


@pytest.fixture
def client(lay_table):
    return Client(Site(lay_table("")))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8064", "Origin": HERE}, 200),
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "board.example"}, 403),
        ({"Host": "localhost.example:8064", "Origin": "http://localhost.example:8064"}, 403),
        ({"Host": "127.0.0.1:8064", "Origin": "http://board.example"}, 403),
        ({"Host": "127.0.0.1:8064", "Origin": "http://127.0.0.1:9000"}, 403),
        ({"Host": "127.0.0.1:8064", "Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_can_neither_read_nor_act(client, headers, status):
    assert client.get("/api/view", headers=headers).status_code == status
    assert client.post("/api/flip", json={}, headers=headers).status_code == status
    assert client.get("/api/view").json["game"]["flipped"] == (status == 200)


@pytest.mark.parametrize(
    "path", ["/variant.cl", "/web.py", "/../web.py", "/%2e%2e/web.py", "/static/"]
)
def test_no_file_but_the_pages_own_is_served(client, tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("action", "body", "status"),
    [
        ("flip", {"data": "{}", "content_type": "text/plain"}, 415),
        ("flip", {"data": "{", "content_type": "application/json"}, 400),
        ("move", {"json": {"move": 4, "position": 0}}, 400),
        ("move", {"json": {"move": "e4" * 4096, "position": 0}}, 413),
        ("seat", {"json": {"side": "White", "player": "nobody"}}, 400),
        ("move", {"data": "[" * 2000 + "]" * 2000, "content_type": "application/json"}, 400),
        ("load", {"data": "{}", "content_type": "text/plain"}, 415),
        ("load", {"data": bytes(5 * 2**20), "content_type": "application/octet-stream"}, 413),
        ("resign", {"json": {}}, 400),
    ],
)
def test_a_malformed_action_changes_nothing(client, action, body, status):
    version = client.get("/api/view").json["version"]
    assert client.post(f"/api/{action}", **body).status_code == status
    assert client.get(f"/api/view?since={version}").status_code == 204


def test_each_copied_test_has_a_name_of_its_own(lay_table):
    client = Client(Site(lay_table('test "the start" { legal: [e4] }')))
    heads = [client.get("/api/test").json["test"].splitlines()[0] for _ in range(2)]
    assert heads == ['test "the start (2)" {', 'test "the start (3)" {']


def test_the_command_serves_on_loopback(tmp_path):
    command = [sys.executable, "-m", "chesslangc", "serve", "gardner", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(f"{address}api/view") as reply:
                assert len(json.load(reply)["game"]["rows"]) == 5
                assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        finally:
            server.terminate()


def test_a_busy_port_a_bad_fen_and_a_missing_file_are_reported(capsys, tmp_path):
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        assert main(["serve", "chess", "--port", str(port)]) == 1
    assert f"cannot use port {port}" in capsys.readouterr().err
    assert main(["serve", "chess", "--port", "0", "--fen", "8/8/8/8/8/8/8/K7 w"]) == 1
    assert "Black has no King" in capsys.readouterr().err
    assert main(["serve", str(tmp_path / "none.cl")]) == 1
    assert "there is no such file" in capsys.readouterr().err
