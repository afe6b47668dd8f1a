"""The ways in which scores stand in rows of cells. `find.py` tells which one a page has."""
