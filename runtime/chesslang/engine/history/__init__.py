"""Moves made and taken back, and what looks at earlier or later positions."""
