"""Advice at the end of every format, against trying every line of play on the referee.

The search here shares nothing with the strategies: it plays each turn on a copy of the match,
tries every stake and every victim, and works out the rerolls for itself.
"""

from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

import yahtzee_solver as ys
from yahtzee_solver.formats.advice import solve_format_turn
from yahtzee_solver.formats.catalogue import FORMATS
from yahtzee_solver.formats.referees.referee import ONLY
from yahtzee_solver.game.replay import first_record, replay
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.records.record import Record, TurnLog
from yahtzee_solver.rules.loader import parse_rules

# Three dice with three sides tie often. Football asks for dice that can add up to 20.
# As in Alley Catz, a Yahtzee pays more on the first roll.
GAME = """
dice = 3
sides = {sides}
rolls = 2
[boxes]
ones = {{ pattern = "1s", score = "sum of used dice" }}
yahtzee = {{ pattern = "all alike", score = 4 }}
full_house = {{ pattern = "2 alike", score = 3 }}
[payoffs]
at_once = {{ boxes = "yahtzee", pays = [6, 4] }}
"""
SETTINGS = {
    "over-or-out": {"thresholds": [5]},
    "over-or-out-teams": {"thresholds": [9]},
    "fast-n-furious": {"xp_by_place": [1]},
    "social-triathlon": {"games": [1, 0, 0]},
    "survivor": {"cuts": [1]},
    "wager": {"cash": 7},
}


@cache
def solver_of(sides):
    return ys.Solver(parse_rules(GAME.format(sides=sides), "tiny"), threads=1)


def hands(rules):
    return Counter(rolls(rules, ()))


def rolls(rules, kept):
    faces = range(1, rules.dice.sides + 1)
    return [tuple(sorted(kept + new)) for new in product(faces, repeat=3 - len(kept))]


class Search:
    """The shares of all seats, if each mover does the best for their own, and then the worst for
    the seat that asks."""

    def __init__(self, names, asker):
        self.names, self.asker = names, asker

    def best(self, seat, choices):
        return max(choices, key=lambda shares: (round(shares[seat], 12), -shares[self.asker]))

    def declarations(self, referee):
        if "call" in referee.asks(None, {}):
            return [{"call": box} for box in referee.choices("call", self.names)]
        if "stake" in referee.asks(None, {}):
            cash = int(referee.points[0, referee.seat])
            bets = product(("left", "right"), range(min(5, cash), cash + 1))
            return [{"side": side, "stake": str(stake)} for side, stake in bets]
        return [{}]

    def endings(self, referee, notes):
        """By roll and dice, the shares after each box that they may go in."""
        rules, card = referee.rules, referee.cards.position(referee.seat)

        @cache
        def after(outcome):
            asked = "out" in referee.asks(outcome, {})
            victims = (
                [{"out": name} for name in referee.choices("out", self.names)] if asked else [{}]
            )
            lines = []
            for victim in victims:
                twin = referee.select(ONLY)
                twin.hear(notes | victim, outcome, self.names)
                if not twin.allowed(ONLY)[0, outcome]:
                    return None
                lines.append(self.shares(twin.after(ONLY, ONLY + outcome)))
            return self.best(referee.seat, lines)

        def boxes(dice, roll):
            hand = parse_hand(rules, dice)
            found = {
                box: after(card.outcome(rules.box_ids.index(box), hand, roll))
                for box in card.open_boxes
            }
            return {box: shares for box, shares in found.items() if shares is not None}

        return [{dice: boxes(dice, roll) for dice in hands(rules)} for roll in (1, 2)]

    def moves(self, referee, notes):
        """By the first roll, the shares after each box and after each hold."""
        (first, second), rules = self.endings(referee, notes), referee.rules
        last = {dice: self.best(referee.seat, boxes.values()) for dice, boxes in second.items()}

        @cache
        def held(kept):
            return sum(last[dice] for dice in rolls(rules, kept)) / len(rolls(rules, kept))

        return {
            dice: boxes | {kept: held(kept) for n in range(3) for kept in combinations(dice, n)}
            for dice, boxes in first.items()
        }

    def turn(self, referee, notes):
        moves, ways = self.moves(referee, notes), hands(referee.rules)
        total = sum(n * self.best(referee.seat, moves[dice].values()) for dice, n in ways.items())
        return total / ways.total()

    def shares(self, referee):
        if referee.over[0]:
            return referee.shares()[0]
        turns = (self.turn(referee, notes) for notes in self.declarations(referee))
        return self.best(referee.seat, turns)


def random_turn(game, random):
    """A legal turn that keeps the match close: rivals often copy the last one, and few zero."""
    referee, names = game.referee.select(ONLY), game.names
    rules, card = referee.rules, referee.cards.position(referee.seat)
    notes = random.choice(Search(names, 0).declarations(referee)[:3])
    referee.hear(notes, None, names)
    while True:
        dice = [random.choice((1, 1, 2, 2)) for _ in range(3)]
        hand, box = parse_hand(rules, dice), rules.box_ids.index(random.choice(card.open_boxes))
        outcome = card.outcome(box, hand, 1)
        is_wanted = rules.outcomes.points[outcome] or random.random() < 0.1
        if is_wanted and referee.allowed(ONLY)[0, outcome]:
            if referee.asks(outcome, notes):
                notes = {"out": random.choice(referee.choices("out", names))}
            return TurnLog(referee.seat, (hand,), (), box, notes=notes)


def last_rounds(name, players, seed):
    """Games of seeded matches, before each turn that advice is exact for."""
    random = Random(f"{name} {players} {seed}")
    rules = solver_of(7 if name == "nfl" else 3).rules
    entry = Record(rules, tuple("ABCDEF"[:players]), format=name, settings=SETTINGS.get(name, {}))
    game = replay([first_record(entry)])
    while not game.is_over:
        referee = game.referee
        is_late = referee.active.sum() == 2 or not referee.waiting.any()
        if is_late and not referee.rounds_left and not getattr(referee, "later", ()):
            yield game
        game = game.after([random_turn(game, random)])
        game = game.next_game() or game


def check(name, game, random):
    """Compare all that is advised for a turn. Returns the shares that its moves have."""
    referee, names, rules = game.referee, game.names, game.referee.rules
    store, seat = solver_of(rules.dice.sides).store.for_rules(rules), referee.seat
    search, dice = Search(names, seat), random.choice(list(hands(rules)))

    def advise(notes, hand):
        twin = referee.select(ONLY)
        twin.hear(notes, None, names)
        advice = solve_format_turn(FORMATS[name], twin, names, store).advise(hand, 1)
        assert (advice.objective, advice.exact) == ("win", True)
        return advice

    advice = advise({}, None)
    for choice in advice.details.get("declarations", ()) if name == "wager" else ():
        notes = {"side": choice["side"], "stake": str(choice["stake"])}
        assert choice["value"] == pytest.approx(search.turn(referee, notes)[seat], abs=1e-7)
    assert advice.value == pytest.approx(search.shares(referee)[seat], abs=1e-7)

    notes = random.choice(search.declarations(referee))
    moves, advice = search.moves(referee, notes)[dice], advise(notes, parse_hand(rules, dice))
    found = {option.box or option.dice: option.value for option in advice.options}
    assert found == pytest.approx({move: each[seat] for move, each in moves.items()}, abs=1e-7)
    return {
        shares[seat]
        for boxes in search.endings(referee, notes)[1].values()
        for shares in boxes.values()
    }


@pytest.mark.parametrize("name", FORMATS)
def test_the_end_of_a_game_is_exact(name, shared_cache):
    format, random, seen, checked = FORMATS[name], Random(name), set(), 0
    for players in sorted({max(format.least, 2), 4}):
        seeds = range({"mega": 60, "wager": 3}.get(name, 5))
        for game in (game for seed in seeds for game in last_rounds(name, players, seed)):
            seen |= check(name, game, random)
            checked += 1
    assert checked >= 5 and {0, 1} < seen, "the positions must include close ones"
