"""A format's rules and recorded games, from the flags of a command."""

from __future__ import annotations

import re
from collections.abc import Callable

from yahtzee_solver.cli import options
from yahtzee_solver.cli.format_options import read_settings
from yahtzee_solver.errors import MatchError, RecordError
from yahtzee_solver.formats.catalogue import Format, find_format
from yahtzee_solver.formats.scorekeeping import Score, keep_score
from yahtzee_solver.play.format_host import first_game
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Record
from yahtzee_solver.text import printable, read_text

LARGEST_RECORD = 5_000_000


def with_own_rules(format: Format, flags: options.Flags) -> options.Flags:
    """The flags, with the format's own game where they name none."""
    return {**flags, "rules": format.rules} if flags["rules"] is None else flags


def new_match(flags: options.Flags, plain_game: Callable[[options.Flags], Record]) -> Record:
    """The first game of the match that `play` is asked for."""
    format = find_format(flags["format"])
    if flags["players"] is None and not flags["against"] and format.least > 1:
        flags = {**flags, "players": str(format.usual)}
    return first_game(format, plain_game(with_own_rules(format, flags)), read_settings(flags))


def read_score(name: str | None, paths: tuple[str, ...], flags: options.Flags) -> Score:
    """The match in some files. Without a name, it is of the format that they give."""
    rules = None if flags["rules"] is None else options.read_rules(flags)
    changes = {} if rules else options.read_changes(flags)
    records: list[Record] = []
    for path in paths:
        text = read_text(path, most_bytes=LARGEST_RECORD, error=RecordError)
        if not (games := parse_records(text, path, rules=rules, changes=changes)):
            raise RecordError(f"{printable(path)} has no game. Write one turn a line.")
        if not (name := name or games[0].format):
            raise MatchError(f"{printable(path)} has no format: line. Name the format.")
        own = find_format(name).rules
        if rules is None and own != "yahtzee" and not re.search(r"(?im)^\W*rules\b", text):
            games = parse_records(text, path, rules=options.read_rules({**flags, "rules": own}))
        records += games
    return keep_score(find_format(name or ""), records, read_settings(flags))
