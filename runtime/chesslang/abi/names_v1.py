"""Every name that a module of interface version 1 can use. Released modules rely on each one.

`NAMES` is keyed by what holds the names. A key that ends in `()` holds the keyword arguments of
that call. The frozen samples use all of these names and no others.
"""


def _names(*lines: str) -> frozenset[str]:
    return frozenset(name for line in lines for name in line.split())


# What a module imports, or reaches through a package.
_IMPORTED = {
    "chesslang": _names("BLACK WHITE Game Move Side dice kit script"),
    "chesslang.dice": _names("in_play"),
    "chesslang.script": _names("UNDEFINED Realm Script ScriptedEngine"),
    "chesslang.kit": _names(
        "require",
        # The bases of a module's classes, and the argument of its triggers.
        "Engine Piece Effect Event",
        # The records that hand a module's functions to the engine.
        "Castling Ending MoveRule Question Trigger",
        # The board and the patterns of movement.
        "Geometry pattern shifted step leap slide hop",
        # Bitboards.
        "bit bitboard_of squares_of",
        # Operations on values whose type is known only in play.
        "add floor item items number once ordered piece side storable unless_null",
    ),
}

# What a module defines for the runtime to read. A name that it leaves out has a default.
_DEFINED = {
    "module": _names("SOURCE_LINES"),
    "class Game": _names("name _rules _state_fields _numeric_fields"),
    "class Effect": _names("name blocks visual duration"),
    "class Piece": _names(
        "type symbol display value traits demotes_to promotes_by_square rolled_state",
        "move_patterns capture_patterns",
        # Methods.
        "starting_state moves attacks betrayals promotions drops",
    ),
    "class Rules": _names(
        # The board and what starts on it.
        "board holes zones mirrored_zones piece_types setup shuffled colourbound absent_types",
        # The rules that are functions of the module.
        "triggers on_enter must forbid victories draws script",
        # Settings.
        "castling_rule has_en_passant",
        "detects_check must_escape_check may_give_check guards_last_royal_only",
        # Methods.
        "generate starting_state allows_en_passant is_progress moves_per_turn turn_ends may_pass",
        # The features that the game needs.
        "has_hands has_passing has_long_turns marks_age uses_cooldown pieces_have_state",
        "counts_moves counts_checks counts_positions checks_set_positions_apart check_limit",
        "reads_base_type",
        # The short cuts that the compiler found to hold.
        "attacks_are_fixed captures_are_sure royals_may_hang royals_are_certain",
        "risky_movers risky_victims risky_marks excuse excused_movers",
        "left_behind only_captors_leave plain_movers plain_captors",
        "progress_is_for_good drops_are_progress only_moves_place_pieces",
    ),
}

# What a module's functions read and call. The game is `self` in the methods of `Rules`.
_USED_IN_PLAY = {
    "game": _names(
        # The position.
        "boards occupied blocked side fields turn_number clock result chance",
        # Pieces and groups of them.
        "army army_of_type count first piece_at pieces_on piece_type is_on_board",
        # Squares and sets of them.
        "playable radius around line rank file distance facing has_mark attacked",
        "square square_at square_name random_empty_square",
        # Values that may be null, or of any type.
        "member field coordinate same",
        # Questions about a side.
        "checks captures moves in_check checkmated stalemated can_move lost_royals",
        "position_count perpetual_check",
        # Actions.
        "set set_owner create add_to_hand remove remove_all transform move",
        "mark unmark unmark_everywhere win lose draw cancel",
        # Move generation, for the pieces that `generate` has no table for.
        "add_piece_moves",
    ),
    "event": _names(
        "player piece mover origin target captured king first_move",
        "subjects chosen cancelled",
    ),
    "board": _names("area own everywhere files file rank __getitem__"),
    "route": _names("target bit stop between"),
    # The members of whatever else an expression gives.
    "value": _names(
        # A piece.
        "type base_type owner pos start moved value traits fields reach routes is_clear",
        # A piece's class.
        "kind promoting",
        # A side.
        "number opponent",
        # A way of moving, and one side's table of a pattern.
        "then where add_moves add_leaps",
    ),
}

# What the Python of a script calls.
_USED_BY_SCRIPTS = {
    "js": _names(
        "builtin roll step cell nan infinity",
        # Making values and taking them apart.
        "array object template spread unpack entries without present each keys",
        # Properties and calls.
        "get put delete has call method",
        # Operators.
        "add subtract multiply divide remainder power negate number increment decrement",
        "same equal less at_most greater at_least nullish typeof last",
        "bit_not bit_and bit_or bit_xor shift_left shift_right shift_unsigned",
    ),
    "cell": _names("value set"),
}

_KEYWORDS = {
    "Castling()": _names("to partners"),
    "Ending()": _names("claim when_stuck impartial"),
    "MoveRule()": _names("before after only movers needs_check facing"),
    "Question()": _names("description random optional when subjects squares"),
    "Trigger()": _names("random"),
    "Script()": _names("events effects ends_turns"),
    "pattern()": _names("symmetric"),
    "step()": _names("leap clear"),
    "leap()": _names("clear"),
    "slide()": _names("leap clear"),
    "hop()": _names("leap"),
    "where()": _names("origin target"),
    "position_count()": _names("handing_over"),
    "perpetual_check()": _names("handing_over"),
    "unpack()": _names("rest"),
}

NAMES = _IMPORTED | _DEFINED | _USED_IN_PLAY | _USED_BY_SCRIPTS | _KEYWORDS
