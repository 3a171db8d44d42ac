"""Rule coverage: a copy of the module that reports each command as it runs."""

import ast
from types import ModuleType

from chesslang import Game, Outcome, tooling
from chesslangc.analysis.model.game import GameModel
from chesslangc.emit import emit, module_text
from chesslangc.testing.targets import Target, targets


class Coverage:
    """Tests must play the games of `module`."""

    def __init__(self, model: GameModel) -> None:
        out, wanted = emit(model), targets(model)
        self._by_line = {
            line: inside
            for line, origin in out.origins.items()
            if (inside := [each for each in wanted if each.holds(origin)])
        }
        self._reached: set[Target] = set()
        probed = {each for inside in self._by_line.values() for each in inside}
        self.targets = [each for each in wanted if each in probed or each.body is None]

        tree = ast.parse(module_text(out))
        self._add_probes(tree)
        self.module = ModuleType("chesslang_game_under_test")
        exec(compile(tree, f"<compiled from {model.source.name!a}>", "exec"), vars(self.module))

    @property
    def missed(self) -> list[Target]:
        return [each for each in self.targets if each not in self._reached]

    def note_ending(self, outcome: Outcome | None) -> None:
        if outcome:
            ending = "victory" if outcome.winner else "draw", outcome.reason
            self._reached.update(each for each in self.targets if (each.kind, each.name) == ending)

    def note_probes(self, game: Game) -> None:
        for line in tooling.probes(game):
            self._reached.update(self._by_line[line])

    def _add_probes(self, tree: ast.Module) -> None:
        """Each takes its statement's line number, so that the module's line table stays right."""
        for node in list(ast.walk(tree)):
            for name in ("body", "orelse"):
                if isinstance(body := getattr(node, name, None), list):
                    setattr(node, name, [new for old in body for new in self._probed(old)])

    def _probed(self, statement: ast.stmt) -> list[ast.stmt]:
        inside = self._by_line.get(statement.lineno)
        if not inside:
            return [statement]
        # Listing moves tries triggers out, which is not reaching them; `validate` runs only then.
        code = "js.engine.probe({}, True)" if inside[0].in_script else "game.probe({})"
        (probe,) = ast.parse(code.format(statement.lineno)).body
        return [ast.increment_lineno(probe, statement.lineno - 1), statement]
