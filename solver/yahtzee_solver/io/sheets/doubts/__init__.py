"""The ways in which a value that was not read could change a score, or say whose it is.

Beside cards it could be an entry (`entries.py`), a flag (`marks.py`), a bonus or a total
(`bonuses.py`), or another card or its player (`players.py`). `cards.py` asks each in turn.
`rounds.py` is the same for a host's sheet.
"""
