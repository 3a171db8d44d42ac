"""A position as plain values, and how two positions differ, in a player's words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from chesslang import Game, Piece
from chesslang.board.look import as_words
from chesslang.sides import SIDES
from chesslangc.play.text import sentence, spelled

_Fields = Mapping[str, Any]


class Man(NamedTuple):
    square: str
    owner: str
    name: str  # Players call its type this.
    type: str
    state: _Fields

    def __str__(self) -> str:
        return f"the {self.name} on {self.square}"


class Snapshot(NamedTuple):
    men: dict[int, Man]  # By the piece's id.
    marks: set[tuple[str, str]]  # A square and an effect.
    fields: _Fields  # The state of the game and of the sides, by the words for each field.
    hands: _Fields


def snapshot(game: Game) -> Snapshot:
    names, look = game.spec.board.names, game.spec.look

    def man(piece: Piece) -> Man:
        name = look.name_of(piece.type)
        return Man(names[piece.pos], piece.owner, name, piece.type, dict(piece.fields))

    squares = names if game.spec.effects else ()
    holders = {"": game.state} | {f"{side}'s ": game.side_state(side) for side in SIDES}
    return Snapshot(
        {piece.id: man(piece) for piece in game.pieces()},
        {(square, mark.name) for square in squares for mark in game.effects_at(square)},
        {whose + key: value for whose, state in holders.items() for key, value in state.items()},
        {side: game.hand(side) for side in SIDES},
    )


def changes(before: Snapshot, after: Snapshot) -> Iterator[str]:
    for key, old in before.men.items():
        new = after.men.get(key)
        if new is None:
            yield f"{old} is gone"
        elif new != old:
            yield from (f"{old} {change}" for change in _journey(old, new))
            if fields := field_changes(old.state, new.state):
                yield f"{new}: {', '.join(fields)}"
    for key in sorted(after.men.keys() - before.men.keys()):
        new = after.men[key]
        yield f"a {new.owner} {new.name} appears on {new.square}"
    for word, marks in (("on", after.marks - before.marks), ("off", before.marks - after.marks)):
        for effect in sorted({effect for _, effect in marks}):
            squares = sorted(square for square, each in marks if each == effect)
            yield f"{as_words(effect)} {word} {', '.join(squares)}"
    yield from field_changes(before.fields, after.fields)


def summed_up(before: Snapshot, after: Snapshot, most: int) -> str:
    """The first few changes as a sentence, or nothing."""
    found = list(changes(before, after))
    end = "; …" if len(found) > most else "."
    return sentence("; ".join(found[:most])) + end if found else ""


def _journey(old: Man, new: Man) -> Iterator[str]:
    if new.square != old.square:
        yield f"goes to {new.square}"
    if (new.owner, new.type) != (old.owner, old.type):
        yield f"becomes a {new.owner} {new.name}"


def field_changes(old: _Fields, new: _Fields) -> list[str]:
    return [
        f"{as_words(key)} {spelled(old.get(key, 0))} → {spelled(value)}"
        for key, value in new.items()
        if value != old.get(key, 0)
    ]


def board_difference(old: Snapshot, new: Snapshot) -> str:
    """The first way in which the pieces of two games stand differently, or nothing."""
    was, now = ({man.square: man for man in each.men.values()} for each in (old, new))
    for square in sorted(was.keys() | now.keys()):
        first, second = was.get(square), now.get(square)
        if (first and (first.owner, first.type)) != (second and (second.owner, second.type)):
            return f"{square} holds {_occupant(second)}, where it held {_occupant(first)}"
    return "the hands hold other pieces" if old.hands != new.hands else ""


def _occupant(man: Man | None) -> str:
    return f"a {man.owner} {man.name}" if man else "nothing"


def state_difference(old: Snapshot, new: Snapshot) -> str:
    """The same for marks and state. A field that only one of the games has is no difference."""
    for square, effect in sorted(old.marks ^ new.marks):
        return f"{square} {'has' if (square, effect) in new.marks else 'has lost its'} {effect}"
    was = {man.square: man.state for man in old.men.values()}
    holders = [(f" of {man}", was.get(man.square, {}), man.state) for man in new.men.values()]
    for whose, first, second in [*holders, ("", old.fields, new.fields)]:
        for key in (key for key in second if key in first and first[key] != second[key]):
            if (before := spelled(first[key])) != (after := spelled(second[key])):
                return f"{key}{whose} is {after}, where it was {before}"
    return ""
