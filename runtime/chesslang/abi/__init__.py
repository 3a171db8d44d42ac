"""What generated modules may use, for each version of the module interface."""
