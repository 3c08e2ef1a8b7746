"""The shark game."""
