import os
import shutil
import socket
import textwrap
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from chesslang import BLACK, WHITE
from chesslangc.serve.rules import WatchedRules
from chesslangc.serve.table import Table
from chesslangc.serve.web import LOOPBACK, make_server

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture
def save(tmp_path):
    def write(source, name="variant.cl"):
        (tmp_path / name).write_text(textwrap.dedent(source), encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def lay_table(save):
    def lay(source, fen=None, seed=0, white="human", black="human"):
        rules = WatchedRules(save(source), report=lambda diagnostics: None)
        return Table(rules, {WHITE: white, BLACK: black}, fen, seed)

    return lay


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        refuse = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        refuse("the browser tests need Chromium on PATH (on Debian: apt-get install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(browser, lay_table):
    """Serves a game and opens its page, which must raise no error and call no other server."""
    faults = []
    with ExitStack() as stack:

        def open_page(source, viewport=(1200, 800), touch=False, **options):
            listener = stack.enter_context(socket.create_server((LOOPBACK, 0)))
            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
            server = make_server(lay_table(source, **options), listener)
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
            context = browser.new_context(
                viewport=dict(zip(("width", "height"), viewport, strict=True)),
                has_touch=touch,
                permissions=["clipboard-read", "clipboard-write"],
            )
            page = stack.enter_context(context).new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda line: line.type == "error" and faults.append(line.text))
            page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
            page.goto(address)
            page.wait_for_selector("#source:not(:empty)")
            return page

        yield open_page
        assert faults == []
