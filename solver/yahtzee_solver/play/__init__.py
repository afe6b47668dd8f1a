"""A real game as it is being played: its steps, their undoing, and its file."""
