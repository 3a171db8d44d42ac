"""Reads a FEN that a game is given, in any dialect and with any of the game's aliases."""

from chesslang.board.fen_dialects import is_like_shogi, plain_fen
from chesslang.board.fen_reader import Fen, Man, read_fen
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.errors import InvalidPositionError


def as_plain_fen(rules: Ruleset, text: str) -> str:
    has_hands, has_castling = rules.declared.has_hands, bool(rules.declared.castling)
    may_be_sfen = is_like_shogi(rules.by_symbol, has_hands=has_hands, has_castling=has_castling)
    return plain_fen(text, may_be_sfen=may_be_sfen)


def read_position(rules: Ruleset, text: str) -> Fen:
    position = read_fen(as_plain_fen(rules, text), rules.board)
    return position._replace(
        men={square: _in_own_letter(rules, man) for square, man in position.men.items()},
        hand=[_in_own_letter(rules, man) for man in position.hand],
    )


def _in_own_letter(rules: Ruleset, man: Man) -> Man:
    if man.symbol in rules.by_symbol:
        return man
    meant = [each for each in rules.by_symbol.values() if man.symbol in each.aliases]
    if len(meant) > 1:
        choices = " or ".join(f"{each.type} ({each.symbol})" for each in meant)
        raise InvalidPositionError(f"the letter {man.symbol!r} is ambiguous: it could be {choices}")
    return man._replace(symbol=meant[0].symbol) if meant else man
