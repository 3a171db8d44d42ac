"""The runtime is built from functions and composition."""

import importlib
import inspect
import pkgutil

import chesslang


def test_no_class_has_more_than_two_ancestors_of_ours():
    names = [each.name for each in pkgutil.walk_packages(chesslang.__path__, "chesslang.")]
    classes = {
        each
        for name in names
        for _, each in inspect.getmembers(importlib.import_module(name), inspect.isclass)
    }
    ancestors = {
        each: [parent for parent in each.__mro__[1:] if parent.__module__.startswith("chesslang")]
        for each in classes
    }
    assert chesslang.ChessLangError in ancestors[chesslang.RuleError]
    assert [each for each, found in ancestors.items() if len(found) > 2] == []
