"""Which game to play: a new one, or the one that a record stops in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from yahtzee_solver.errors import Field, PositionError, RecordError
from yahtzee_solver.formats.catalogue import find_format
from yahtzee_solver.game.competition import ENTRANTS
from yahtzee_solver.game.replay import first_record
from yahtzee_solver.play.session import Session
from yahtzee_solver.position import Position
from yahtzee_solver.questions.requests import (
    FormatRequest,
    GameRequest,
    PositionRequest,
    fill,
    given,
)
from yahtzee_solver.records.headings import read_seat, split_players
from yahtzee_solver.records.record import MOST_PLAYERS, SEATS, Aim, Record, check_players
from yahtzee_solver.records.results import after_total
from yahtzee_solver.rules.game import Rules

_PART_OF_RECORD = {
    **dict.fromkeys(("rules", "joker", "set"), "rules"),
    **dict.fromkeys(("card", "card_file", "open", "total", "against"), "cards"),
    "players": "players",
    "seed": "seed",
    "format": "format",
    "setting": "settings",
}
"""For each field of a request, the part of a record that it sets."""


@dataclass(frozen=True)
class PlayRequest:
    """Who plays which game, from which cards and for what aim."""

    game: GameRequest = GameRequest()
    card: PositionRequest = PositionRequest()
    against: tuple[str, ...] = ()
    players: str | None = None
    """Their names in seat order, or their number."""
    seed: int | None = None
    target: int | None = None
    chosen: FormatRequest = FormatRequest()
    seat: tuple[str, ...] = ()
    """The kind of help for some players, each like `Bob=computer`."""

    def session(self, recorded: Sequence[Record] = ()) -> Session:
        """The session that goes on with some recorded games, or else begins a new game."""
        records = self._resumed(recorded) if recorded else [self._new_record()]
        solver_for = cache(self.game.solver)
        solver_for(records[-1].rules)  # A wrong table is refused before the game begins.
        *earlier, last = records
        session = Session([*earlier, self._seated(last)], solver_for)
        session.prepare_computers()
        return session

    def _seated(self, record: Record) -> Record:
        names = record.settings.get(ENTRANTS)
        players = tuple(map(str, names)) if isinstance(names, list) else record.players
        seats = dict(read_seat(text, players) for text in self.seat)
        return replace(record, seats={**record.seats, **seats})

    def _new_record(self) -> Record:
        if not self.chosen.is_chosen(self.target):
            return self._plain_record(self.game.load(), 1)
        format = find_format(self.chosen.format or "")
        usual = format.usual if format.least > 1 else 1
        entry = self._plain_record(self.game.load(format.rules), usual)
        return first_record(replace(entry, format=format.name, settings=self.chosen.settings()))

    def _plain_record(self, rules: Rules, usual_players: int) -> Record:
        for opponent in self.against:
            if opponent in SEATS:
                how = Field("players", "Ann,Max"), " ", Field("seat", f"Max={opponent}")
                raise PositionError(f"{opponent} is a kind of seat, not a card. Use ", *how, ".")
        starts = self.card.with_opponents(rules, self.against)
        players = _read_players(self.players, len(starts) if self.against else usual_players)
        if len(players) != len(starts) and starts != [Position.start(rules)]:
            counts = f"There are {len(players)} players and {len(starts)} cards."
            how = Field("card"), ", and each other's with ", Field("against")
            raise PositionError(f"{counts} Give the first player's with ", *how, ".")
        cards = {seat: card for seat, card in enumerate(starts) if card.filled}
        return Record(rules, players, cards=cards, seed=self.seed, target=self.target)

    def _resumed(self, games: Sequence[Record]) -> list[Record]:
        """A file's games. A request may repeat what the file says, or change a target or seat."""
        *earlier, last = games
        first = games[0] if last.format else last
        for name in filter(_PART_OF_RECORD.__contains__, given(self)):
            part = _PART_OF_RECORD[name]
            new = self._restated(first)._new_record()
            asked = getattr(new, part)
            kept = getattr(first, part)
            if part == "cards":
                kept = _starting_cards(first)
            if part == "rules":
                asked = asked.outcomes.fingerprint
                kept = kept.outcomes.fingerprint
            if asked != kept:
                remedy = "To resume, leave it out."
                raise RecordError(Field(name), f" disagrees with {last.source}. {remedy}")
        if self.target is not None:
            last = replace(last, target=self.target, aim=last.aim and Aim.TARGET)
        return [*earlier, last]

    def _restated(self, first: Record) -> PlayRequest:
        """The request with a resumed match's format and players, where it leaves those out."""
        if not first.format:
            return self
        names = first.settings.get(ENTRANTS, first.players)
        players = ",".join(f'"{name}"' for name in names) if isinstance(names, Sequence) else None
        return fill(self, {"format": first.format, "players": players} | given(self))


def _starting_cards(record: Record) -> dict[int, Position]:
    """Records before version 3 give an opponent who has finished as a turn above all others."""
    cards = dict(record.cards)
    for turn in record.turns:
        if turn.total is None:
            break
        cards[turn.player] = after_total(record.start(turn.player), turn.total)
    return cards


def _read_players(text: str | None, usual: int) -> tuple[str, ...]:
    if text is None and usual == 1:
        return ("",)
    text = str(usual) if text is None else text.strip()
    if re.fullmatch("-?[0-9]{1,99}", text):
        names = [f"P{seat + 1}" for seat in range(min(int(text), MOST_PLAYERS + 1))]
    else:
        names = split_players(text)
    if not names:
        example = Field("players", "Ann,Bob")
        raise RecordError(Field("players"), " names nobody. Write it like ", example, ".")
    check_players(names)
    return tuple(names)
