"""Played games and finished cards beside best play."""
