"""The one reader of score sheets.

`cells` turns a file into rows of cells. `layouts` finds the cards in those rows, whatever kind of
file they came from, and `reader` takes from them one card in play or many finished ones.
"""
