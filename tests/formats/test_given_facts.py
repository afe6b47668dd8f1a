"""What the referees make of the facts that come with a request for advice."""

import pytest

import yahtzee_solver as ys

LAST = "ones=3 twos=6 threes=9 fours=12 fives=15 sixes=18 3k=20 4k=22 fh=25 ss=30 large=40"


def test_nobody_has_a_previous_turn_in_the_first_round_of_nfl(yahtzee):
    first = yahtzee.json("advise 66661 --format nfl")
    assert yahtzee.json("advise 66661 --format nfl --previous 7")["value"] == first["value"]


def test_to_win_at_roulette_takes_the_points_on_the_cards(yahtzee):
    ours = f"--format russian-roulette --roll 3 --card '{LAST} yahtzee=50'"
    shown = yahtzee.json(f"advise 66665 {ours} --against '{LAST} yahtzee=50 chance=5'")
    assert (shown["objective"], shown["value"]) == ("win", 1)
    unshown = yahtzee.json(f"advise 66665 {ours} --against total=13")
    assert unshown["objective"] == "survival"


def test_with_two_players_left_a_tie_in_survivor_divides_the_win(yahtzee):
    ours = f"--format survivor --roll 3 --card '{LAST} yahtzee=0'"
    tied = yahtzee.json(f"advise 66665 {ours} --against '{LAST} yahtzee=0 chance=29'")
    assert tied["value"] == 0.5


def test_calls_go_with_a_free_joker_and_not_with_one_that_has_places():
    def played(joker):
        solver = ys.Solver(ys.load_rules(joker=joker))
        return ys.match("copycat", ["random", "random"], games=2, solver=solver)

    assert played("free").games == played({"goes": "all"}).games == 2
    with pytest.raises(ys.MatchError, match="the calls decide where the dice go"):
        played("original")
