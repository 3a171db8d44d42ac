"""Checks the expressions, commands and movement patterns that the sections hold."""
