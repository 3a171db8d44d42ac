"""Who may still castle, as a FEN's castling field says it.

`K` and `Q` name the outermost partner on each wing, and a file's letter names any other. Where a side
has several royals and only some may castle, their files are named too. In a game with the rule
`unmoved`, the field also has the file of each unmoved piece that `K` and `Q` do not vouch for.
"""

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.pieces import Piece
from chesslang.engine.moves.castling import Castle, Castles, Homes
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.errors import InvalidPositionError
from chesslang.sides import SIDES


def grant_rights(state: State, field: str | None) -> None:
    """With no field, every castling is allowed. A right whose pieces are not at home is dropped."""
    state.castles, state.castling = Castles(state.rules, _homes(state, 0) | _homes(state, 1)), 0
    for side in (0, 1):
        castles = [each for each in state.castles.by_side[side] if _is_in_place(state, side, each)]
        if field is not None:
            letters = [letter.lower() for letter in field.strip("-") if letter.islower() == side]
            if _lists_unmoved(state, side):
                castles = _note_unmoved(state, side, castles, letters)
            elif state.rules.declared.castling:
                castles = _named(state, side, castles, letters)
        for castle in castles:
            state.castling |= castle.rights


def grant_to_dropped(state: State, piece: Piece) -> None:
    """A drop that brings a royal and a partner to their places gives them the right."""
    royal_squares, _ = _places_for_drops(state, piece.side)
    for castle in state.castles.by_side[piece.side]:
        if castle.rights >> piece.pos & royal_squares >> castle.royal & 1:
            if _is_in_place(state, piece.side, castle):
                # A right that the royal has lost on the other wing stays lost.
                state.castling = state.castles.rights[state.castling] | castle.rights


def _places_for_drops(state: State, side: int) -> tuple[int, int]:
    """Where a dropped royal and its partners gain the right. Partners go to the ends of its rank."""
    rule, board = state.rules.declared.castling, state.rules.board
    if not (rule and rule.dropped):
        return 0, 0
    ranks = (squares_of(board.rank_through(square)) for square in squares_of(rule.dropped))
    ends = bitboard_of(end for rank in ranks for end in (rank[0], rank[-1]))
    places = rule.dropped, ends if rule.partners < 0 else rule.partners
    return (board.mirrored(places[0]), board.mirrored(places[1])) if side else places


def _homes(state: State, side: int) -> Homes:
    """Where the setup has its castling pieces. After a shuffle, the position says where."""
    rules, leads = state.rules, state.rules.leads_castling
    types = {s: rules.type_of(man) for s, man in rules.setup.men.items() if man.side == side}
    homes = {square: leads(each) for square, each in types.items() if "castle" in each.traits}
    royals, partners = _places_for_drops(state, side)
    if rules.declared.shuffled or not (royals or len({*homes.values()}) == 2):
        ranks = sum({rules.board.rank_through(s) for s, each in types.items() if leads(each)})
        castlers = state.union(rules.castle_kinds) & state.boards[side] & (ranks or -1)
        homes = {piece.pos: leads(type(piece)) for piece in pieces_on(state, castlers)}
    homes |= {square: bool(royals >> square & 1) for square in squares_of(royals | partners)}
    return {square: (side, each) for square, each in homes.items()}


def _castlers(state: State, side: int) -> tuple[int, int]:
    """The side's royals that castle, and its partners."""
    rules = state.rules
    castlers = state.union(rules.castle_kinds) & state.boards[side]
    by = rules.declared.castling and rules.declared.castling.by
    royals = castlers & (state.union(rules.kinds_of(by)) if by else state.royals(side))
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


def _lists_unmoved(state: State, side: int) -> bool:
    declared = state.rules.declared
    test = declared.lists_unmoved
    return bool(declared.unmoved) and (test is None or test(state, SIDES[side]))


def _listed_pieces(state: State, side: int) -> list[Piece]:
    """Those of which the field says whether they have moved."""
    rules = state.rules
    listed = state.union(rules.kinds_of(rules.declared.unmoved)) & state.boards[side]
    return pieces_on(state, listed & rules.board.own_rank(0, side))


def _note_unmoved(
    state: State, side: int, castles: list[Castle], letters: list[str]
) -> list[Castle]:
    """Returns the castlings that are left, which are those of two unmoved pieces."""
    file_name, named = state.rules.board.file_name, _named(state, side, castles, letters)
    wings = _named(state, side, castles, [each for each in letters if each in "kq"])
    implied = bitboard_of(square for each in wings for square in (each.royal, each.partner))
    for piece in _listed_pieces(state, side):
        piece.moved = not (implied >> piece.pos & 1 or file_name(piece.pos) in letters)
    return [each for each in named if each in wings or not state.squares[each.royal].moved]


def castling_field(state: State) -> str:
    if not (state.castling or state.rules.declared.unmoved):
        return ""
    return _letters(state, 0).upper() + _letters(state, 1)


def _letters(state: State, side: int) -> str:
    board, kept = state.rules.board, state.castles.kept[side][state.castling]
    royals, partners = _castlers(state, side)
    possible = state.castles.by_side[side]
    if not state.rules.declared.shuffled:
        partners &= bitboard_of(each.partner for each in possible)
    letters, implied = [], 0
    for castle in sorted(kept, key=lambda each: -each.partner):
        others = partners & board.rank_through(castle.royal)
        outer = (
            others >> castle.partner + 1 if castle.is_short else others & (1 << castle.partner) - 1
        )
        letters.append(board.file_name(castle.partner) if outer else "qk"[castle.is_short])
        implied |= 0 if outer else castle.rights
    free = bitboard_of(each.royal for each in kept)
    if free and free != royals & bitboard_of(each.royal for each in possible):
        letters += map(board.file_name, squares_of(free))
    if _lists_unmoved(state, side):
        unmoved = bitboard_of(each.pos for each in _listed_pieces(state, side) if not each.moved)
        letters += map(board.file_name, squares_of(unmoved & ~implied))
    return "".join(dict.fromkeys(letters))
