"""The third pass: works out what follows from the rules as a whole."""
