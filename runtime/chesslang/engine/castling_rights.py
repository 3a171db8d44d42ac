"""Who may still castle, as a FEN's castling field says it.

`K` and `Q` name the outermost partner on each wing, and a file's letter names any other. Where a side
has several royals and only some may castle, their files are named too.
"""

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.engine.castling import Castle, Castles, Homes
from chesslang.engine.queries import pieces_on
from chesslang.engine.state import State
from chesslang.errors import InvalidPositionError
from chesslang.sides import SIDES


def grant_rights(state: State, field: str | None) -> None:
    """With no field, every castling is allowed. A right whose pieces are not at home is dropped."""
    state.castles, state.castling = Castles(state.rules, _homes(state, 0) | _homes(state, 1)), 0
    for side in (0, 1) if state.rules.declared.castling else ():
        castles = [each for each in state.castles.by_side[side] if _is_in_place(state, side, each)]
        if field is not None:
            letters = [letter.lower() for letter in field.strip("-") if letter.islower() == side]
            castles = _named(state, side, castles, letters)
        for castle in castles:
            state.castling |= castle.rights


def _homes(state: State, side: int) -> Homes:
    """Where the setup has its castling pieces. After a shuffle, the position says where."""
    rules = state.rules
    types = {s: rules.type_of(man) for s, man in rules.setup.men.items() if man.side == side}
    homes = {square: each for square, each in types.items() if "castle" in each.traits}
    if rules.declared.shuffled or len({each.royal for each in homes.values()}) < 2:
        ranks = sum({rules.board.rank_through(s) for s, each in types.items() if each.royal})
        castlers = state.union(rules.castle_kinds) & state.boards[side] & (ranks or -1)
        homes = {piece.pos: type(piece) for piece in pieces_on(state, castlers)}
    return {square: (side, each) for square, each in homes.items()}


def _castlers(state: State, side: int) -> tuple[int, int]:
    """The side's royals that castle, and its partners."""
    castlers = state.union(state.rules.castle_kinds) & state.boards[side]
    royals = castlers & state.royals(side)
    return royals, castlers ^ royals


def _is_in_place(state: State, side: int, castle: Castle) -> bool:
    royals, partners = _castlers(state, side)
    return bool(royals >> castle.royal & partners >> castle.partner & 1)


def _named(state: State, side: int, castles: list[Castle], letters: list[str]) -> list[Castle]:
    file_name = state.rules.board.file_name
    files = {name[0] for name in state.rules.board.names}
    partners = set()
    for letter in letters:
        if letter in "kq":
            wing = [each.partner for each in castles if each.is_short == (letter == "k")]
            partners |= {(max if letter == "k" else min)(wing)} if wing else set()
        elif letter in files:
            partners |= {each.partner for each in castles if file_name(each.partner) == letter}
        else:
            shown = letter if side else letter.upper()
            raise InvalidPositionError(
                f"the castling field has {shown!r}, which is neither a wing nor a file of {SIDES[side]}'s"
            )
    castles = [each for each in castles if each.partner in partners]
    named_files = set(letters) - {"k", "q"}
    return [each for each in castles if file_name(each.royal) in named_files] or castles


def castling_field(state: State) -> str:
    return (_letters(state, 0).upper() + _letters(state, 1)) if state.castling else ""


def _letters(state: State, side: int) -> str:
    board, kept = state.rules.board, state.castles.kept[side][state.castling]
    royals, partners = _castlers(state, side)
    possible = state.castles.by_side[side]
    if not state.rules.declared.shuffled:
        partners &= bitboard_of(each.partner for each in possible)
    letters = []
    for castle in sorted(kept, key=lambda each: -each.partner):
        others = partners & board.rank_through(castle.royal)
        outer = (
            others >> castle.partner + 1 if castle.is_short else others & (1 << castle.partner) - 1
        )
        letters.append(board.file_name(castle.partner) if outer else "qk"[castle.is_short])
    free = bitboard_of(each.royal for each in kept)
    if free and free != royals & bitboard_of(each.royal for each in possible):
        letters += map(board.file_name, squares_of(free))
    return "".join(dict.fromkeys(letters))
