"""The page, driven in Chromium."""

import os
import random
import shutil
import socket
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from chesslangc.cli import main
from chesslangc.play.seats import Computer
from chesslangc.serve.web import LOOPBACK, make_server

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]

if not CHROMIUM and not os.environ.get("REQUIRE_BROWSER"):
    pytest.skip(
        "the browser tests need Chromium on PATH (on Debian: apt-get install chromium)",
        allow_module_level=True,
    )

expect.set_options(timeout=20_000)

DUEL = """
    piece Pawn {
      move: step(forward) | step(forward, 2) where first_move
      capture: step(forward-diagonal)
      traits: []
      state: { hp: 20 }
    }
    trigger strike {
      on: capture
      do: { set captured.state.hp -= 3d6dl1; if captured.state.hp > 0: cancel }
    }
"""
FIRE = """
    effect fire { visual: "red" }
    trigger scorch {
      when: piece.type == Knight
      optional: true
      description: "Set fire to it?"
      do: mark origin with fire
    }
"""
WIDE = """
    board:
      size: 10x10
    piece Warden { move: slide(orthogonal); symbol: "W" }
    setup:
      fen: "k9/4P5/10/10/10/10/10/10/10/K8W w"
"""
PHONE = {"viewport": (360, 720), "touch": True}


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "there is no Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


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


def cell(page, name):
    return page.locator(f"#squares [data-square={name}]")


def expect_on(page, name, what):
    expect(cell(page, name)).to_have_attribute("aria-label", f"{name}, {what}")


def expect_log(page, moves):
    expect(page.locator("#log .move")).to_contain_text(moves.split())
    expect(page.locator("#log .move")).to_have_count(len(moves.split()))


def click_moves(page, moves):
    for move in moves.split():
        count = page.locator("#log .move").count()
        for name in move.split("-"):
            cell(page, name).click()
        expect(page.locator("#log .move")).to_have_count(count + 1)


def lit(page):
    return set(page.eval_on_selector_all(".target", "all => all.map(cell => cell.dataset.square)"))


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def test_a_dice_game_shows_its_rolls_and_state_and_copies_as_a_test(visit, save):
    page, stream = visit(DUEL, seed=9), random.Random(9)
    faces = [1 + int(stream.random() * 6) for _ in range(3)]
    click_moves(page, "e2-e4 d7-d5")
    cell(page, "e4").click()
    cell(page, "d5").hover()
    expect(page.locator("#odds li").first).to_contain_text("hp 20 → 11")
    expect(page.locator("#odds .fraction").first).to_have_text("1/6")
    click_moves(page, "d5")
    expect(page.locator("#story")).to_contain_text("Hits the Pawn on d5")
    expect(page.locator("#dice figcaption")).to_contain_text("3d6dl1")
    expect(page.locator("#dice .die")).to_have_text(list(map(str, faces)))
    expect(page.locator("#log s.die")).to_have_text(str(min(faces)))
    expect(page.locator("#log .trigger")).to_contain_text("trigger strike")
    expect_on(page, "d5", "Black Pawn")
    expect(page.locator("#inspector .fields")).to_have_text(f"hp{20 - sum(faces) + min(faces)}")

    page.click("#copy-test")
    expect(page.locator("#test")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert f"rolls: {faces}" in copied
    assert main(["test", save(DUEL + copied, "right.cl")]) == 0
    assert main(["test", save(DUEL.replace("20", "21") + copied, "wrong.cl")]) == 1


def test_an_optional_trigger_is_asked_and_answered_by_each_key(visit):
    page = visit(FIRE)
    click_moves(page, "g1-f3")
    for key, answer in (("y", "yes"), ("n", "no"), ("Enter", "yes"), ("Escape", "no")):
        expect(page.get_by_role("dialog", name="Set fire to it?")).to_be_visible()
        press(page, key)
        expect_log(page, f"Nf3 {answer}")
        expect_on(page, "g1", "empty, White's fire" if answer == "yes" else "empty")
        expect(page.locator("#prompt")).to_be_hidden()
        press(page, "u")
    page.get_by_role("button", name="Yes").click()
    expect(page.locator("#picture .mark")).to_have_attribute("data-square", "g1")
    expect(page.locator("#turn")).to_have_text("Black to move")

    page.locator("#undo").press("Enter")
    expect(page.locator("#prompt")).to_be_visible()
    press(page, "Enter")
    expect(page.locator("#turn")).to_have_text("White to move")


def test_a_choice_of_squares_is_lit_and_may_be_declined(visit):
    choice = "choose: spot adjacent to target where empty\n      do: mark spot"
    page = visit(FIRE.replace("do: mark origin", choice))
    click_moves(page, "g1-h3")
    assert lit(page) == {"g3", "g4", "h4"}
    cell(page, "h2").click()
    expect(page.locator("#notice")).to_contain_text("You cannot choose h2")
    click_moves(page, "g4 g8-h6")
    expect_on(page, "g4", "empty, White's fire")
    page.get_by_role("button", name="No").click()
    expect_log(page, "Nh3 @g4 Nh6 no")


def test_pieces_in_hand_are_dropped_by_click_and_by_drag(visit):
    page = visit('extends: "crazyhouse"', fen="4k3/8/8/8/8/8/8/4K3[PPn] w - - 0 1")
    page.get_by_role("button", name="White Pawn in hand: 2").click()
    assert lit(page) == {file + rank for file in "abcdefgh" for rank in "234567"}
    click_moves(page, "a7")
    page.get_by_role("button", name="Black Knight in hand").drag_to(cell(page, "f3"))
    expect_log(page, "@a7 N@f3+")
    expect(page.locator("#picture .check")).to_have_attribute("data-square", "e1")
    expect(page.locator(".hand button")).to_have_count(1)


def test_a_10x10_board_is_dragged_on_flipped_and_promoted_on(visit):
    page = visit(WIDE)
    expect(page.get_by_role("gridcell")).to_have_count(100)
    cell(page, "j1").drag_to(cell(page, "i2"))
    expect(page.locator("#notice")).to_contain_text("the Warden on j1 cannot move to i2")
    cell(page, "j1").drag_to(cell(page, "j10"))
    expect_on(page, "j10", "White Warden")

    page.click("#flip")
    expect(page.get_by_role("gridcell").first).to_have_attribute("data-square", "j1")
    token, box = (
        page.locator(".piece[data-square=j10]").bounding_box(),
        cell(page, "j10").bounding_box(),
    )
    assert all(0 < token[axis] - box[axis] < box["width"] / 4 for axis in "xy")

    click_moves(page, "a10-a9")
    for backs_out in (True, False):
        cell(page, "e9").drag_to(cell(page, "e10"))
        expect(page.locator("#options .figure")).to_have_text(["Queen", "Rook", "Bishop", "Knight"])
        press(page, "Escape" if backs_out else "Tab Enter")
    expect_log(page, "Wj10+ Ka9 e10=R")


def test_a_faulty_save_keeps_the_game_and_a_mended_one_replays_it(visit, save):
    page = visit(FIRE.replace("optional: true", "").replace('description: "Set fire to it?"', ""))
    click_moves(page, "e2-e4 g8-f6")
    save("piece Knight {\n  move: lepa(2, 1)\n}")
    expect(page.locator("#diagnostics")).to_contain_text("variant.cl:2:9")
    expect(page.locator("#diagnostics mark")).to_have_text("lepa")
    click_moves(page, "d2-d4")
    expect_on(page, "g8", "empty, Black's fire")

    save("piece Knight {\n  move: leap(3, 1)\n}")
    expect(page.locator("#warning")).to_contain_text("Replayed 1 of 3 moves")
    expect(page.locator("#diagnostics")).to_be_hidden()
    expect_log(page, "e4")

    save('game: "Mended"')
    expect(page).to_have_title("Mended")
    expect_log(page, "e4 Nf6 d4")
    expect_on(page, "g8", "empty")


def test_a_file_that_is_faulty_from_the_start_is_waited_for(visit, save):
    page = visit("piece {")
    expect(page.locator("#diagnostics")).to_contain_text("Save a fix to begin")
    save("state: { n: 0 }\ntrigger t { on: game_start; do: set game.state.n /= game.state.n }")
    expect(page.locator("#diagnostics")).to_contain_text("variant.cl:2: division by zero")
    save("")
    expect_on(page, "e1", "White King")


def test_the_page_answers_while_the_computer_thinks(visit, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(
        Computer, "choose", lambda self, _: may_answer.wait() and self._copy.parse_move("c5")
    )
    page = visit("")
    page.get_by_label("Who plays Black").select_option("search")
    click_moves(page, "e2-e4")
    page.click("#flip")
    expect(page.locator("#near-seat .side")).to_have_text("Black")
    expect(page.locator("#turn")).to_have_text("Black is thinking…")
    cell(page, "d2").click()
    expect(page.locator("#notice")).to_contain_text("The computer plays Black")
    may_answer.set()
    expect_log(page, "e4 c5")
    page.click("#undo")
    expect_on(page, "e2", "White Pawn")


def test_a_pass_is_offered_where_it_is_legal_and_a_real_computer_replies(visit):
    page = visit("turn:\n  pass: turn_number == 1", black="greedy")
    page.click("#pass")
    expect(page.locator("#log .move")).to_have_count(2)
    expect(page.locator("#turn")).to_have_text("White to move")
    expect(page.locator("#pass")).to_be_hidden()


def test_a_whole_game_by_keyboard(visit):
    page = visit("")
    press(page, "Tab Tab ArrowUp" + " ArrowRight" * 5 + " Enter")
    assert lit(page) == {"f3", "f4"}
    press(page, "Escape")
    assert lit(page) == set()
    press(page, "Space ArrowUp Enter")
    expect_log(page, "f3")
    press(page, "F")
    expect(page.locator("#near-seat .side")).to_have_text("Black")
    expect(cell(page, "f3")).to_be_focused()
    press(page, "Enter")
    expect(page.locator("#notice")).to_have_text("It is Black's turn, and that is the White Pawn.")
    for move in ("e5", "g2g4", "Qh4"):
        page.fill("#typed", move)
        press(page, "Enter")
        expect(page.locator("#typed")).to_be_empty()
    expect(page.locator("#turn")).to_have_text("Black wins by checkmate")
    page.locator("#restart").press("Enter")
    expect(page.locator("#turn")).to_have_text("White to move")
    press(page, "U")
    expect(page.locator("#turn")).to_have_text("Black wins by checkmate")


@pytest.mark.parametrize(
    "options", [PHONE, {"viewport": (900, 600), "touch": True}], ids=["phone", "tablet"]
)
def test_the_whole_board_fits_a_small_screen_and_takes_taps(visit, options):
    page, (width, height) = visit(WIDE, **options), options["viewport"]
    box = page.locator("#board").bounding_box()
    assert box["width"] > 330 and box["y"] + box["height"] <= height
    for name in ("j1", "j5"):
        cell(page, name).tap()
    expect_log(page, "Wj5")
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_on_a_phone_the_roll_the_question_and_the_buttons_are_all_in_sight(visit):
    page = visit(DUEL + FIRE, **PHONE)
    for moves, part in (("e2-e4 d7-d5 e4-d5", "#dice"), ("g8-f6", "#prompt")):
        click_moves(page, moves)
        above, below = (page.locator(each).bounding_box() for each in (part, "#controls"))
        assert above["y"] + above["height"] <= below["y"] <= 720 - below["height"]


def test_a_game_is_saved_and_loaded_and_a_stopped_server_is_reported(visit, tmp_path):
    page = visit('extends: "fischerandom"', fen="4k3/8/8/8/8/8/8/5K1R w H - 0 1")
    cell(page, "f1").click()
    expect(page.locator("#advice")).to_have_text("To castle, click the Rook.")
    click_moves(page, "h1")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    click_moves(page, "e8-e7")
    page.set_input_files("#file", path)
    expect_log(page, "O-O")

    page.evaluate("window.fetch = () => Promise.reject(new TypeError()); undefined")
    page.click("#undo")
    expect(page.locator("#notice")).to_contain_text("The server has stopped")


def test_a_games_words_stay_text(visit):
    words = "<em>bold</em> & <img>"
    source = FIRE.replace("Set fire to it?", words).replace('"red"', f'"{words}"')
    page = visit(f'{source}    game: "{words}"\n    state: {{ note: "{words}" }}')
    click_moves(page, "g1-f3")
    for place in ("h1", "#question", "#game-state"):
        expect(page.locator(place)).to_contain_text(words)
    press(page, "y")
    expect(page.locator("#legend")).to_have_text("fire")
    assert page.locator("em, img:not([src^='data:'])").count() == 0


def test_a_glyph_that_no_font_has_gives_way_to_the_letter(visit):
    page = visit('look:\n  glyphs: { Rook: "\U0010fffd", Knight: "Ω" }')
    expect(page.locator("#picture .piece[data-square=a1] text")).to_have_text("R")
    expect(page.locator("#picture .piece[data-square=b1] text")).to_have_text("Ω")


SPELLS = """
    side_state: { mana: 1 }
    action blast {
      description: "Blast: everything beside one enemy goes"
      by: Knight
      when: player.state.mana > 0
      choose: foe in opponent.pieces where Rook
      do: { remove pieces adjacent to foe; set player.state.mana -= 1 }
    }
    action hire { choose: T in [Rook, Bishop]; choose: post in [a4, b4]; do: create T at post }
    action gate {
      timing: with
      optional: true
      when: piece.type == Knight
      choose: T in [Rook, Bishop]
      do: create T at origin
    }
"""


def expect_lit(page, kind, names):
    cells = page.locator(f"#squares .{kind}")
    expect(cells).to_have_count(len(names.split()))
    assert {each.get_attribute("data-square") for each in cells.all()} == set(names.split())


def test_an_action_is_a_button_whose_choices_are_lit_or_picked(visit):
    page = visit(SPELLS)
    page.get_by_role("button", name="Blast", exact=True).click()
    expect(page.locator("#guidance")).to_contain_text("Everything beside one enemy goes")
    expect_lit(page, "target", "b1 g1")
    cell(page, "b1").click()
    expect_lit(page, "target", "a8 h8")
    cell(page, "a8").hover()
    expect_lit(page, "victim", "a7 b7 b8")
    click_moves(page, "a8")
    page.get_by_role("button", name="Hire").click()
    page.locator("#options").get_by_role("button", name="Bishop").click()
    click_moves(page, "b4")
    expect_on(page, "b4", "Black Bishop")
    expect(page.get_by_role("button", name="Blast")).to_have_attribute("aria-disabled", "true")
    for name in ("g1", "f3"):
        cell(page, name).click()
    expect(page.locator("#options button")).to_have_text(["Rook", "Bishop", "Just move", "Cancel"])
    page.locator("#options").get_by_role("button", name="Rook").click()
    expect_on(page, "g1", "White Rook")


def test_a_capture_at_a_distance_shows_its_victim_and_a_stuck_piece_says_so(visit):
    page = visit('extends: "draughts"', fen="7m/8/8/8/3m4/2M5/8/6M1 w")
    cell(page, "g1").click()
    expect(page.locator("#advice")).to_contain_text("no legal move")
    cell(page, "c3").click()
    expect_lit(page, "target.attack", "e5")
    expect_lit(page, "threatened", "d4")


def test_a_piece_is_dropped_with_either_face_up(visit):
    page = visit('extends: "kyotoshogi"', fen="2k2/5/5/5/2K2[S] w")
    page.locator("#hand-White-Silver").click()
    cell(page, "a2").click()
    expect(page.locator("#question")).to_have_text("Drop it as")
    page.locator('[id="drop:TurnedSilver"]').click()
    expect(page.locator("#log .move")).to_contain_text(["+S@a2"])


def test_a_gated_piece_needs_no_click_on_the_only_square_for_it(visit):
    page = visit('extends: "seirawan"')
    for name in ("g1", "f3"):
        cell(page, name).click()
    page.locator("#options").get_by_role("button", name="Hawk").click()
    expect_on(page, "g1", "White Hawk")


def test_a_hexagonal_game_is_played_by_pointer_and_by_keyboard(visit):
    page = visit('extends: "glinski"')
    click_moves(page, "e1-c3 e10-c6")
    cell(page, "a1").focus()
    press(page, "ArrowRight Enter")
    assert lit(page) == {"b2", "b3"}
    press(page, "ArrowUp Enter")
    expect_on(page, "b2", "White Pawn")
    click_moves(page, "b7-b6 f3-b1 e7-e6 c3-f9")
    expect(page.locator("#turn")).to_have_text("White wins by checkmate")


def test_the_keyboard_and_a_bishop_cross_the_seam(visit):
    page = visit('extends: "cylinder"')
    click_moves(page, "b2-b3 e7-e6")
    cell(page, "c1").focus()
    press(page, "Enter ArrowLeft ArrowLeft ArrowLeft ArrowUp ArrowUp ArrowUp Enter")
    expect_on(page, "h4", "White Bishop")


def test_two_people_play_in_fog_on_a_page_each(visit):
    lobby = visit('extends: "dark"')
    expect_on(lobby, "e1", "unseen")
    pages = []
    for side in ("White", "Black"):
        with lobby.expect_popup() as opened:
            lobby.get_by_text(f"{side}'s page").click()
        pages.append(opened.value)
    white, black = pages
    for page, move in zip(pages * 3, ["f2-f3", "e7-e5", "g2-g4", "d8-h4", "a2-a3"], strict=False):
        expect(page.locator(".movable").first).to_be_visible()
        click_moves(page, move)
    expect_log(white, "f3 ? g4 ? a3")
    expect_on(white, "d8", "unseen")
    expect_on(black, "e1", "White King")
    expect(white.locator("#copy-test")).to_be_hidden()
    expect_log(black, "? e5 ? Qh4 ?")
    click_moves(black, "h4-e1")
    expect_log(white, "f3 e5 g4 Qh4 a3 Qxe1#")
    expect_on(white, "e8", "Black King")
