"""The rules of each kind of game, and who wins it. No referee knows a solver or a table."""
