"""The interface between generated modules and the runtime, in each of its released versions."""

from chesslang.abi import version_1
from chesslang.engine.rules.ruleset import Rules, Ruleset
from chesslang.engine.variant import Variant, variant_of

VERSION = 2


def variant_of_module(rules: Rules | type[version_1.Engine]) -> Variant:
    return variant_of(Ruleset(rules)) if isinstance(rules, Rules) else version_1.load(rules)
