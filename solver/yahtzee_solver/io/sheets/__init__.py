"""The one reader of score sheets.

`pages` turns a file of any kind into rows of cells. `layouts` finds the cards in those rows, and
`reader` takes from them one card in play or many finished ones. `rounds` reads a host's sheet,
which has points and no cards. Whatever is passed over or assumed goes into `SheetNotes`.
"""
