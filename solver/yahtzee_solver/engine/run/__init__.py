"""Where work runs, and what it will cost."""
