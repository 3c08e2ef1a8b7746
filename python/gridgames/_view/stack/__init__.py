"""Views of the stack game."""
