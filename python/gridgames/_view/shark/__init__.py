"""Views of the shark game."""
