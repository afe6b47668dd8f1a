"""A total that is given without its card is refused only if no game ends on it."""

import random

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.rules.final_totals import check_final_total


@pytest.mark.parametrize(
    ("name", "total"),
    [
        *(("yahtzee", total) for total in (4, -5, 1574, 1576, 200.5)),
        ("yatzy", 375),
        ("generala", 10_000),
        ("golf", 60),
    ],
)
def test_a_total_that_no_game_ends_on_is_refused(name, total):
    with pytest.raises(ys.PositionError, match=f"No game of {name} ends on {total}"):
        check_final_total(ys.load_rules(name), total)


@pytest.mark.parametrize(("name", "ends"), [("yahtzee", (5, 1575)), ("yatzy", (5, 374))])
def test_the_published_lowest_and_highest_scores_pass(name, ends):
    for total in ends:
        check_final_total(ys.load_rules(name), total)


@pytest.mark.parametrize("name", [name for name in ys.game_names() if "painted" not in name])
def test_the_total_of_a_played_game_passes(name):
    rules = ys.load_rules(name)
    chance = random.Random(1)
    alike = np.flatnonzero(rules.hands.all_alike)
    for luck in (0, 0.3, 1):
        card = ys.Position.start(rules)
        while not card.is_over:
            is_lucky = chance.random() < luck
            hand = chance.choice(alike) if is_lucky else chance.randrange(rules.hands.count)
            found = card.find(hand, chance.randint(1, rules.rolls))
            card = card.after(chance.choice(found[found >= 0]))
        check_final_total(rules, card.total)


def test_advice_says_that_a_bare_total_is_a_final_one(yahtzee):
    line = "advise 23446 --open fours,chance --upper 0 --yahtzee 0 --total 40 --against"
    text = yahtzee.text(f"{line} 60")
    assert "opponent 1 has finished on 60" in text
    assert "--against 'ones=3 fours=12'" in text.replace('"', "'")
    assert "finished on 60" in yahtzee.json(f"{line} total=60")["notes"][0]
    assert "No game of yahtzee ends on 4" in yahtzee.error(f"{line} total=4")


def test_the_library_says_so_too(solver_for):
    solver = solver_for()
    position = ys.Position.from_open(solver.rules, "chance", yahtzee=0, total=200)
    assert "finished on 220" in solver.advise("23446", position, against=["220"]).notes[0]
