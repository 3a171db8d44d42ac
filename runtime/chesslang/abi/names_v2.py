"""Every name that a module of interface version 2 can use, keyed as in `names_v1.py`.

Tests hold the emitter to this list, and the frozen samples use all of it.
"""

_LINES = {
    # What a module imports, or reaches through a package.
    "chesslang": "BLACK Game Move Side WHITE dice kit script",
    "chesslang.dice": "in_play pool_in_play",
    "chesslang.kit": """
        Action BareBoard Castling Chasing Choice Effect Ending Event Facts Geometry Hexagon Look
        Measure MoveRule Piece Progress Question RuleApi Rules SIDES Trigger Turn Wrapped add bit
        bitboard_of floor hop item items leap number once ordered pattern piece require shifted side
        sieve slide squares_of step storable table unless_null
    """,
    "chesslang.script": "Realm Script UNDEFINED",
    # What a module defines for the runtime to read.
    "class Effect": "aliases blocks duration name opacity symbol visual",
    "class Game": "_numeric_fields _pgn_variant _rules _state_fields name",
    "class Piece": """
        aliases attacks capture_patterns demotes demotes_to display drops drops_as friendly_captures
        has_support is_endless move_patterns moves passes promotes_by_square promotes_in_place
        promotions rolled_state shots starting_state symbol takes_only_on_its_moves taking_patterns
        takings threatens traits type value
    """,
    "module": "SOURCE_LINES",
    # What its rules use in play. A value is a piece, a side, a pattern or a board.
    "board": "__getitem__ area around distance everywhere file files heading headings own rank",
    "event": """
        action cancelled captured choices first_move king mover origin partner piece player previous
        promotion subjects target
    """,
    "game": """
        add_piece_moves add_to_hand aligned any_piece army army_of_type around around_any
        as_direction attacked attacked_by attacking between blocked boards can_move cancel capture
        captures castling_rights chance charged checkmated checks clock connected coordinate count
        count_limit counted create direction distance draw enclosed facing field fields file first
        given groups hand has_mark in_a_row in_check last_move line lose lost_royals mark marked
        member move moves moves_made numbers occupied offset part passes perpetual_chase
        perpetual_check piece_at piece_type pieces_on pieces_where playable position_count radius
        random_empty_square rank reach_from reach_of reach_of_piece recent_checks remove remove_all
        remove_from_hand result same scaled set set_count_limit set_counted set_moved set_owner side
        side_state sides sight square square_at square_name squares squares_in stalemated swap
        to_move toward transform turn_number unmark unmark_everywhere win
    """,
    "route": "between bit stop target",
    "value": """
        add_leaps add_moves append base_type between coordinate count direction fields in_the_way
        is_clear kind moved number opponent owner pos promoting reach reach_through routes scaled
        side square_at square_name start taking_targets then toward traits type value where
    """,
    # What its scripts use.
    "cell": "set value",
    "js": """
        add array at_least at_most bit_and bit_not bit_or bit_xor builtin call cell decrement delete
        divide each entries equal get greater has increment infinity keys last less method multiply
        nan negate nullish number object power present put remainder roll same shift_left
        shift_right shift_unsigned spread step subtract template typeof unpack without
    """,
    # The keyword arguments of its calls.
    "Action()": "by choices completes description facts optional random rides_on timing when",
    "Castling()": "by dropped onto_partner partners to",
    "counted()": "handing_over",
    "Ending()": "claim impartial when_royal_lost when_stuck",
    "Facts()": (
        "becomes creates from_hand marks movers on_mark places_only_friends recasts_for_player "
        "spares_friends spares_royals victims within writes"
    ),
    "hop()": "leap",
    "leap()": "clear",
    "Look()": "badge glyphs names pieces squares zones",
    "MoveRule()": """
        after applies before bounds facing lifts_check movers needs_check only reads_captured
    """,
    "pattern()": "symmetric",
    "perpetual_check()": "handing_over",
    "position_count()": "handing_over",
    "Progress()": "drops usual_captures usual_steps",
    "Question()": "choices description facts optional random subjects when",
    "Rules()": """
        absent_types actions allows_en_passant board castling chasing check_limit
        checks_set_positions_apart colourbound detects_check draws effects forbid generate
        given_to_hands guards_all_at_once guards_last_royal_only has_count has_en_passant has_hands
        hidden hint holes lists_unmoved longest_step look may_give_check mirrored_zones most
        most_royals must must_escape_check on_enter piece_fields piece_types progress promotes_to
        reads restrict scratch script sees setup shuffled side_state starting_state triggers turn
        unmoved victories zones
    """,
    "Script()": "effects ends_turns events",
    "slide()": "clear leap",
    "step()": "clear leap",
    "Trigger()": "facts random set_off_by",
    "Turn()": "again check_at_end ends_when may_pass may_pass_in_check moves",
    "unpack()": "rest",
    "where()": "origin target test",
    "Wrapped()": "files",
}

NAMES = {holder: frozenset(names.split()) for holder, names in _LINES.items()}
