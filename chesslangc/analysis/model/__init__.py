"""What the analysis produces: the checked game, and the terms of its rules."""
