"""Setting a game up, from its own setup or from a FEN."""

from collections.abc import Mapping
from typing import Any, ClassVar

from chesslang.engine.castling import Castle
from chesslang.engine.history import NO_HABITS
from chesslang.engine.plausibility import Plausibility
from chesslang.engine.shuffle import shuffle_back_rank
from chesslang.errors import InvalidPositionError
from chesslang.geometry import FILE_NAMES, squares_of
from chesslang.notation.fen_reader import Fen, Man, read_fen
from chesslang.pieces import Fields, PieceType
from chesslang.sides import SIDES

StartingState = Mapping[str, Mapping[str, Any]]


class Start(Plausibility):
    setup: ClassVar[str]  # a FEN; with no castling field, every possible castling is allowed
    check_limit: ClassVar[int | None] = None  # a FEN counts down to it, as in `3+3`
    colourbound: ClassVar[tuple[PieceType, ...]] = ()
    absent_types: ClassVar[tuple[PieceType, ...]] = ()  # inherited, but no part of this game
    reads_base_type: ClassVar[bool] = False  # so a FEN marks promoted pieces

    __slots__ = ()

    @classmethod
    def prepare(cls) -> None:
        super().prepare()
        cls._by_symbol = {
            each.symbol: each for each in cls.piece_types if each not in cls.absent_types
        }
        cls._setup = read_fen(cls.setup, cls.board)
        royal = {man.side for man in cls._setup.men.values() if cls._type_of(man).royal}
        cls.setup_royals = 0 in royal, 1 in royal

    @classmethod
    def _type_of(cls, man: Man) -> PieceType:
        if man.symbol not in cls._by_symbol:
            known = " ".join(cls._by_symbol)
            raise InvalidPositionError(f"no piece has the letter {man.symbol!r}; they are {known}")
        return cls._by_symbol[man.symbol]

    def starting_state(self) -> dict[str, Any]:
        return {}

    def set_up(self, fen: str | None, state: StartingState) -> None:
        position = self._setup if fen is None else read_fen(fen, self.board)
        men = position.men
        if fen is None and self.shuffled:
            types = {square: self._type_of(man) for square, man in men.items()}
            men = shuffle_back_rank(men, types, self.colourbound, self.board, self.chance)
        self.fields.update(self.starting_state())
        self._place(men, position.holes, from_fen=fen is not None)
        self._fill_hands(position.hand)
        self.side, self.clock = position.side, position.halfmove_clock
        self.turns_ahead = 2 * position.fullmove_number - 1 + position.side
        self._grant_rights(position.castling or ("" if fen is not None else None))
        self._note_double_step(position.en_passant)
        self._note_checks(position)
        self._override(state)
        self.refuse_impossible(from_fen=fen is not None)

    def _place(self, men: dict[int, Man], holes: int, *, from_fen: bool) -> None:
        names = self.board.names
        for square in squares_of(holes & ~self.holes):
            raise InvalidPositionError(f"{names[square]} is not a hole in this game")
        for square, man in sorted(men.items()):
            piece_type = self._type_of(man)
            piece = self.create(piece_type, square, SIDES[man.side])
            if piece is None:
                raise InvalidPositionError(
                    f"{names[square]} is a hole, so no piece can stand there"
                )
            piece.moved = from_fen and not self._starts_on(man, square)
            if man.promoted and piece_type.demotes_to is None:
                raise InvalidPositionError(
                    f"the {piece.type} on {names[square]} is marked '~', but nothing promotes to it"
                )
            if man.promoted or man.symbol.startswith("+"):
                piece.promoted_from = piece_type.demotes_to

    def _starts_on(self, man: Man, square: int) -> bool:
        squares = [square]
        if self.shuffled:
            squares = squares_of(self.board.rank_mask(self.board.rank(square)))
        return any(self._setup.men.get(each) == man for each in squares)

    def _fill_hands(self, hand: list[Man]) -> None:
        if hand and not self.has_hands:
            raise InvalidPositionError("the FEN has pieces in hand, but this game has no hands")
        for man in hand:
            piece_type = self._type_of(man)
            if man.promoted:
                raise InvalidPositionError(f"a {piece_type.type} in hand cannot be marked '~'")
            if piece_type.royal and self.royals_are_certain and man not in self._setup.hand:
                raise InvalidPositionError(f"a {piece_type.type} cannot be in hand")
            self.change_hand(piece_type.kind, man.side, 1)

    def _grant_rights(self, field: str | None) -> None:
        if field is None:
            for side in (0, 1):
                for castle in self.possible_castles(side):
                    self.grant(side, castle)
        elif self.castling_rule:
            for letter in field.strip("-"):
                self.grant(letter.islower(), self._castle_named(letter))

    def _castle_named(self, letter: str) -> Castle:
        side, name, board = int(letter.islower()), letter.lower(), self.board
        found = [c for c in self.possible_castles(side) if self._is_home_rank(side, c.royal)]
        if name in "kq":
            way = 1 if name == "k" else -1
            found = [castle for castle in found if (castle.partner - castle.royal) * way > 0]
        else:
            found = [castle for castle in found if FILE_NAMES[board.file(castle.partner)] == name]
        if not found:
            raise InvalidPositionError(
                f"the castling field has {letter!r}, but {SIDES[side]} has no pieces placed for it"
            )
        return max(found, key=lambda castle: abs(castle.partner - castle.royal))

    def _is_home_rank(self, side: int, square: int) -> bool:
        """Whether a royal that has never moved can be on this square's rank."""
        ranks = {
            self.board.rank(start)
            for start, man in self._setup.men.items()
            if man.side == side and self._type_of(man).royal
        }
        return not ranks or self.board.rank(square) in ranks

    def _note_double_step(self, squares: list[int]) -> None:
        """The field gives the crossed square, and may add where the piece now stands."""
        if not squares:
            return
        board, waiting = self.board, 1 - self.side
        for crossed in squares:
            near = board.around(crossed) & self.boards[waiting] & self.union(self.en_passant_kinds)
            for piece in self.pieces_on(near):
                origin = board.square(
                    2 * board.file(crossed) - board.file(piece.pos),
                    2 * board.rank(crossed) - board.rank(piece.pos),
                )
                if origin is None or self.squares[origin] or self.squares[crossed]:
                    continue
                routes = (r for p in piece.move_patterns for r in p[waiting].routes_from[origin])
                is_named = len(squares) == 1 or piece.pos in squares
                if is_named and any(route.target == piece.pos for route in routes):
                    if self.has_en_passant:
                        self.double_step = self.move_table.plain[origin][piece.pos]
                    return
        raise InvalidPositionError(
            f"the en passant field says {board.names[squares[0]]}, "
            f"but no {SIDES[waiting]} piece has just stepped over it"
        )

    def _note_checks(self, position: Fen) -> None:
        given, left, limit = position.checks_given, position.checks_left, self.check_limit
        if (left and limit is None) or (given and not self.counts_checks):
            raise InvalidPositionError("the FEN counts checks, but this game does not")
        if left and limit is not None:
            if max(left) > limit:
                raise InvalidPositionError(f"the FEN has {max(left)} checks left, out of {limit}")
            given = tuple(limit - each for each in left)
        if given and limit is not None and min(given) >= limit:
            raise InvalidPositionError("the FEN says that both sides have given their last check")
        if given:
            self.tallies = given + self.tallies[2:]

    def _override(self, state: StartingState) -> None:
        for holder, fields in state.items():
            self._fields_of(holder).update({key: _plain(value) for key, value in fields.items()})

    def _fields_of(self, holder: str) -> Fields:
        if holder == "game":
            return self.fields
        piece = self.piece_at(self.board.find(str(holder)))
        if piece is None:
            raise InvalidPositionError(
                f"state is given for {holder!r}, which is neither 'game' nor a piece's square"
            )
        # The compiler's short cuts assumed only the state that the rules mention.
        self.piece_state = self.cooldowns = True
        self.habits = [NO_HABITS] * len(self.habits)
        return piece.fields


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    if value is None or isinstance(value, int | float | str):
        return value
    raise InvalidPositionError(f"state holds numbers, text, truth values and lists, not {value!r}")
