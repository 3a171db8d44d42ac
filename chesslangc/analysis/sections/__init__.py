"""The second pass: reads each section and declaration into the checked game."""
