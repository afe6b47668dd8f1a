"""Searches for the page of the strategy `simple`, and writes the best that it finds.

    .venv/bin/python -m fitters.simple_search [--rounds N] [--afresh] [--seed N]

A strategy's mean is the best mean less what its moves lose, and each loss is known exactly. So a
round plays some games by the page, and changes its rules and pars to lose less on those decisions.
The page is then scored exactly, with the `free` Joker, and the best of all rounds is kept.
"""

import argparse
from itertools import combinations, product

import numpy as np
import tomli_w

import yahtzee_solver as ys
from yahtzee_solver.analysis.simulation import play_batch
from yahtzee_solver.analysis.stats import follow
from yahtzee_solver.engine.actions import DecisionBatch, actions_of
from yahtzee_solver.engine.games import Decisions, Positions
from yahtzee_solver.engine.strategy import Wrapper
from yahtzee_solver.objectives.best_play import BestPlay
from yahtzee_solver.objectives.mean import Mean
from yahtzee_solver.objectives.simple.keeps import (
    NO_HOLD,
    Alike,
    High,
    OneOfEach,
    Pairs,
    Run,
    holds_of,
)
from yahtzee_solver.objectives.simple.page import BONUS, PAGE_FILE, UPPER, HoldRule, StrategyPage
from yahtzee_solver.objectives.simple.strategy import Simple, applies

RULES = ys.load_rules(joker="free")
START = ys.Position.start(RULES)
MOST_RULES = 12
CLAUSE_COST = 0.01
"""In points a game. A rule keeps a condition only if it earns more."""
SECTIONS = (BONUS, UPPER, *RULES.box_ids[6:])
RUNS = (
    "12345 23456",
    "12345 23456 2345",
    "12345 23456 2345 3456 1234",
    "12345 23456 2345 3456 1234 345 234",
    "12345 23456 2345 3456 1234 2456 2356 2346 1345 1245 1235",
    "12345 23456 2345 3456 1234 345 234 245 235",
    "2345",
    "2345 3456 1234",
    "2345 3456 1234 345 234",
    "345 234",
    "345 234 245 235",
    "345 234 245 235 34",
)
KEEPS = [
    *(Alike(*each) for each in product(range(1, 6), range(1, 7), (False, True))),
    *(Run(tuple(each.split())) for each in RUNS),
    *map(OneOfEach, ("34", "345", "2345", "3456", "23456")),
    *map(Pairs, (False, True)),
    *map(High, (4, 5)),
]
CONDITIONS = [
    HoldRule(KEEPS[0], any_open, all_filled, roll)
    for any_open in (each for size in range(4) for each in combinations(SECTIONS, size))
    for all_filled in (each for size in range(3) for each in combinations(SECTIONS, size))
    for roll in range(3)
    if not set(any_open) & set(all_filled) and len(any_open + all_filled) + bool(roll) <= 3
]


class Recorder(Wrapper):
    def __init__(self, player):
        super().__init__(player)
        self.columns = []

    def decide(self, decisions):
        positions, hands, rolls = decisions
        self.columns.append((positions.filled, positions.counters, hands, rolls))
        return self.player.decide(decisions)


def sample(strategy, best, games, seed):
    """The decisions of some games, and [decision, action] what each action loses in a game."""
    recorder = Recorder(strategy)
    play_batch(recorder, START, seed, 0, games, None)
    filled, counters, hands, rolls = map(np.concatenate, zip(*recorder.columns, strict=True))
    positions = Positions.of_states(filled, counters)
    values = best.move_values(positions, RULES.hands.faces[hands], rolls)
    losses = (np.nanmax(values, axis=1, keepdims=True) - values) / games
    return Decisions(positions, hands, rolls), losses.astype(np.float32)


def some_of(decisions, chosen):
    return Decisions(*(each[chosen] for each in decisions))


def fit_pars(page, decisions, losses):
    """Change one par at a time, for as long as that loses less on the last rolls."""
    is_last = decisions.rolls == RULES.rolls
    decisions = some_of(decisions, is_last)
    losses = losses[is_last]
    points = DecisionBatch(RULES, decisions).points
    is_doubled = Simple(RULES, page).is_bonus_open(decisions.positions)[:, None] & (
        np.arange(len(page.pars)) < len(page.bonus_pars)
    )

    def descend(multiplier):
        extra = (multiplier - page.multiplier) * 3 * np.arange(1, 7)
        pars = np.array([*page.pars.values(), *(list(page.bonus_pars.values()) + extra)])
        places = np.arange(len(page.pars)) + len(page.pars) * is_doubled
        scores = np.where(points < 0, -999, points * np.where(is_doubled, multiplier, 1))
        unit = np.eye(len(pars), dtype=int)
        groups = [*unit, unit[:6].sum(0), unit[6:13].sum(0), unit[13:].sum(0)]

        def loss(pars):
            boxes = (scores - pars[places]).argmax(axis=1)
            return float(losses[np.arange(len(boxes)), boxes].sum())

        least = loss(pars)
        before = np.inf
        while least < before:
            before = least
            for group, step in product(groups, (1, -1, 2, -2)):
                while (found := loss(pars + step * group)) < least - 1e-4:
                    least = found
                    pars = pars + step * group
        return least, multiplier, pars.tolist()

    _, multiplier, pars = min(descend(each) for each in (2, 3))
    plain = dict(zip(page.pars, pars, strict=False))
    doubled = dict(zip(page.bonus_pars, pars[len(plain) :], strict=True))
    return StrategyPage(page.holds, plain, multiplier, doubled)


class HoldSearch:
    """Decisions that no rule can tell apart are added up, and conditions see only their kinds."""

    def __init__(self, page, decisions, losses):
        may_hold = decisions.rolls < RULES.rolls
        decisions = some_of(decisions, may_hold)
        losses = losses[may_hold]
        player = Simple(RULES, page)
        filled = player.closed(decisions.positions)
        hands = decisions.hands
        rolls = decisions.rolls
        each = np.arange(len(hands))
        stopping = losses[each, player.best_boxes(decisions)]
        keys = (filled * 2 + rolls - 1) * RULES.hands.count + hands
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        self.unheld = np.bincount(group, losses[:, len(RULES.boxes)]).astype(np.float32)
        self.fits = np.empty((len(KEEPS), len(first)), dtype=bool)
        self.losses = np.empty(self.fits.shape, dtype=np.float32)
        every_hand = np.tile(np.arange(RULES.hands.count), 64)
        for number, keep in enumerate(KEEPS):
            holds = holds_of(keep)[filled % 64, hands]
            actions = actions_of(RULES, every_hand, holds_of(keep).ravel()).reshape(64, -1)
            own = losses[each, actions[filled % 64, hands]]
            self.fits[number] = holds[first] != NO_HOLD
            own = np.select([holds == NO_HOLD, holds == hands], [0, stopping], own)
            self.losses[number] = np.bincount(group, own)
        filled = filled[first]
        rolls = rolls[first]
        kinds = (filled // 64 * 2 + (filled % 64 == 63)) * 2 + rolls - 1
        _, first, self.kinds = np.unique(kinds, return_index=True, return_inverse=True)
        self.cards = filled[first], rolls[first]
        self.holding = np.array([applies(RULES, c, *self.cards) for c in CONDITIONS], np.float32)
        self.clause_costs = CLAUSE_COST * np.array([clauses(each) for each in CONDITIONS])

    def follow(self, holds):
        """[decision]: the place of the rule that decides it, and what that loses."""
        places = np.full(len(self.kinds), MOST_RULES)
        losses = self.unheld.copy()
        for place, rule in reversed(list(enumerate(holds))):
            keep = KEEPS.index(rule.keep)
            fits = self.fits[keep] & applies(RULES, rule, *self.cards)[self.kinds]
            places[fits] = place
            losses[fits] = self.losses[keep, fits]
        return places, losses

    def loss(self, holds):
        return self.follow(holds)[1].sum() + CLAUSE_COST * sum(map(clauses, holds))

    def with_best_rule(self, holds):
        """The rules with one more: the best of any kind, at the best place."""
        places, losses = self.follow(holds)
        shape = len(holds) + 1, len(self.cards[0])
        cells = np.minimum(places, len(holds)) * shape[1] + self.kinds
        best = (-np.inf, None, 0)
        for keep, fits, own in zip(KEEPS, self.fits, self.losses, strict=True):
            saved = np.bincount(cells, (losses - own) * fits, np.prod(shape)).reshape(shape)
            # A rule takes over the decisions of all the rules after it.
            saved = np.cumsum(saved[::-1], axis=0)[::-1].astype(np.float32)
            gains = saved @ self.holding.T - self.clause_costs
            place, condition = np.unravel_index(gains.argmax(), gains.shape)
            if gains[place, condition] > best[0]:
                best = gains[place, condition], CONDITIONS[condition]._replace(keep=keep), place
        return (*holds[: best[2]], best[1], *holds[best[2] :])

    def improve(self, holds, random, tries):
        """Take out a few rules at random and put in the best, as long as that is no worse."""
        while len(holds) < MOST_RULES:
            holds = self.with_best_rule(holds)
        for _ in range(tries):
            dropped = random.choice(MOST_RULES, random.choice([1, 1, 2, 3]), replace=False)
            tried = tuple(rule for place, rule in enumerate(holds) if place not in dropped)
            while len(tried) < MOST_RULES + random.integers(2):
                tried = self.with_best_rule(tried)
            while len(tried) > MOST_RULES:
                tried = min((tried[:n] + tried[n + 1 :] for n in range(len(tried))), key=self.loss)
            holds = min(tried, holds, key=self.loss)
        return holds


def clauses(rule):
    return len(rule.any_open + rule.all_filled) + bool(rule.roll)


def first_page(solver):
    """No holds, and for each box the points that best play scores there."""
    pars = {box: round(each.points) for box, each in ys.stats(solver).boxes.items()}
    return StrategyPage((), pars, 2, {box: 2 * pars[box] for box in RULES.box_ids[:6]})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--games", type=int, default=8192, help="in each round")
    parser.add_argument("--tries", type=int, default=40, help="changes of rules in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--afresh", action="store_true", help="do not begin with today's page")
    arguments = parser.parse_args()
    solver = ys.Solver(RULES)
    random = np.random.default_rng(arguments.seed)
    best = BestPlay(Mean(solver.store.means_in_memory(START)))

    def score(page):
        return follow(solver.store, "simple", Simple(RULES, page), START).mean

    page = first_page(solver) if arguments.afresh else StrategyPage.load()
    record = -np.inf if arguments.afresh else score(page)
    for _ in range(arguments.rounds):
        player = Simple(RULES, page) if page.holds else best
        played = sample(player, best, arguments.games, int(random.integers(2**32)))
        page = fit_pars(page, *played)
        holds = HoldSearch(page, *played).improve(page.holds, random, arguments.tries)
        page = page._replace(holds=holds)
        print(f"{(mean := score(page)):.4f}", flush=True)
        if mean > record:
            record = mean
            text = tomli_w.dumps(page.to_data())
            PAGE_FILE.write_text(f"# Written by fitters/simple_search.py.\n{text}", "utf-8")
    print(f"The page scores {record:.4f}.")


if __name__ == "__main__":
    main()
