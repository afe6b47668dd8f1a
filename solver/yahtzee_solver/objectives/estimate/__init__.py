"""Advice for games beyond a table: exact in the endgame, and a fitted estimate before that."""
