"""Luck and mistakes, against the plain solver and against the identity."""

import math
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys
from tests import plain
from tests.support import casual
from yahtzee_solver.game.replay import replay
from yahtzee_solver.objectives.greedy import Greedy
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.reviews import grades
from yahtzee_solver.reviews.games import review_records

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def review(solver_for):
    def run(text):
        return review_records(parse_records(text), [], lambda r: solver_for(r.name, **r.overrides))

    return run


def check_identity(game):
    sign = -1 if game.rules.lowest_wins else 1
    luck = math.fsum(step.luck for step in game.steps)
    assert game.score == pytest.approx(game.expected + sign * (luck - game.mistakes), abs=1e-7)


def endgame(name, left):
    """A game's plain rules, and a card with some boxes left: as a state, and as a line."""
    game = plain.GAMES[name]()
    card = dict(list(casual.play(game, 2).card.items())[:-left])
    return game, game.state_of(card), "card: " + " ".join(f"{k}={v}" for k, v in card.items())


@pytest.mark.parametrize("name", ["yahtzee", "golf", "sequence-odds-evens", "maxi-yatzy", "triple"])
def test_every_roll_and_move_agrees_with_the_plain_solver(review, name):
    game, state, start = endgame(name, 2)
    games = [casual.play(game, seed, state) for seed in range(3)]
    solver, sign = plain.Solver(game), -1 if game.lowest_wins else 1
    found = review(casual.record(name, games, start)).games
    for played, reviewed in zip(games, found, strict=True):
        held = ()
        for (at, roll, hand, move), step in zip(played.rolls, reviewed.steps, strict=True):
            best = solver.hand_value(at, hand, roll)
            before = solver.hold_value(at, held, roll - 1)
            is_box = isinstance(move, plain.Move)
            value = move.payoff + solver.value(move.after) if is_box else None
            value, held = (value, ()) if is_box else (solver.hold_value(at, move, roll), move)
            assert step.luck == pytest.approx(float(sign * (best - before)), abs=1e-4)
            assert step.loss == pytest.approx(float(sign * (best - value)), abs=1e-4)
        gain = played.score - float(solver.value(state))
        assert reviewed.score - reviewed.expected == pytest.approx(gain, abs=1e-4)
        check_identity(reviewed)


def test_over_many_games_the_identity_holds_and_luck_averages_zero(review):
    games = [casual.play(plain.GAMES["yahtzee"](), seed) for seed in range(400)]
    found = review(casual.record("yahtzee", games))
    assert [game.score for game in found.games] == [game.score for game in games]
    for game in found.games:
        check_identity(game)
    (player,) = found.players
    assert abs(player.mean("luck")) < 3 * player.standard_error("luck") < 10
    assert player.mean("mistakes") > 50
    assert sum(habit.loss for habit in player.habits) == pytest.approx(
        400 * player.mean("mistakes")
    )


def test_luck_averages_exactly_zero_over_all_rerolls(review):
    text = "".join(f"game:\n11666 keep 666 666{a}{b}\n" for a in range(1, 7) for b in range(1, 7))
    lucks = [game.steps[1].luck for game in review(text).games]
    assert max(lucks) > 30
    assert sum(lucks) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("name", ["yahtzee", "golf", "sequence-odds-evens", "russian-roulette"])
def test_the_kernel_grades_as_advice_does(solver_for, monkeypatch, name):
    games = [casual.play(plain.GAMES[name](), seed) for seed in range(3)]
    records = parse_records(casual.record(name, games) + "game:\n12346 keep all 12346")
    turns = [turn for record in records for turn in replay([record]).played]
    alone = list(grades.grade_for_mean(solver_for(name).store, turns))
    monkeypatch.setattr(grades, "FEW_TURNS", 0)
    for one, other in zip(alone, grades.grade_for_mean(solver_for(name).store, turns), strict=True):
        assert (one.best._replace(value=0), one.forced) == (
            other.best._replace(value=0),
            other.forced,
        )
        values = (other.best.value, other.played)
        assert (one.best.value, one.played) == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize(
    ("turn", "points", "score"),
    [("11666", 0, 265.12), ("11666 keep 666", 0, 265.12), ("11666 fh", 25, 253.91)],
)
def test_an_unfinished_game_adds_the_value_to_come(review, turn, points, score):
    (game,) = review(f"joker: free\n{turn}").games
    assert (game.finished, game.points, game.percentile) == (False, points, None)
    assert game.score == pytest.approx(score, abs=0.005)
    check_identity(game)


def test_a_mistake_comes_with_the_better_move_and_its_habit(review):
    found = review("33356 keep 356 33356 keep 333 33333 yahtzee")
    (worst,) = found.games[0].costliest
    assert (worst.move.dice, worst.best.dice) == ((3, 5, 6), (3, 3, 3))
    assert worst.loss == pytest.approx(10.65, abs=0.005)
    assert found.games[0].luckiest[0].dice == (3, 3, 3, 3, 3)
    assert [habit.name for habit in found.players[0].habits] == [
        "Keeping 3 different dice, not 3 alike"
    ]


def test_only_unforced_decisions_are_rated_and_the_percentile_is_exact(review):
    text = "open: yahtzee upper=0 total=100\n12346 keep 1 11234 keep 11 11123 yahtzee"
    (game,) = review(text).games
    assert (game.decisions["holds"].made, game.decisions["boxes"].made) == (2, 0)
    five_alike = 347897 / 7558272
    assert game.percentile == pytest.approx(50 * (1 - five_alike))


def test_the_illegal_moves_of_an_agent_are_reported():
    found = ys.review(DATA / "records/agent.txt")
    fourth, joker = found.problems
    assert (fourth.line, joker.line) == (5, 8)
    assert "no fourth roll" in fourth.message
    assert "scores 0 in Large Straight, not 40. These dice are no Joker" in joker.message
    assert [game.game for game in found.games] == ["legal"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("12345 hs\n23456 hs", "already filled"),
        ("11111 yahtzee\n44444 hs", "forced Joker rule"),
        ("rules: sequence\n12345 twos", "out of order"),
        ("rules: odds-and-evens\n12345 yahtzee", "out of order"),
        ("rules: russian-roulette\n12345 sixes\n12345 hs", "a zero has ended it"),
        ("open: chance yahtzee=0\n12345 chance\n12345 chance", "the card is full"),
        ("\n12345 chance 0", "cannot be zeroed by choice"),
    ],
)
def test_an_illegal_box_names_its_line_and_rule(review, text, words):
    found = review(text)
    assert not found.games
    assert found.problems[0].line == text.count("\n") + 1
    assert words in found.problems[0].message


def test_a_box_of_the_wrong_group_has_its_score_deducted(review):
    text = "rules: odds-and-evens\n11123 ones\n33345 threes\n55512 fives\n22234 twos\n66666 y"
    (game,) = review(text).games
    assert game.penalties == ((3, "threes", 9),)
    assert game.points == 3 + 15 + 6 + 50
    check_identity(game)


def test_a_zero_by_choice_is_legal_and_costs_its_points(review):
    text = "rules: maxi-yatzy\nopen: chance total=200\n666665 keep 66666 666665 keep 66666 666665 "
    zeroed, scored = (review(text + end).games[0] for end in ("chance 0", "chance"))
    assert (zeroed.score, scored.score) == (200, 235)
    assert zeroed.mistakes - scored.mistakes == pytest.approx(35)
    check_identity(zeroed)


def test_a_game_that_needs_a_long_solve_leaves_the_others(review):
    found = review("rules: painted-golf\ng3 y3 p3 r3 y5 threes\nrules: yahtzee\n12345 hs")
    assert [game.points for game in found.games] == [40]
    assert "yahtzee solve --rules painted-golf" in found.problems[0].message


class Guess(Greedy):
    """Estimates that disagree from one turn to the next."""

    estimate = "17 a turn"

    def worth(self, positions):
        later = len(self.rules.boxes) - 1.0 - np.bitwise_count(positions.filled)
        return super().worth(positions) + 17 * later[:, np.newaxis]


def guesser(rules):
    solver = ys.Solver(rules)
    solver.store.once("estimate", lambda: Guess(rules))
    solver.store.is_exact = lambda state: False
    return solver


def test_the_identity_holds_for_estimates_which_are_labelled():
    played = casual.play(plain.GAMES["triple"](), 1)
    found = review_records(parse_records(casual.record("triple", [played])), [], guesser)
    (game,) = found.games
    assert (game.score, game.estimate, game.percentile) == (played.score, "17 a turn", None)
    assert found.to_json()["exact"] is False
    check_identity(game)
