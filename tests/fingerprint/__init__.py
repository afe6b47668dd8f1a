"""A fingerprint of what the package answers, which no change to its insides may alter."""
