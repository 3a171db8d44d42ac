"""Which moves are legal, and the steps of making one."""
