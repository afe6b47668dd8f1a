"""The rule language: from the keys and phrases of a rule file to the parts of a game."""
