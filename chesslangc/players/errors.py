from chesslang import ChessLangError


class PlayerError(ChessLangError):
    """A player from outside cannot be started, has failed, or has chosen an illegal move."""
