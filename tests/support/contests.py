"""Small games with whole payoffs, and a check of chances against the plain recursion."""

from functools import cache
from itertools import count
from random import Random

import pytest
import tomli_w

from tests import plain
from tests.support.agreement import frozen, random_turns, some_hands
from tests.support.random_rules import RuleWriter
from yahtzee_solver import Reporter
from yahtzee_solver.objectives import endgame
from yahtzee_solver.objectives.endgame import endgame_terms
from yahtzee_solver.rules.loader import parse_rules

SMALL = """
dice = 3
sides = 4
joker = "forced"
[boxes]
threes = { pattern = "3s", score = "sum of used dice" }
fours = { pattern = "4s", score = "sum of used dice" }
run = { pattern = "run of 3", score = 10, joker = true }
yahtzee = { pattern = "all alike", score = 15 }
chance = { pattern = "anything", score = "sum of all dice" }
[bonuses]
upper = { boxes = "upper", reach = 14, points = 6 }
again = { when = ["extra yahtzee", "yahtzee made"], points = 20 }
"""


@cache
def random_game(seed):
    """Rules, the same as a plain game, and the turn starts of two players' random games."""
    for attempt in count():
        random = Random(f"{seed} {attempt}")
        document = RuleWriter(random).document()
        rules = parse_rules(tomli_w.dumps(document), "random.toml")
        if rules.outcomes.whole_numbers and rules.hands.holds <= 40:
            break
    game = plain.RuleFile(document)
    return rules, game, *(list(random_turns(rules, game, random)) for _ in range(2))


def end_game_late(monkeypatch, most_work=0):
    """Make a small game's endgame as short as a large one's. By default it is the last turn."""
    monkeypatch.setattr(
        endgame, "endgame_terms", lambda rules: endgame_terms(rules)._replace(most_work=most_work)
    )


def check_chances(advise, game, options, within=1e-12, rolls=None):
    """`advise(dice, roll)` has the plain `options` for some hands on every roll."""
    assert advise(None, 1).value == pytest.approx(options((), 0)[()], abs=within)
    for hand in some_hands(game, Random(0), 2)[:3]:
        dice = game.dice.typed(hand)
        for roll in range(1, (rolls or game.rolls) + 1):
            advice = advise(dice, roll)
            ours = {each.box or frozen(each.dice): each.value for each in advice.options}
            theirs = {
                choice if isinstance(choice, str) else frozen(game.dice.typed(choice)): value
                for choice, value in options(hand, roll).items()
            }
            assert advice.value == pytest.approx(max(theirs.values()), abs=max(within, 1e-9))
            if frozen(dice) not in ours:
                theirs.pop(frozen(dice), None)
            assert ours == pytest.approx(theirs, abs=within)
            assert advice.exact
            assert all(0 <= value <= 1 for value in ours.values())


class Notes(Reporter):
    """Keeps the notes, and the titles of the tasks."""

    def __init__(self):
        self.notes, self.tasks = [], []

    def note(self, text):
        self.notes.append(text)

    def task(self, title):
        self.tasks.append(title)
        return super().task(title)
