"""Pictures and replays, as far as they are the same for every game."""
