"""Plays a game against its oracle, comparing every position."""

import random
import re

import pyffish

from chesslang import IllegalMoveError, InvalidPositionError
from chesslang.formats.fen_writer import placement
from chesslangc.loading import library_titles
from tests.library.oracles import WITHOUT_ORACLE, corrections, imported, oracle_for, rows_of
from tests.support import load

GAMES = [name for name in library_titles() if name not in WITHOUT_ORACLE]
_WITHOUT_A_MOVE = ("checkmate", "stalemate", "no_moves")
_WALL = re.compile(r",[a-z]\d+")


class Lockstep:
    """`name` is a library game, or the file of an imported one. With no FEN, each has its own start."""

    def __init__(self, name, fen):
        self.name, self.start = name, fen
        self.game, self.oracle = load(name).Game(fen), oracle_for(name, fen)
        self.positions = 0
        self._compare()

    def push(self, *moves):
        """Both read the oracle's spelling. Only the last position is compared."""
        texts = [self._spelling.get(str(move), str(move)) for move in moves]
        for text in texts:
            self.game.push(text)
        self.oracle.push(*texts)
        self._compare()

    def _compare(self):
        game, oracle = self.game, self.oracle
        self.positions += 1
        fen, result, theirs = game.fen(), game.result(), oracle.moves()
        self._agree("FEN", fen, self._as_we_spell(fen.split(), oracle.fen().split()))
        self._agree("result", result, oracle.result())
        ours = {move.uci() for move in game.legal_moves}
        if result != "*" and not ours:
            theirs = ()  # The oracle has agreed on the result, but may leave it to be claimed.
        self._spelling = {t if t in ours else self._read(t, ours): t for t in theirs}
        if self._spelling.keys() != ours:
            unread = [text for text in theirs if self._read(text, ours) not in ours]
            extra = sorted(ours - self._spelling.keys())
            self._agree("moves that the other lacks", extra, sorted(unread))
        self._agree("number of moves", len(game.legal_moves), len(theirs))

    def _read(self, text, ours):
        """There can be thousands of moves with a wall, so only the one that is played is parsed."""
        if (respelled := _WALL.sub("/", text)) in ours:
            return respelled
        try:
            return self.game.parse_move(text).uci()
        except IllegalMoveError:
            return None

    def _as_we_spell(self, ours, theirs):
        """The same fields, where they mean the same and the oracle's spelling is not promised."""
        options = getattr(self.oracle, "options", None)
        if options and options.flag("chess960"):
            if pyffish.get_fen(self.oracle.variant, " ".join(ours), []).split()[2] == theirs[2]:
                theirs[2] = ours[2]
        if self.name in imported and ours[-2] != theirs[-2] and self._has_stood_still(options):
            corrections["a wall or a pass counts as a pawn's move"] += 1
            theirs[-2] = ours[-2]
        if self.name in imported:
            (board, _, hand), (their_board, _, held) = (x[0].partition("[") for x in (ours, theirs))
            is_hidden = not (options.flag("pieceDrops") or options.flag("seirawanGating"))
            if board == their_board and (is_hidden or sorted(hand or "]") == sorted(held or "]")):
                theirs[0] = ours[0]
            if options.flag("checkCounting") and "king" not in options.letters:
                del theirs[4]  # With no king the count never changes, and the import says so.
        # It may add the square of the victim, and names none if the double step has ended the game.
        if ours[3][0].isalpha() and (ours[3] in theirs[3] or self._has_just_stopped()):
            theirs[3] = ours[3]
        return " ".join(theirs)

    def _has_stood_still(self, options):
        """With no king, the oracle spells such a turn with the side's first piece: maybe a pawn."""
        played = self.game.move_stack
        has_built = options.flag("wallOrMove") and any(move.action for move in played)
        return has_built or ("king" not in options.letters and "pass" in map(str, played))

    def _has_just_stopped(self):
        return not self.game.legal_moves and self.game.outcome().reason not in _WITHOUT_A_MOVE

    def _agree(self, what, ours, theirs):
        if ours != theirs:
            moves = " ".join(map(str, self.game.move_stack))
            raise AssertionError(
                f"{self.name}: {self.game.fen()}\n"
                f"{what}: ours {ours}, the oracle's {theirs}\n"
                f"from {self.start or 'the start'}: {moves}"
            )


def play_in_lockstep(name, fen, rng, plies):
    pair = Lockstep(name, fen)
    shuffles = rng.random() < 0.15
    while pair.positions <= plies and not pair.game.outcome():
        pair.push((shuffles and _step_back(pair.game, rng)) or steered_move(pair.game, rng))
    return pair


def steered_move(game, rng):
    """Picks a kind of move first, so that the rare kinds are played often."""
    moves, pieces, kinds = sorted(game.legal_moves, key=str), game.piece_map(), {}
    for move in moves:
        kinds.setdefault(_kind(move, pieces), []).append(move)
    return rng.choice(kinds[rng.choice(sorted(kinds))] if rng.random() < 0.6 else moves)


def _kind(move, pieces):
    if move.promotion or move.action or move.kind != "step":
        return "promotion" if move.promotion else move.action or move.kind
    if move.to_square in pieces:
        return "capture"
    return "pawn" if "promote" in pieces[move.from_square].traits else "quiet"


def _step_back(game, rng):
    """Mostly undoes the player's last move, which leads to repetitions."""
    if len(game.move_stack) < 2 or rng.random() < 0.05:
        return None
    last = game.move_stack[-2]
    back = (last.to_square, last.from_square)
    return next((m for m in game.legal_moves if (m.from_square, m.to_square) == back), None)


def opening(name, rng):
    """None, unless the game shuffles its pieces."""
    first, second = (load(name).Game(seed=seed).fen() for seed in (rng.randrange(10**6), 0))
    return first if first != second else None


def thinned(name, rng, keep):
    """A position from a game, with only about `keep` of the pieces left that are not royal."""
    while True:
        game = load(name).Game(seed=rng.randrange(10**6))
        for _ in range(rng.choice((0, 10, 30, 60))):
            if not game.outcome():
                game.push(rng.choice(sorted(game.legal_moves, key=str)))
        if game := _reloaded(game, _thinned_fields(game, rng, keep)):
            # A move comes between, so that the position keeps the game's `forbid` rules.
            game.push(rng.choice(sorted(game.legal_moves, key=str)))
            return game.fen()
        keep += 1  # some games are over with so few


def _thinned_fields(game, rng, keep):
    fields, board = game.fen().split(), game.spec.board
    _, bracket, hands = fields[0].partition("[")
    cells = [cell for row in rows_of(fields[0]) for cell in row]
    spare = [
        piece.pos for piece in game.pieces() if piece.symbol != "K" and "royal" not in piece.traits
    ]
    for square in rng.sample(spare, max(0, len(spare) - keep)):
        cells[square] = "."
    fields[0], fields[3] = placement(cells, board) + bracket + hands, "-"
    fields[-2] = str(rng.choice((0, 0, 0, 0, 0, 0, 90, 130)))
    return fields


def _reloaded(game, fields):
    """The game from these FEN fields, with the castling rights that still have their pieces."""

    def attempt(rights):
        try:
            return type(game)(" ".join([*fields[:2], rights or "-", *fields[3:]]))
        except InvalidPositionError:
            return None

    game = attempt("".join(filter(attempt, fields[2])))
    return game if game and game.legal_moves else None


def seeded_game(name, seed, plies):
    """By turns from the start, from an open middle game, and from near the end."""
    rng = random.Random(f"{getattr(name, 'stem', name)} {seed}")
    if seed % 3 == 0:
        return play_in_lockstep(name, opening(name, rng), rng, plies)
    keep = rng.randint(10, 20) if seed % 3 == 1 else rng.randint(2, 7)
    return play_in_lockstep(name, thinned(name, rng, keep), rng, plies)
