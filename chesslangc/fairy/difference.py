"""What a game must state, given what it inherits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from chesslangc.fairy.bases import Base
from chesslangc.fairy.draft import Draft, is_definition
from chesslangc.fairy.phrases import FALSE, TRUE, listed, quoted
from chesslangc.fairy.zones import as_rectangles

_ZONE = re.compile(r"zone\.(\w+)")
_PROMOTION_RANK = "rules.promotion.rank"
_PROMOTE_TRAIT = re.compile("traits:.*promote")
_ADDED_TO_A_PIECE = ("drop:", "drop_as:", "demote:", "promote:", "must_promote:")


@dataclass
class Difference:
    declarations: dict[str, list[str]]
    entries: dict[str, str] = field(default_factory=dict)  # By path, as in "board.zones.goal".


def can_extend(draft: Draft, base: Base) -> bool:
    """A game cannot take away a trigger or an action that it inherits."""
    lasting = (head for head in base.draft.declarations if head.startswith(("trigger", "action")))
    return all(head in draft.declarations for head in lasting)


def difference(draft: Draft, base: Base) -> Difference:
    compare = _Comparison(draft, base)
    rules = dict(compare.settings()) | dict(compare.conditions())
    declared = dict(compare.declarations())
    calls = " ".join([*rules.values(), *(" ".join(lines) for lines in declared.values())])
    # A new definition is of use only to what is stated here.
    found = Difference(
        {
            head: lines
            for head, lines in declared.items()
            if not is_definition(head)
            or head in base.contents.declarations
            or head in _definitions_in(draft, calls)
        }
    )
    lines = [*rules.values(), *(line for lines in found.declarations.values() for line in lines)]
    found.entries = dict(compare.board(" ".join(lines))) | dict(compare.setup()) | rules
    if compare.inherits_insufficient(found):
        found.entries["draw.remove"] = listed(
            ["insufficient", *_items(found.entries.get("draw.remove", ""))]
        )
    return found


def _items(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _definitions_in(draft: Draft, text: str) -> list[str]:
    words = set(_items(text))
    return [head for head in draft.declarations if is_definition(head) and _items(head)[1] in words]


def _spelt_out(draft: Draft, text: str) -> str:
    return " ".join(
        [text, *(x for h in _definitions_in(draft, text) for x in draft.declarations[h])]
    )


class _Comparison:
    """`old` is what the base's options say, and `held` how its files really put it."""

    def __init__(self, draft: Draft, base: Base) -> None:
        self.new, self.old, self.held = draft, base.draft, base.contents
        self.is_resized = draft.size != base.draft.size
        zones = draft.zones.keys() | base.draft.zones.keys() | base.contents.zones.keys()
        self.moved = {
            name
            for name in zones
            if self.is_resized or draft.zones.get(name) != base.draft.zones.get(name)
        }
        tests = " ".join(test for named in draft.conditions.values() for test in named.values())
        self.is_same_game = not self.moved & set(_ZONE.findall(_spelt_out(draft, tests))) and all(
            getattr(draft, part) == getattr(base.draft, part)
            for part in ("declarations", "settings", "conditions")
        )

    def still_holds(self, text: str, held: str) -> bool:
        """Whether the base's wording of an unchanged rule fits the new board and its zones."""
        zones = set(_ZONE.findall(text)) ^ set(_ZONE.findall(held))
        return not (
            zones & self.moved or (self.is_resized and "on rank" in held and "on rank" not in text)
        )

    def declarations(self) -> Iterator[tuple[str, list[str]]]:
        for head, lines in self.new.declarations.items():
            old, held = self.old.declarations.get(head, []), self.held.declarations.get(head)
            added = [line for line in lines if line not in old]
            is_kept = held is not None and old and self.still_holds(" ".join(old), held)
            is_kept = is_kept and self._has_traits(head, old)
            if is_kept and lines == old:
                continue
            if is_kept and head.startswith("piece") and _only_adds(old, lines):
                yield f"extend {head}", added
            elif self.held.traits.get(head) and not any("traits:" in line for line in lines):
                at = next(at for at, x in enumerate(lines) if x.startswith(("value:", "symbol:")))
                yield head, [*lines[:at], "traits: []", *lines[at:]]
            else:
                yield head, lines
        for head, lines in self.old.declarations.items():
            if head not in self.new.declarations and "supply: endless" in lines:
                yield f"extend {head}", ["supply: hand"]

    def _has_traits(self, head: str, lines: list[str]) -> bool:
        """The library is free with a trait that its own game never looks at, but this one may."""
        wanted = {word for line in lines if line.startswith("traits:") for word in _items(line)}
        held, settings = set(self.held.traits.get(head, ())), self.new.settings
        matters = {
            "castle": settings["rules.castling"].value != FALSE,
            "en_passant": settings["rules.en_passant"].value != FALSE,
            "royal": any(each.startswith("trigger") for each in self.new.declarations),
        }
        return not any(matters.get(trait) for trait in wanted ^ held)

    def settings(self) -> Iterator[tuple[str, str]]:
        stated = {}
        for path, setting in self.new.settings.items():
            held = self.held.settings.get(path)
            if held is None:
                is_inherited = setting.is_default
            elif {held, setting.value} & {TRUE, FALSE}:
                is_inherited = held == setting.value
            else:
                old = self.old.settings.get(path)
                is_same = old is not None and old.value == setting.value
                if path == "rules.progress":  # The library leaves out what its pieces cannot do.
                    is_same = is_same and _moves(self.new) <= _moves(self.old)
                is_same = is_same or held == setting.value
                is_inherited = is_same and self.still_holds(setting.value, held)
            if not is_inherited:
                stated[path] = setting.value
        if int(self.held.settings.get(_PROMOTION_RANK, 0)) > (height := self.new.size[1]):
            stated.setdefault(_PROMOTION_RANK, str(height))
        # A nested setting switches its rule on.
        return (
            (p, v)
            for p, v in stated.items()
            if not any(each.startswith(f"{p}.") for each in stated)
        )

    def conditions(self) -> Iterator[tuple[str, str]]:
        for path, named in self.new.conditions.items():
            held = self.held.conditions[path]
            gone = [name for name in held if name not in named and name != "insufficient"]
            if self.is_same_game:
                gone = []
            stated = {
                name: test for name, test in named.items() if not self._keeps(path, name, test)
            }
            if gone:
                yield f"{path}.remove", listed(gone)
            yield from (
                (f"{path}{'.add' * bool(gone)}.{name}", test) for name, test in stated.items()
            )

    def _keeps(self, path: str, name: str, test: str) -> bool:
        """The library may leave out or simplify an ending, in a way that fits only its own rules."""
        held = self.held.conditions[path].get(name)
        old, whole = self.old.conditions[path].get(name, ""), _spelt_out(self.new, test)
        if held == test or _spelt_out(self.old, old) != whole:
            return held == test
        if held is None or self.held.defined & set(_items(held)):
            return self.is_same_game
        return self.still_holds(whole, held)

    def inherits_insufficient(self, found: Difference) -> bool:
        """Fairy-Stockfish has no such draw, and a game with its own pieces or victories loses it."""
        changes = found.declarations or any(path.startswith("victory") for path in found.entries)
        return "insufficient" in self.held.conditions["draw"] and not changes

    def board(self, stated: str) -> Iterator[tuple[str, str]]:
        new, held = self.new, self.held
        if self.is_resized:
            yield "board.size", "x".join(map(str, new.size))
        if new.holes != self.old.holes:
            yield "board.holes", as_rectangles(new.holes)
        used = set(_ZONE.findall(stated))
        for name in dict.fromkeys([*held.zones, *new.zones]):
            if name in used or (name in self.moved and name in held.zones and name in new.zones):
                squares = new.zones[name]
            elif name in held.zones:
                squares = frozenset(
                    s for s in held.zones[name] if s[0] < new.size[0] and s[1] < new.size[1]
                )
            else:
                continue
            if squares != held.zones.get(name):
                yield f"board.zones.{name}", as_rectangles(squares)

    def setup(self) -> Iterator[tuple[str, str]]:
        names = [{kind.symbol: kind.name for kind in each.kinds} for each in (self.new, self.old)]
        placed = set(re.findall(r"\+?[A-Z]", self.new.fen.split()[0].upper()))
        has_new_pieces = any(names[0].get(each) != names[1].get(each) for each in placed)
        if self.is_resized or has_new_pieces or self.new.fen != self.old.fen:
            yield "setup.fen", quoted(self.new.fen)


def _moves(draft: Draft) -> set[tuple[str, object]]:
    return {(kind.name, kind.rays) for kind in draft.kinds}


def _only_adds(old: list[str], new: list[str]) -> bool:
    """Whether `extend` can say it: a new line replaces an old one, unless it is a `promote:`."""
    replaced = tuple(
        line.split()[0] for line in new if line not in old and not line.startswith("promote:")
    )
    if any(_PROMOTE_TRAIT.match(line) for line in old):  # Its choices would stay.
        return set(old) <= set(new) and all(x in old or x.startswith("drop") for x in new)
    is_kept = all(line in new or line.startswith(replaced) for line in old)
    return is_kept and all(line in old or line.startswith(_ADDED_TO_A_PIECE) for line in new)
