"""Named conditions that a child edits with `remove:`, `replace:` and `add:`."""

from chesslangc.analysis.inheritance.entries import items_of
from chesslangc.analysis.inheritance.world import World
from chesslangc.syntax import nodes

Named = dict[str, nodes.Entry]


class Edits:
    """What one file's sections of one name ask for."""

    def __init__(self, world: World, owners: list[nodes.Entry]) -> None:
        self._world = world
        reader = world.reader
        self.removals: list[nodes.Expression] = []
        replacing, adding = [], []
        for entry in (entry for owner in owners for entry in reader.entries(owner)):
            if entry.name == "remove":
                self.removals += items_of(entry.value)
            elif entry.name == "replace":
                replacing += reader.entries(entry)
            elif entry.name == "add":
                adding += reader.entries(entry)
            else:
                adding.append(entry)
        self.additions = reader.unique(
            sorted(replacing + adding, key=lambda entry: entry.span.start)
        )
        self._order = [entry.name for entry in replacing + adding]

    def remove_from(self, *groups: Named) -> dict[str, nodes.Expression]:
        """Returns what was removed, and where."""
        known, removed = [name for group in groups for name in group], {}
        for node in self.removals:
            if name := self._world.reader.one_of(node, "condition", known):
                removed[name] = node
        for group in groups:
            for name in removed:
                group.pop(name, None)
        return removed

    def add_to(self, group: Named) -> None:
        group |= {name: self.additions[name] for name in self._order}
