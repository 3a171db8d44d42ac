"""What never changes in a game: its rules, and what follows from them."""
