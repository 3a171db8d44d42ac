"""The first pass: follows `extends:`, and gathers what the game declares."""
