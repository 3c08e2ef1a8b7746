"""Pictures, replays and traces. They show what the engine reports, and hold no rule of a game."""
