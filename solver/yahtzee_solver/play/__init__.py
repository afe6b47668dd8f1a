"""A real game as it is being played: its host and its steps."""
