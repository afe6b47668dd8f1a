"""A real game between people: its record, its cards and its referee.

`replay` turns records into a `Game`, which `play`, `match`, `review` and `advise` all
read. A game that names no format is one of `standard`. `aims` says what a seat plays for.
"""
