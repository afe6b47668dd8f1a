"""What a referee says of lines of play that have not happened."""

from itertools import product

import numpy as np
import pytest

from match_records import SMALL, chances, rounds
from yahtzee_solver.engine.moves import Played
from yahtzee_solver.formats.cards import Scorecards
from yahtzee_solver.formats.catalogue import FORMATS
from yahtzee_solver.formats.referees.referee import ONLY
from yahtzee_solver.formats.scorekeeping import keep_score
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.rules.loader import parse_rules


def shares(name, text, lines, **settings):
    """By line and seat, in the game `chances`, where a line is the sums in its last box."""
    referee = keep_score(FORMATS[name], parse_records(text), settings).current().referee
    known = referee.rules.outcomes
    last = {known.points[each]: each for each in np.flatnonzero(known.box == known.box.max())}
    outcomes = np.array([[[last[total] for total in line] for line in lines]])
    return referee.shares_after(ONLY, outcomes)[0].tolist()


def test_a_tie_divides_the_win_and_an_unfinished_line_has_no_result():
    text = chances(2) + "players: A, B\n" + rounds({"A": 20, "B": 18})
    lines = [(10, 11), (10, 12), (10, 13)]
    assert shares("standard", text, lines) == [[1, 0], [0.5, 0.5], [0, 1]]
    assert np.isnan(shares("standard", text, [(10,)])).all()


def test_a_tie_on_the_line_sends_all_through():
    text = chances(1) + "players: A, B, C\n" + rounds({"A": 20, "B": 18})
    assert shares("survivor", text, [(17,), (18,), (19,)]) == [[1, 1, 0], [1, 1, 1], [1, 0, 1]]


def test_a_team_has_its_share_in_common():
    text = chances(1) + "players: A, B, C, D\n" + rounds({"A": 20, "B": 18, "C": 10})
    assert shares("odds-vs-evens", text, [(11,), (12,)]) == [[1, 0, 1, 0], [0.5] * 4]


def test_games_still_to_be_added_leave_the_result_open():
    text = chances(1) + "players: A, B\n" + rounds({"A": 20})
    assert np.isnan(shares("fast-n-furious", text, [(30,)])).all()


def random_line(referee, random):
    """Play one match to its end with random dice and boxes, and return its turns."""
    rules, turns = referee.rules, []
    while not referee.over[0]:
        uncalled = referee.choices("call", ()) if "call" in referee.keys else ()
        said = {"side": random.integers(2), "stake": 1, "out": 0, "call": 0}
        if "out" in referee.keys:
            said["out"] = referee.rivals(ONLY).argmax()
        if uncalled:
            said["call"] = rules.box_ids.index(uncalled[0])
        referee.declare(ONLY, {key: np.array([said[key]]) for key in referee.keys})
        hand = random.integers(len(rules.outcomes.cases.all_alike))
        found = rules.outcomes.find(
            referee.cards.filled[0, referee.seat], referee.cards.counters[0, referee.seat], hand, 1
        )
        found = found[found >= 0]
        outcome = random.choice(found[referee.allowed(ONLY)[0, found]])
        turns.append([outcome, *(said[key] for key in referee.keys)])
        referee.play(ONLY, Played(*np.array([[outcome], [1], [hand]])))
    return turns


@pytest.mark.parametrize("name", FORMATS)
def test_lines_in_a_batch_end_as_they_do_when_played_one_by_one(name):
    format, random = FORMATS[name], np.random.default_rng(1)
    series = format.series({"thresholds": [40]} if "thresholds" in format.settings else {})
    rules = series.kind.adapt(parse_rules(SMALL, "small"))
    cards = Scorecards(rules, np.tile(np.arange(4), (2, 1)), format.team_numbers(4))
    referee = series.stages()[-1](
        cards, **({"carry": np.zeros((2, 4))} if "furious" in name else {})
    )
    lines = np.zeros((2, 3, 4 * len(rules.boxes), 1 + len(referee.keys)), dtype=int)
    expected = np.empty((2, 3, 4))
    for row, line in product(range(2), range(3)):
        alone = referee.select(np.array([row]))
        turns = random_line(alone, random)
        lines[row, line, : len(turns)], expected[row, line] = turns, alone.shares()[0]
    outcomes, *said = np.moveaxis(lines, -1, 0)
    declared = dict(zip(referee.keys, said, strict=True))
    assert referee.shares_after(np.arange(2), outcomes, declared).tolist() == expected.tolist()
    assert expected.any() and not referee.cards.filled.any()
