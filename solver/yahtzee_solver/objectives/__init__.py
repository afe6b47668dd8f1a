"""What a player aims at. Each objective says what every outcome of a turn is worth."""
