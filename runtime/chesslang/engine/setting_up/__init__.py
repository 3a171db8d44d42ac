"""Makes the first position, and refuses one that cannot be."""
