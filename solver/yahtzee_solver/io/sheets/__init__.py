"""The one reader of score sheets.

It has one rule: a reading stands only if it accounts for every value that could change a score
or say whose it is. A file goes through three steps, which `reader.py` and `hosts.py` put together.

1. `pages.py` turns a file of any kind into rows of cells.
2. A module of `layouts/` finds cards or rounds in those rows. It enters in the page's `Ledger`
   which cells it read, and which rows and columns beside them it set aside. It drops nothing.
3. `accounts.py` goes through all that was not read, whatever the layout. Each value is understood,
   or it cannot matter and is named as not used, or the file is refused at that cell.

The ways in which a value could matter are in `doubts/`. The headings and flags that the reader
knows, in all languages, are in `vocabulary.py`.
"""
