"""Runs a function, a command or a source file on a text. Nothing here knows a board."""
