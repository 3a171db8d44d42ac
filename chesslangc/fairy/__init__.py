"""Imports the games of a Fairy-Stockfish `variants.ini` file.

A section is read into `Options`, and those are translated whole into a `Draft`. The same is done for
the game that it extends, and the file states the `Difference` between the two.
"""

from chesslangc.fairy.importing import Importer

__all__ = ["Importer"]
