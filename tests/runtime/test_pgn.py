import io
import itertools
import random

import chess
import chess.pgn
import chess.variant
import pytest

from chesslang import IllegalMoveError, SavedGameError, read_pgn
from chesslangc.loading import library_path
from tests.support import EXAMPLES, build, eventful_move, load, play, snapshot

PEERS = {
    "chess": chess.Board,
    "3check": chess.variant.ThreeCheckBoard,
    "antichess": chess.variant.AntichessBoard,
    "atomic": chess.variant.AtomicBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "giveaway": chess.variant.GiveawayBoard,
    "horde": chess.variant.HordeBoard,
    "kingofthehill": chess.variant.KingOfTheHillBoard,
    "racingkings": chess.variant.RacingKingsBoard,
    "fischerandom": chess.Board,
}
DICE = "state: { sum: 0 }\ntrigger pay { do: set game.state.sum += 1d1000 }"

# In the layout of a lichess export, with clocks and analysis.
ANNOTATED = """[Event "Rated blitz game"]
[Result "0-1"]
[WhiteRatingDiff "-6"]
[Variant "Standard"]
[Termination "Time forfeit"]

1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. Bc4 Nf6 3. Nf3?! { (0.1 → -0.4) \
Inaccuracy. d3 was best. } (3. d3 c6 (3... Bc5) 4. Nf3) 3... Nxe4 $1 4. O-O ; castles
% an escaped line
4...d5 { Black wins on time. } 0-1


"""


def random_game(name, plies, seed=3):
    rng, game = random.Random(seed), load(name).Game(seed=seed)
    while not game.outcome() and len(game.move_stack) < plies:
        game.push(eventful_move(game, rng))
    return game


def refusal(text, source=""):
    with pytest.raises(SavedGameError) as caught:
        build(source).Game.from_pgn(text)
    return str(caught.value)


@pytest.mark.parametrize("name", PEERS)
def test_python_chess_reads_ours_and_we_read_its(name):
    game = random_game(name, 80)
    theirs = chess.pgn.read_game(io.StringIO(game.to_pgn()))
    board = theirs.end().board()
    assert (theirs.errors, type(board), board.chess960) == ([], PEERS[name], name == "fischerandom")
    assert game.fen().startswith(board.epd()) and theirs.headers["Result"] == game.result()
    again = type(game).from_pgn(str(chess.pgn.Game.from_board(board)))
    assert (again.move_stack, again.fen()) == (game.move_stack, game.fen())


@pytest.mark.parametrize(
    "name",
    ["shogi", "grand", "duck", "marseillais", "dice", "fischerandom", *EXAMPLES[::3]],
    ids=lambda name: getattr(name, "stem", name),
)
def test_any_game_comes_back_whole(name):
    game = random_game(name, 40)
    assert snapshot(type(game).from_pgn(game.to_pgn())) == snapshot(game)


def test_the_whole_opening_comes_back():
    fen = "4k3/8/8/8/8/8/8/R3K3 b Q - 3 12"
    game = play(DICE, "Kf7", fen, seed='a "b"', rolls=[7], state={"game": {"sum": 5}}).copy(
        seed=b"\1"
    )
    game.push("O-O-O")
    assert game.to_pgn().endswith("\n\n12... Kf7 13. O-O-O *\n\n")
    assert type(game).from_pgn(game.to_pgn()).to_json() == game.to_json()


def test_a_long_turn_has_one_number():
    game = play("turn:\n  moves: 2", "e4 d4 e5 d5 a3")
    assert game.to_pgn().endswith("\n\n1. e4 d4 e5 d5 2. a3 *\n\n")


def test_a_piece_letter_is_not_read_as_a_file():
    source = 'piece Archer { move: slide(orthogonal); symbol: "A" }'
    game = play(source, "a1a3", "4k3/8/8/A7/8/8/8/A3K3 w - - 0 1")
    assert "1. A1a3" in game.to_pgn()
    other = build(source).Game.from_pgn('[FEN "4k3/8/8/1A6/8/8/8/RA2K3 w - - 0 1"]\n1. A1b3 *')
    assert other.piece_at("b3").type == "Archer"
    assert "A1a3" in refusal('[FEN "4k3/8/8/1A6/8/8/8/RA2K3 w - - 0 1"]\n1. A1a3 *', source)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_comments_and_variations_are_passed_over(newline):
    game = load("chess").Game.from_pgn("\ufeff" + ANNOTATED.replace("\n", newline))
    assert game.move_stack == play("", "e4 e5 Bc4 Nf6 Nf3 Nxe4 O-O d5").move_stack


@pytest.mark.parametrize(
    ("name", "variant", "fen", "moves"),
    [
        ("3check", "Three-check", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1 +2+0", "1. Ra8+"),
        ("crazyhouse", "Crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Pn w - - 0 1", "1. P@e4 N@f3+ 2. Kf2"),
        ("crazyhouse", "Crazyhouse", "4k3/8/8/8/8/8/8/4K3[P] w - - 0 1", "1. @e4"),
        (
            "fischerandom",
            "Chess960",
            "1r2k1r1/1p3pp1/8/8/8/8/3P4/1R3KR1 w KQkq - 0 1",
            "1. O-O O-O-O",
        ),
        ("chess", "From Position", "4k3/P7/8/8/8/8/8/4K3 b - - 0 9", "9... Kf7 10. a8=Q"),
        ("antichess", "Antichess", "8/P7/8/8/8/8/8/4k3 w - - 0 1", "1. a8=K"),
    ],
)
def test_the_spellings_of_lichess_variants(name, variant, fen, moves):
    text = f'[Variant "{variant}"]\n[FEN "{fen}"]\n[SetUp "1"]\n\n{moves} *'
    theirs = chess.pgn.read_game(io.StringIO(text))
    assert not theirs.errors
    assert load(name).Game.from_pgn(text).fen().startswith(theirs.end().board().epd())


def test_one_of_several_games_is_picked_by_index():
    text = ANNOTATED + play("", "d4").to_pgn()
    assert "holds 2 games" in refusal(text)
    assert [len(build("").Game.from_pgn(text, index).move_stack) for index in (0, 1)] == [8, 1]
    with pytest.raises(SavedGameError, match="none has index 2"):
        build("").Game.from_pgn(text, 2)


def test_a_game_of_ours_that_is_cut_in_its_moves_is_refused():
    text = play("", "e4 e5 Nf3 Nc6").to_pgn().rstrip()
    messages = [refusal(text[:length]) for length in range(text.index("[Seed") + 1, len(text))]
    assert messages[-1] == "the PGN is cut short after move 4 (Nc6): it does not end in a result"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1. e4 e5\n2. Ke3 *", "move 3 (Ke3, line 2) does not replay"),
        ("1. e4 -- 2. d4 *", "move 2 (--, line 1)"),
        ("1. e4 { so", "after move 1 (e4), on line 1: a comment is not closed"),
        ("1. e4 (1. d4 *", "a variation is not closed"),
        ("1. e4 ) e5 *", "')' is out of place"),
        ("1. e4 <e5> *", "after move 1 (e4), on line 1: text between < and > means nothing"),
        ("1. e4<br>e5 *", "after move 1 (e4), on line 1: text between < and > means nothing"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "after move 4 (Qh4#) the game ends 0-1, but the PGN says 1-0"),
        ('[FEN "8/8"]\n*', "does not start"),
        ('[Rolls "[six]"]\n*', '"rolls" must be'),
        ('[Variant "Crazyhouse"]\n1. N@e4 *', "its Variant is 'Crazyhouse'"),
    ],
)
def test_faults_are_located(text, complaint):
    assert complaint in refusal(text)


def test_dice_are_never_rolled_afresh():
    assert "move 1 (e4, line 1) depends on chance" in refusal("1. e4 *", DICE)


def test_tags_stay_text():
    game = play('game: "A \\"]\\n[b"', "e4")
    text = game.to_pgn({"White": 'x"]\n1. d4 \\', "Result": "1-0"})
    assert '[White "x\\"] 1. d4 \\\\"]' in text.splitlines() and text.endswith("1. e4 1-0\n\n")
    assert type(game).from_pgn(text).move_stack == game.move_stack
    assert type(game).from_pgn('[White "the "Hat""]\n1. e4 *').move_stack == game.move_stack


@pytest.mark.parametrize("tags", [{"a b": ""}, {"FEN": ""}, {"Seed": "1"}, {"Result": "1-0"}])
def test_tags_that_would_spoil_the_game_are_refused(tags):
    with pytest.raises(ValueError, match=next(iter(tags))):
        play("", "f3 e5 g4 Qh4#").to_pgn(tags)


def games_in(text):
    return list(read_pgn(io.StringIO(text)))


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1 d4 d5 2 c4 2 ... e6 3Nc3", "d4 d5 c4 e6 Nc3"),
        ("1. d4 +- d5 -/+ 2. c4 = e6 ∞ 3. Nc3 ⩲ N Nf6 +-- D", "d4 d5 c4 e6 Nc3 Nf6"),
        ("1. d4+- d5+/= 2. c4= e6± 3. Nc3!?∞ Bb4+!! $14 4. a3$1", "d4 d5 c4 e6 Nc3 Bb4+ a3"),
        ("exd6ep exd6e.p. exd6 e.p. exd6 ep exd6ep+ exd6 e.p.+", "exd6 " * 6),
        ("9. O–O–O 0‑0 10. e2—e4 ♞×e4 10… a6 ½–½", "O-O-O 0-0 e2-e4 Nxe4 a6"),
        ("1.e4 e52.Nf3Nc63.Bb5!a6 4.O-OBb4+5.c3O-O6.a8=QKh8", "e4 e5 Nf3 Nc6 Bb5 a6 O-O Bb4+ c3 O-O a8=Q Kh8"),
        ("9.Ra1 Ra1010.Qh5+g6 11.0-0-01-0", "Ra1 Ra10 Qh5+ g6 0-0-0"),
        ("1. e4, e5, 2. Qh5.", "e4 e5 Qh5"),
        ("1.Qa10-1", "Qa1"),
        ("1. e4{a\n\n[Event \"quoted\"]\nb}e5(1...c5 1-0)2.d4*", "e4 e5 d4"),
    ],
)  # fmt: skip
def test_moves_as_people_write_them(text, moves):
    assert [game.moves for game in games_in(text)] == [moves.split()]


def test_a_move_of_any_game_is_passed_on_whole():
    moves = (
        "blink:b1:b4 e2e4/e6 Nc3/H @Queen e2e4,e4e6 c7c8+ +Bxh8 Pc8=+P+ N@j10 yes A1a3 Nb1c3 e8Q"
    )
    moves += " N@f3 D@e4 Dd4 N1c3 step:e1 -- 0000 Z0 Дa3 O-O/He1"
    assert games_in(f"1. {moves} *")[0].moves == moves.split()


def test_joined_games_keep_their_tags():
    file = io.StringIO("".join(play("", "d4").to_pgn({"Round": n}) for n in "12"))
    assert [chess.pgn.read_game(file).headers["Round"] for _ in "12"] == ["1", "2"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_where_one_game_ends_and_the_next_begins(newline):
    text = '[Round "1"]\n\n[Round "2"]\n\n[Site "x"]\n\n1. a3\n\n1... a6\n\n1. b3 *\ufeff[Round "4"] 1. c3'
    games = games_in(text.replace("\n", newline))
    assert [
        (game.tags.get("Round"), len(game.replay(load("chess").Game).move_stack)) for game in games
    ] == [("1", 0), ("2", 2), (None, 1), ("4", 1)]


@pytest.mark.parametrize(
    "damage", ["1. e4 { so", "1. e4 (1. d4", "1. e4 ) *", "1. e5 *", "[Site x]\n1. e4 *"]
)
@pytest.mark.parametrize("comment", ["", "{ fine }"])
def test_a_damaged_game_spoils_no_other(damage, comment):
    text = f'[Round "1"]\n{damage}\n\n[Round "2"]\n\n1. d4 {comment} d5 *\n[Round "3"]\n1. Ke2 *'
    damaged, sound, illegal = games_in(text)
    assert len(sound.replay(load("chess").Game).move_stack) == 2
    for game, line in ((damaged, "line [24]"), (illegal, f"line {text.count(chr(10)) + 1}")):
        with pytest.raises(SavedGameError, match=line):
            game.replay(load("chess").Game)


@pytest.mark.parametrize("moves", ["1. e4 *", "1. e4", "1. e4 { open"])
def test_a_file_is_read_only_as_far_as_it_is_needed(moves):
    endless = itertools.cycle(['[Event "x"]\n', "\n", moves + "\n", "\n"])
    assert [game.moves for game in itertools.islice(read_pgn(endless), 3)] == [["e4"]] * 3


@pytest.mark.parametrize("file", ["games.pgn", io.BytesIO(b"1. e4")])
def test_read_pgn_says_what_it_takes(file):
    with pytest.raises(TypeError, match="open as text"):
        read_pgn(file)


@pytest.mark.parametrize("text", ["1. e4 0-1", '[Result "0-1"]\n\n1. e4', '[Result "0-1"] 1. e4 *'])
def test_a_recorded_result_holds_until_the_moves_change(text):
    game = load("chess").Game.from_pgn(text)
    assert games_in(game.to_pgn())[0].tags["Result"] == "0-1"
    game.push("e5")
    assert games_in(game.to_pgn())[0].tags["Result"] == "*"


def test_tags_of_other_people_may_share_our_names():
    tags = {"State": "Ohio", "Rolls": "3", "Reseeds": "no"}
    (record,) = games_in(play("", "e4").to_pgn(tags))
    assert games_in(record.replay(build("").Game).to_pgn(record.tags))[0].tags == record.tags


@pytest.mark.parametrize(
    "title",
    [
        "House Chess",
        "Race",
        "anti",
        "Fischer Random",
        "Standard",
        "Atomic",
        "Horde Chess",
        "Chess960",
    ],
)
def test_a_title_does_not_pass_for_another_game(title):
    headers = chess.pgn.read_headers(io.StringIO(play(f'game: "{title}"').to_pgn()))
    with pytest.raises(ValueError, match=title):
        headers.variant()


def test_only_the_unchanged_rules_of_a_library_game_go_by_its_name():
    text = library_path("minishogi").read_text(encoding="utf-8")
    assert '[Variant "Minishogi"]' in play(text).to_pgn()
    changed = text + "trigger truce { on: capture; do: draw }"
    assert '[Variant "Minishogi (ChessLang)"]' in play(changed).to_pgn()


@pytest.mark.parametrize("name", ["chess", "fischerandom", "capablanca", "crazyhouse", "xiangqi"])
def test_a_move_is_read_in_a_file_as_it_is_alone(name):
    """A file is replayed without listing every move, so illegal ones are tried too."""
    rules, rng = load(name).Game, random.Random(4)
    game, spellings, refused = rules(seed=1), [], 0
    for _ in range(60):
        spellings += [game.san(move) for move in rng.choices(game.legal_moves, k=2)]
        text, tried = game.to_pgn().removesuffix("*\n\n"), rng.choice(spellings)
        try:
            expected = game.parse_move(tried)
        except IllegalMoveError:
            refused += 1
            with pytest.raises(SavedGameError, match="does not replay"):
                rules.from_pgn(f"{text} {tried} *")
        else:
            read = rules.from_pgn(f"{text} {tried} *").copy()
            assert (read.pop(), read.legal_moves) == (expected, game.legal_moves)
        game.push(eventful_move(game, rng))
        if game.outcome():
            game.pop()
    assert 0 < refused < 60
