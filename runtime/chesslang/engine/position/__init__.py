"""The state of a game, what rules ask about it, and how they change it."""
