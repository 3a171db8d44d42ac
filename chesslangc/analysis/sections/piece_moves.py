"""Checks the `move:`, `capture:` and `all:` lines of a piece."""

from dataclasses import replace

from chesslang.board.directions import COMPASS
from chesslang.board.geometry import Geometry
from chesslangc.analysis.checking.masks import union
from chesslangc.analysis.checking.movement import (
    MOST_SHAPES_IN_A_GAME,
    Movement,
    Path,
    starts_outward,
)
from chesslangc.analysis.checking.tracks import MOST_SHAPES, ends, size_of, tracks_onto
from chesslangc.analysis.inheritance.entries import is_name
from chesslangc.analysis.inheritance.fields import Fields
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.game import GameModel, PieceModel, Taking, Track
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import walk
from chesslangc.analysis.sections.occurrence import occurring_types
from chesslangc.syntax import nodes

_RELATIVE_FORMS = {"N": "forward", "S": "backward", "E": "right", "W": "left"}


def read_movement(world: World, movement: Movement, piece: PieceModel, fields: Fields) -> None:
    board, phases = world.board.geometry, "phase" in piece.traits
    moves, captures = _paths(world, movement, piece, fields)

    def onto(occupant: str, paths: list[Path]) -> list[Track]:
        return tracks_onto(occupant, [p for p in paths if not p.takes], board, phases=phases)

    def capturing(paths: list[Path]) -> list[Track]:
        friendly = [path for path in paths if "capture" in fields.patterns and _says_friend(path)]
        return onto("enemy", paths) + onto("friend", friendly)

    piece.moves, piece.captures = onto("empty", moves), onto("enemy", captures)
    if "capture" in fields.patterns:
        piece.friendly_captures = onto("friend", list(filter(_says_friend, captures)))
    piece.takings = [
        Taking(track, union(list(path.takes)), must_take)
        for must_take, paths in ((False, moves), (True, captures))
        for path in paths
        if path.takes
        for track in tracks_onto("empty", [path], board, phases=phases)
    ]
    piece.shots = list(dict.fromkeys(capturing([path for path in captures if path.stays])))
    _note_clashes(world, piece, fields, capturing([path for path in captures if not path.stays]))
    throughs = [each.term for path in moves + captures for each in path.throughs]
    if throughs and {"royal", "castle"} <= set(piece.traits):
        piece.passes = union(throughs)
    _warn_if_lopsided(world, piece, fields)


def check_inherited_movement(world: World, game: GameModel) -> None:
    """A type that moves in a way that the shape lacks is an error if it can occur, else left out."""
    board, occurring = world.board, occurring_types(game)
    for piece in game.pieces:
        tracks = piece.moves + piece.captures + [each.track for each in piece.takings]
        words = (leg.direction for track in tracks for leg in track.way.legs)
        if word := next((each for each in words if not game.board.lattice.knows(each)), None):
            piece.is_absent = piece.name not in occurring
            if not piece.is_absent:
                subject = f", but {piece.name} inherits it"
                board.allows(word, board.size_span, subject, f"declare {piece.name} anew: ")


def _paths(
    world: World, movement: Movement, piece: PieceModel, fields: Fields
) -> tuple[list[Path], list[Path]]:
    """Those of its moves, and those of its captures."""
    moves: list[Path] = []
    for line in _lines(world, fields, "move"):
        paths = _usable(world, movement, line, movement.expand(line.pattern), "empty", "enemy")
        moves += _checked(world, piece, fields, line, paths)
    same = [path for path in moves if not path.takes and path.only != "move"]
    moves = [path for path in moves if path.only != "capture"]
    captures = [] if "phase" in piece.traits or "capture" in fields.patterns else same
    for line in _lines(world, fields, "capture"):
        paths = movement.expand_capture(line.pattern, same)
        paths = _usable(world, movement, line, paths, "enemy", "friend")
        paths = _checked(world, piece, fields, line, paths)
        captures = captures + [path for path in paths if path.only != "move"]
    for line in fields.patterns.get("all", []):
        assert isinstance(line.pattern, nodes.Modified)  # The grammar allows nothing else.
        is_alike, moves = moves == captures, _with_all(world, movement, line.pattern, moves)
        captures = moves if is_alike else _with_all(world, movement, line.pattern, captures)
    return moves, captures


def _with_all(
    world: World, movement: Movement, modifiers: nodes.Modified, paths: list[Path]
) -> list[Path]:
    """`stays` passes over the lines that capture by `takes`."""
    if modifiers.takes:
        hint = "write 'takes' on each line that captures so"
        world.report.error(modifiers.takes.span, "'all:' cannot give every line victims", hint)
        return paths
    taking = movement.modified(replace(modifiers, stays=False), [p for p in paths if p.takes])
    return movement.modified(modifiers, [path for path in paths if not path.takes]) + taking


def _lines(world: World, fields: Fields, key: str) -> list[nodes.PatternField]:
    return [line for line in fields.patterns.get(key, []) if not _is_none(world, line)]


def _checked(
    world: World, piece: PieceModel, fields: Fields, line: nodes.PatternField, paths: list[Path]
) -> list[Path]:
    """Warns of a `through`, a `stays` or a letter of Betza's that does nothing."""
    span, report = line.pattern.span, world.report
    passing = [path for path in paths if path.throughs]
    if passing and "royal" not in piece.traits and not any(map(_can_be_stopped, passing)):
        hint = "a step jumps unless it says 'where clear', and a hop needs its screen"
        report.warning(span, "this 'through' does nothing", hint)
    captures = (each.pattern for each in fields.patterns.get("capture", []))
    uses_moves = any(name.name == nodes.SAME_AS_MOVE for name in nodes.names_in(tuple(captures)))
    never_captures = line.key.name == "move" and "capture" in fields.patterns and not uses_moves
    if never_captures and any(path.stays for path in paths):
        hint = "only a capture can stay: write it on a 'capture:' line"
        report.warning(span, "this 'stays' does nothing", hint)
    if never_captures and any(path.only == "capture" for path in paths):
        hint = "this piece captures only by its 'capture:' line"
        report.warning(span, "the moves marked 'c' do nothing here", hint)
    if line.key.name == "capture" and any(path.only == "move" for path in paths):
        report.warning(span, "the moves marked 'm' or 'i' do nothing on a 'capture:' line")
    if "en_passant" not in piece.traits and any(path.needs_en_passant for path in paths):
        report.warning(span, "the letter 'e' does nothing here", "add 'traits: [en_passant]'")
    return paths


def _can_be_stopped(path: Path) -> bool:
    says_clear = any(term.op is Op.CLEAR for term in walk(*path.terms))
    return says_clear or any(leg.clear for leg in path.legs)


def _note_clashes(world: World, piece: PieceModel, fields: Fields, landings: list[Track]) -> None:
    """A capture cannot both stay and land. Where that hangs on the position, play tells."""
    board = world.board.geometry
    pairs = [
        (shot, other) for shot in piece.shots for other in landings if _meet(shot, other, board)
    ]
    piece.clashes = list(dict.fromkeys(other for _, other in pairs))
    if any(all(map(_is_certain, pair)) for pair in pairs):
        lines = [line for key in ("move", "capture") for line in fields.patterns.get(key, [])]
        world.report.error(
            lines[-1].span,
            f"two lines of {piece.name} capture on the same square, and only one of them 'stays'",
            "keep them apart, as with 'where distance > 1', or write 'all: stays' in an 'extend piece'",
        )


def _meet(first: Track, second: Track, board: Geometry) -> bool:
    a, b = first.way, second.way
    return any(
        a.origins[side] & b.origins[side]
        and a.targets[side] & b.targets[side]
        and ends(a, side, board) & ends(b, side, board)
        for side in (0, 1)
    )


def _is_certain(track: Track) -> bool:
    return not (track.guard or track.test or any(leg.mode == "hop" for leg in track.way.legs))


def _is_none(world: World, line: nodes.PatternField) -> bool:
    return is_name(line.pattern, "none") and "none" not in world.patterns


def _says_friend(path: Path) -> bool:
    terms = walk(*(each.term for each in path.wheres if each.last == len(path.legs) - 1))
    return any(term.op is Op.OCCUPANT and term.value == "friend" for term in terms)


def _usable(
    world: World, movement: Movement, line: nodes.PatternField, paths: list[Path], *occupants: str
) -> list[Path]:
    report, board, span = world.report, world.board.geometry, line.pattern.span
    if any(map(starts_outward, paths)):
        report.error(
            span,
            "'outward' needs a leg before it",
            "as in step(orthogonal) + step(outward-diagonal)",
        )
        return []
    if movement.shapes_left < 0:  # The error has been reported already.
        return []
    size = size_of(paths, board)
    movement.shapes_left -= size
    if size > MOST_SHAPES:
        report.error(span, f"this pattern traces more than {MOST_SHAPES:,} different paths")
        return []
    if movement.shapes_left < 0:
        message = f"with this, the game's patterns trace more than {MOST_SHAPES_IN_A_GAME:,} paths"
        report.error(span, message)
        return []
    is_idle = (
        not any(
            tracks_onto(each, [path], board, phases=False)
            for each in (["empty"] if path.takes else occupants)
        )
        for path in paths
    )
    if any(is_idle) and not any(
        name.name == nodes.SAME_AS_MOVE for name in nodes.names_in(line.pattern)
    ):
        hint = "only a 'capture:' line takes a friend, and a hop is never clear"
        report.warning(span, f"a 'where' here can never hold on a '{line.key.name}:' line", hint)
    return paths


def _warn_if_lopsided(world: World, piece: PieceModel, fields: Fields) -> None:
    tracks = piece.moves + piece.captures
    points = [leg.direction for t in tracks for leg in t.way.legs if leg.direction in COMPASS]
    if not points or any(not track.is_fixed for track in tracks):
        return
    if not (_is_even(world, piece.moves) and _is_even(world, piece.captures)):
        relative = "-".join(_RELATIVE_FORMS[letter] for letter in points[0])
        world.report.warning(
            next(iter(fields.patterns.values()))[0].pattern.span,
            f"'{points[0]}' is the same way for both sides, so {piece.name} is lopsided",
            f"write '{relative}' for a direction that turns with the side",
        )


def _is_even(world: World, tracks: list[Track]) -> bool:
    board = world.board.geometry
    white, black = ({end for t in tracks for end in ends(t.way, side, board)} for side in (0, 1))
    mirrored = {board.space.reduced(*board.lattice.reflected(end)) for end in white}
    return black in (mirrored, {board.space.reduced(-x, -y) for x, y in white})
