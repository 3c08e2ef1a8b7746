"""What every game builds on. Nothing here knows a game."""
