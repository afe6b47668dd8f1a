"""The obvious way to play a card of several columns: add up one solved column's values."""

import numpy as np

from tests.support.turns import play_turns
from yahtzee_solver.engine.games import draw_dice

BOXES = 13
UPPER = 6
YAHTZEE = 11


def play_by_columns(rules, table, games, seed):
    """[game]: the scores of a player who values each column by `table`, times its multiplier.

    `table` is that of a standard game, and `rules` has such columns.
    """
    outcomes, random = rules.outcomes, np.random.default_rng(seed)
    columns, boxes = np.divmod(outcomes.box, BOXES)
    weights = np.array([rules.boxes[box].weight for box in outcomes.box])
    entries = {"upper": outcomes.points * (boxes < UPPER)}
    entries["yahtzee"] = (boxes == YAHTZEE) & (outcomes.points > 0)
    steps = np.column_stack([entries[counter.name] for counter in table.rules.counters])
    goals, every = table.rules.outcomes.goals, np.arange(outcomes.count)

    filled, counters = np.zeros(games, int), np.zeros((games, len(rules.counters)), int)
    by_column = np.zeros((games, columns.max() + 1, len(goals)), int)
    scores = np.zeros(games)
    for _ in rules.boxes:
        worth = outcomes.apply(filled[:, np.newaxis], counters[:, np.newaxis], every)[2]
        game, move = np.nonzero(~filled[:, np.newaxis] >> outcomes.box & 1)
        card, before = filled[game] >> BOXES * columns[move], by_column[game, columns[move]]
        card &= (1 << BOXES) - 1
        after = table.values_at(card | 1 << boxes[move], np.minimum(before + steps[move], goals))
        worth[game, move] += weights[move] * (after - table.values_at(card, before))

        move = play_turns(rules, filled, counters, worth, draw_dice(rules, random, games)).outcome
        filled, counters, payoffs = outcomes.apply(filled, counters, move)
        by_column[np.arange(games), columns[move]] += steps[move]
        by_column = np.minimum(by_column, goals)
        scores += payoffs
    return scores
