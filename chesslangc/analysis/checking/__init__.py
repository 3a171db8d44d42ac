"""Checks the expressions, actions and movement patterns that the sections hold."""
