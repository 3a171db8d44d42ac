"""Runs `test` blocks. pytest imports this package for `plugin`, so it must import nothing."""
