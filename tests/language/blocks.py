"""Runs the `test` blocks of a source on both paths, and then plays its game at random."""

from chesslang.tooling import on_the_reference_path
from chesslangc.testing.suite import Suite
from tests.support import assert_paths_agree, compiled


def holds(source, plies=24):
    game = compiled(source)
    assert not game.warnings, "\n".join(map(str, game.warnings))
    assert game.model.tests
    fast, reference = Suite(game), Suite(game)
    reference._game = on_the_reference_path(reference._game)
    for test in game.model.tests:
        for suite in (fast, reference):
            failure = suite.run(test)
            assert failure is None, f"{test.name}: {failure}"
    assert_paths_agree(
        game.module(), 1, plies, game.model.tests[0].given and game.model.tests[0].given.value
    )
