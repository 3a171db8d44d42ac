"""Keeps what has been learned on disk, by rules, seed, budget and release."""

import hashlib
import json
import logging
import os
import sys
from dataclasses import asdict
from pathlib import Path

from platformdirs import user_cache_path

from chesslang import Game
from chesslangc import release
from chesslangc.learning.model import Course, Model

_logger = logging.getLogger("chesslangc.learning")
_unwritten: dict[Path, Model] = {}  # What the disk refused is at least kept for this process.


def entry_for(variant: type[Game], course: Course) -> Path:
    folder = os.environ.get("CHESSLANGC_CACHE") or user_cache_path("chesslangc")
    name = _digest(json.dumps([_rules_of(variant), asdict(course), release.DIGEST]))
    return Path(folder, "learned", f"{name[:32]}.json")


def load(entry: Path) -> Model | None:
    """None if there is no such entry, or if it is damaged."""
    try:
        stored = json.loads(entry.read_bytes())
        fields = stored["model"]
        if stored["checksum"] != _checksum(entry, fields):
            return _unwritten.get(entry)
    except (OSError, ValueError, LookupError, TypeError):
        return _unwritten.get(entry)
    return Model(**{**fields, "weights": tuple(fields["weights"])})


def store(entry: Path, model: Model) -> None:
    """A write that is cut short needs no care, since it fails its checksum."""
    fields = asdict(model)
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(json.dumps({"checksum": _checksum(entry, fields), "model": fields}))
    except OSError as error:
        _unwritten[entry] = model
        _logger.warning("cannot keep what was learned in %s: %s", entry.parent, error.strerror)


def _checksum(entry: Path, fields: object) -> str:
    return _digest(json.dumps([entry.name, fields]))


def _rules_of(variant: type[Game]) -> str:
    """A module compiled in memory has a name that stands for its code.

    The file of an imported `.cl` game leaves out its bases, so the importer gives a digest.
    """
    generated = next(each for each in variant.__mro__ if Game in each.__bases__)
    module = sys.modules.get(generated.__module__)
    if digest := getattr(module, "__digest__", None):
        return str(digest)
    path = getattr(module, "__file__", None)
    return Path(path).read_text(encoding="utf-8") if path else generated.__module__


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
