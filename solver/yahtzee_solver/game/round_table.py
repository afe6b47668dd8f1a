"""The table of rounds that a host posts: each turn, the totals so far, and what the round won."""

import numpy as np

from yahtzee_solver.game.game import Game
from yahtzee_solver.records.turns import PlayedTurn
from yahtzee_solver.text import printable, show_number


def round_table(game: Game) -> list[list[str]]:
    """Headings, then a row for each round so far. Empty for a game known only by its totals."""
    rounds: dict[int, dict[int, PlayedTurn]] = {}
    for played in game.played:
        if played.after.filled != played.before.filled:
            rounds.setdefault(played.number, {})[played.turn.player] = played
    is_all_over = all(card.is_over for card in game.cards)
    if not rounds or (len(rounds) == 1 and is_all_over):
        return []
    rows = [["Round", *map(printable, game.names), game.referee.unit.capitalize()]]
    for number, turns in sorted(rounds.items()):
        cells = [_cell(turns[seat]) if seat in turns else "" for seat in range(len(game.names))]
        rows.append([str(number), *cells, _prizes(game, number)])
    return rows


def _cell(played: PlayedTurn) -> str:
    total = played.after.total or 0.0
    paid = total - (played.before.total or 0.0)
    return f"{show_number(paid)} ({show_number(total)})"


def _prizes(game: Game, number: int) -> str:
    """What a round has won each player, in a game that has points of its own."""
    referee = game.referee
    if not referee.unit:
        return ""
    at_first = np.full_like(referee.points, referee.first_points)
    points = [at_first, *referee.by_round, referee.points]
    won = (points[number] - points[number - 1])[0].tolist()
    prizes = zip(game.names, won, strict=True)
    return ", ".join(f"{printable(name)} {prize:+.12g}" for name, prize in prizes if prize)
