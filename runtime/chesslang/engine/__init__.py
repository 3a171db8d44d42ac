"""The engine: rules are data, state is one object, and algorithms are functions of it."""
