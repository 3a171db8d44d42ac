"""The interface between generated modules and the runtime, in each of its released versions."""

from typing import Any

from chesslang.engine.rules.ruleset import Rules, Ruleset
from chesslang.engine.variant import Variant, variant_of

VERSION = 2


def variant_of_module(rules: Any) -> Variant:
    if isinstance(rules, Rules):
        return variant_of(Ruleset(rules))
    from chesslang.abi import version_1  # Only an old module pays for its loader.

    return version_1.load(rules)
