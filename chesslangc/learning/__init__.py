"""Learns to judge the positions of any game by playing it, and searches with what it has learned."""
