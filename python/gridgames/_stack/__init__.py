"""The stack game."""
