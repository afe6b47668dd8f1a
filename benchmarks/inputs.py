"""Games, cards and files drawn from a seed. They come from the tests' plain rules, so that every
program that is timed gets the same ones."""

import json
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from tests.plain import GAMES
from tests.support import casual, sheet_files

SHEETS = {
    "rows.csv": lambda cards: sheet_files.as_csv(sheet_files.wide(cards)),
    "pad.csv": lambda cards: sheet_files.as_csv(sheet_files.TABLES["the printed pad"](cards)),
    "pads.csv": lambda cards: sheet_files.as_csv(sheet_files.TABLES["a pad a game"](cards)),
    "entries.csv": lambda cards: sheet_files.as_csv(sheet_files.long(cards)),
    "rows.md": lambda cards: sheet_files.as_markdown(sheet_files.wide(cards)),
    "lines.txt": lambda cards: sheet_files.TEXTS["lines under a name"](cards).encode(),
    "objects.json": lambda cards: sheet_files.TEXTS["objects"](cards).encode(),
    "rows.xlsx": lambda cards: sheet_files.as_xlsx(sheet_files.wide(cards)),
    "rows.ods": lambda cards: sheet_files.as_ods(sheet_files.wide(cards)),
}
"""Finished cards of the standard game, in each layout."""


class Question(NamedTuple):
    """One decision of a game."""

    card: dict[str, int]
    dice: list[int]
    roll: int


@cache
def _plain_rules(game: str):
    return GAMES[game]()


def played(game: str, random: Random) -> casual.Played:
    return casual.play(_plain_rules(game), random.getrandbits(32))


def questions(game: str, random: Random) -> Iterator[Question]:
    """The decisions of one game after another."""
    while True:
        card: dict[str, int] = {}
        for _, roll, hand, move in played(game, random).rolls:
            yield Question(card, random.sample(hand, len(hand)), roll)
            if hasattr(move, "box"):
                card = {**card, move.box: move.points}


def typed_card(card: dict[str, int]) -> str:
    return " ".join(f"{box}={points}" for box, points in card.items())


def card_with(game: str, random: Random, open_boxes: int) -> str:
    """A typed card that has so many boxes left."""
    entries = list(played(game, random).card.items())
    return typed_card(dict(entries[:-open_boxes]))


def batch_lines(asked: list[Question]) -> str:
    lines = [
        {"dice": "".join(map(str, dice)), "roll": roll, "card": typed_card(card)}
        for card, dice, roll in asked
    ]
    return "".join(json.dumps(line) + "\n" for line in lines)


def record(game: str, random: Random, games: int) -> str:
    return casual.record(game, [played(game, random) for _ in range(games)])


def sheet(layout: str, random: Random, cards: int) -> bytes:
    games = -(-cards // len(sheet_files.PLAYERS))
    return SHEETS[layout](sheet_files.play(games, random.getrandbits(32)))
