"""Seeing and playing a game: what the terminal and the browser share, and the terminal itself."""
