"""How a generated file begins, which tells people and tools that it is not theirs to change."""

import re

# Black and ruff obey the first line, ruff and flake8 the second. The third excuses the second.
HANDS_OFF = "# fmt: off\n# flake8: noqa\n# flake8: noqa: PGH004\n# isort: skip_file\n"

# A licence, or the mark of a merge conflict, may have been put above the docstring.
_GENERATED = re.compile(
    rb"""(?:\xef\xbb\xbf)?(?:\s|(?:\#|<{7}).*)*+r?["'].*, compiled by chesslangc from .*\. Edit that"""
)


def summary(title: str, source_name: str) -> str:
    text = f"{title}, compiled by chesslangc from {source_name}. Edit that, not this."
    return "".join(char if char.isprintable() else " " for char in text)


def is_generated(data: bytes) -> bool:
    return bool(_GENERATED.match(data))
