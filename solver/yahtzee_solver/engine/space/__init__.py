"""The states of a game, their numbers, and the transitions between them."""
