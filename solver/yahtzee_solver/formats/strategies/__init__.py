"""The ways to play each kind of game. A strategy is made from a referee, for one turn."""
