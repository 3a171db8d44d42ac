"""What a side sees, and a position guessed from that."""
