"""The strengths that a computer player can be given by name."""

LEVELS = {"easy": 0.707, "medium": 0.8445, "hard": 0.9427}
"""Each one's mean, as a share of best play's. In the standard game they make 180, 215 and 240."""
