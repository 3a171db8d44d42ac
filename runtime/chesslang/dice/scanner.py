"""A cursor over dice notation that ignores letter case, and spaces except between digits."""

import re

from chesslang.errors import DiceError

MAX_DIGITS = 18

_DIGITS = re.compile("[0-9]+")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_SPACES = re.compile(r"\s*")


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.end = 0  # just after the last thing taken
        self.position = self._after_spaces(0)  # at the next thing

    @property
    def next(self) -> str:
        """The next character, or nothing at the end."""
        return self.text[self.position : self.position + 1]

    def take(self, *words: str) -> str:
        """Pass over the first of `words` that comes next and return it, or return nothing."""
        for word in words:
            if end := self._end_of(word):
                self._advance(end)
                return word
        return ""

    def number(self) -> int | None:
        match = _DIGITS.match(self.text, self.position)
        if not match:
            return None
        if len(match[0]) > MAX_DIGITS:
            raise self.error(f"a number can have at most {MAX_DIGITS} digits")
        self._advance(match.end())
        return int(match[0])

    def skip_labels(self) -> None:
        """A label such as `[cold]` is for the reader, and stays in the line that shows a roll."""
        while self.next == "[":
            match = _LABEL.match(self.text, self.position)
            if not match or not " ".join(match[0].split()).isprintable():
                raise self.error("a label is plain text in square brackets, as in '1d8[cold]'")
            self._advance(match.end())

    def error(self, message: str, position: int | None = None) -> DiceError:
        return DiceError(message, self.text, 1 + (self.position if position is None else position))

    def expected(self, what: str) -> DiceError:
        return self.error(f"expected {what}, found {repr(self.next) if self.next else 'the end'}")

    def _end_of(self, word: str) -> int:
        end = self.position
        for letter in word:
            start = self._after_spaces(end)
            end = start + 1
            if self.text[start:end] not in (letter, letter.upper()):
                return 0
        return end

    def _advance(self, end: int) -> None:
        self.end = end
        self.position = self._after_spaces(end)

    def _after_spaces(self, position: int) -> int:
        match = _SPACES.match(self.text, position)
        return match.end() if match else position
