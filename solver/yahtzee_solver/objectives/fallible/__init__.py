"""Opponents of any strength: `player.py` says how one plays, and `strength.py` how well."""
