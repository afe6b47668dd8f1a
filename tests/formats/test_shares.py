"""What a referee says of lines of play that have not happened."""

import numpy as np

from tests.support.match_records import chances, rounds
from yahtzee_solver.formats.referees.referee import ONLY
from yahtzee_solver.game.replay import replay
from yahtzee_solver.records.reader import parse_records


def current_referee(name, text, settings):
    game = replay(parse_records(text), name, settings)
    return (game.next_game() or game).referee


def shares(name, text, lines, **settings):
    """By line and seat, in the game `chances`, where a line is the sums in its last box."""
    referee = current_referee(name, text, settings)
    known = referee.rules.outcomes
    last = {known.points[each]: each for each in np.flatnonzero(known.box == known.box.max())}
    rows = ONLY.repeat(len(lines))
    for turn in zip(*lines, strict=True):
        referee, rows = referee.after(rows, np.array([last[n] for n in turn])), np.arange(len(rows))
    assert referee.over.all()
    return referee.shares().tolist()


def test_a_tie_divides_the_win():
    text = chances(2) + "players: A, B\n" + rounds({"A": 20, "B": 18})
    lines = [(10, 11), (10, 12), (10, 13)]
    assert shares("standard", text, lines) == [[1, 0], [0.5, 0.5], [0, 1]]


def test_a_tie_on_the_line_sends_all_through():
    text = chances(1) + "players: A, B, C\n" + rounds({"A": 20, "B": 18})
    assert shares("survivor", text, [(17,), (18,), (19,)]) == [[1, 1, 0], [1, 1, 1], [1, 0, 1]]


def test_a_team_has_its_share_in_common():
    text = chances(1) + "players: A, B, C, D\n" + rounds({"A": 20, "B": 18, "C": 10})
    assert shares("odds-vs-evens", text, [(11,), (12,)]) == [[1, 0, 1, 0], [0.5] * 4]


def test_games_still_to_be_added_leave_the_result_open():
    text = chances(1) + "players: A, B\n" + rounds({"A": 20})
    assert np.isnan(shares("fast-n-furious", text, [(30,)])).all()


def test_matches_with_players_out_are_grouped_by_their_own_next_turn():
    text = chances(2) + "players: A, B, C, D\n"
    referee = replay(parse_records(text), "leader").referee
    copy = referee.select(ONLY.repeat(3))
    copy.put_out(np.array([1, 2, 2]), np.array([1, 2, 3]), "resigned")
    copy = copy.after(np.arange(3), ONLY.repeat(3))
    assert [(rows.tolist(), part.seat) for rows, part in copy.by_mover()] == [([0, 2], 1), ([1], 2)]
    assert not referee.cards.filled.any()
