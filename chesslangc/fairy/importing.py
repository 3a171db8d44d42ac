"""Takes the games of one file in order, so that each can extend those before it."""

import re
from pathlib import Path

from chesslangc.compiler import compile_game
from chesslangc.diagnostics import CompileError, suggest
from chesslangc.fairy.bases import Base, contents_of, library_base
from chesslangc.fairy.design import design_of
from chesslangc.fairy.difference import can_extend, difference
from chesslangc.fairy.draft import Draft
from chesslangc.fairy.ini import Section
from chesslangc.fairy.keys import NOT_RULES
from chesslangc.fairy.layout import game_text
from chesslangc.fairy.limits import differences
from chesslangc.fairy.options import Options, built_in_games, read_options
from chesslangc.fairy.refusal import RefusalError
from chesslangc.fairy.translation import translate
from chesslangc.loading import read_source
from chesslangc.source import Source

_UNFIT_FOR_A_FILE = re.compile(r"^\.|[/\\]|.{200}")


class Importer:
    """All that it has to say about a game goes to the report of that game's section."""

    def __init__(self, sections: list[Section], folder: Path) -> None:
        self._folder = folder
        self.games = {name: each for name, each in built_in_games().items() if name[0] != "_"}
        self._built_in = set(self.games)
        self._later = {section.name.text for section in sections}
        self._drafts: dict[str, tuple[Draft, dict[str, str]]] = {}
        self._saved: set[str] = set()
        for section in sections:
            self._read(section)

    def path_of(self, section: Section) -> Path:
        return self._folder / f"{section.name.text}.cl"

    def text_of(self, section: Section) -> str | None:
        """The game in ChessLang, or None if it has an error."""
        if section.report.has_errors:
            return None
        try:
            text = self._written(self.games[section.name.text], section)
            _check(Source(str(self.path_of(section)), text), section)
        except RefusalError as refusal:
            section.report.error(refusal.span, refusal.message, refusal.hint)
            return None
        return text

    def note_saved(self, section: Section) -> None:
        """From now on, its children extend its file."""
        self._saved.add(section.name.text)

    def _read(self, section: Section) -> None:
        name, report = section.name.text, section.report
        if name in self.games:
            whose = (
                "built into Fairy-Stockfish" if name in self._built_in else "earlier in the file"
            )
            report.error(
                section.name, f"a game named '{name}' is {whose}", "give this one another name"
            )
            return
        if not report.has_errors and (_UNFIT_FOR_A_FILE.search(name) or not name.isprintable()):
            report.error(section.name, f"'{name}' cannot be the name of a file")
        parent = self._parent_of(section)
        if parent is None and section.parent:
            section.lines = {}  # Without the parent's pieces, its letters would all seem wrong.
        self.games[name] = read_options(section, parent)

    def _parent_of(self, section: Section) -> Options | None:
        if section.parent is None:
            return None
        name, report = section.parent.text, section.report
        parent = self.games.get(name)
        if parent is None:
            hint = (
                "a parent must come before its children"
                if name in self._later
                else suggest(name, self.games)
            )
            report.error(section.parent, f"unknown parent '{name}'", hint)
        elif parent.section and parent.section.report.has_errors:
            report.error(section.parent, f"the parent '{name}' has an error")
        return parent

    def _written(self, options: Options, section: Section) -> str:
        for ancestor in [*options.lineage[1:], built_in_games()["chess"]]:
            if base := self._base(ancestor):
                design = design_of(options, base.draft.kinds, base.renamed)
                draft = translate(design)
                if can_extend(draft, base):
                    break
        assert base is not None
        stated = difference(draft, base)
        for key, message, hint in differences(design):
            section.report.warning(options.place_of(key), message, hint)
        self._drafts[options.name] = draft, base.renamed
        return game_text(options.name, _comment(options, section, draft), base.reference, stated)

    def _base(self, options: Options) -> Base | None:
        if options.name in self._built_in:
            return library_base(options)
        if options.name not in self._saved or options.section is None:
            return None
        draft, renamed = self._drafts[options.name]
        path = self.path_of(options.section)
        return Base(path.name, draft, contents_of(read_source(path)), renamed)


def _comment(options: Options, section: Section, draft: Draft) -> list[str]:
    lines = [line for line in section.comment if line]
    if unused := [key for key in NOT_RULES if key in section.lines]:
        lines.append(f"Left out, as no part of the rules: {', '.join(unused)}.")
    present = {kind.type for kind in draft.kinds}
    if absent := [
        each for each in options.letters if each in section.lines and each not in present
    ]:
        lines.append(f"Left out, as they can never appear: {', '.join(absent)}.")
    return lines


def _check(source: Source, section: Section) -> None:
    """The compiler knows more than the format does, such as that a king starts in check."""
    try:
        findings = compile_game(source).warnings
    except CompileError as error:
        findings = error.diagnostics
    if findings:
        first = min(findings, key=lambda each: each.severity)
        hint = f"the compiler says so of the line: {first.source_line.strip()}"
        raise RefusalError(section.name, f"this game cannot be imported: {first.message}", hint)
