"""The table of rounds that a host posts: each turn, the totals so far, and what the round won."""

import numpy as np

from yahtzee_solver.formats.scorekeeping import RefereedGame
from yahtzee_solver.text import printable, show_number


def round_table(game: RefereedGame) -> list[list[str]]:
    """Headings, then a row for each round so far. Empty for a game known only by its totals."""
    referee, seats = game.referee, range(len(game.names))
    rounds = [(gained[0], total[0]) for gained, total in referee.scored_by_round]
    first = referee.round - len(rounds)
    if game.is_over and len(rounds) < 2 and referee.cards.is_over.all():
        return []
    turns = np.bitwise_count(referee.cards.filled[0])
    if any(turns[: referee.seat + game.is_over] > referee.round):
        rounds.append((referee.gained[0], referee.cards.total[0]))
    points = [np.zeros(len(seats)), *(each[0] for each in referee.by_round), referee.points[0]]
    rows = [["Round", *map(printable, game.names), referee.unit.capitalize()]]
    for place, (gained, total) in enumerate(rounds):
        scored = map(show_number, referee.rules.sign * gained)
        cells = [
            f"{turn} ({show_number(total[seat])})" * int(turns[seat] > first + place)
            for seat, turn in enumerate(scored)
        ]
        won = points[place + 1] - points[place]
        prizes = (f"{printable(game.names[seat])} {won[seat]:+.12g}" for seat in seats if won[seat])
        rows.append([str(first + place + 1), *cells, ", ".join(prizes) * bool(referee.unit)])
    return rows if rounds else []
