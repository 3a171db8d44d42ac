"""Squares, patterns, moves and pieces: all that is the same in every position."""
