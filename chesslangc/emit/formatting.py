"""The only place that calls black, which has no stable interface."""


def formatted(code: str) -> str:
    import black  # slow to import, and not needed for a module that stays in memory

    return black.format_str(code, mode=black.Mode())
