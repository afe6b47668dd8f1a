"""The reasons behind advice, against every course of play written out."""

import csv
import io
from fractions import Fraction

import pytest

import yahtzee_solver as ys
from tests import plain
from tests.plain.play import BestPlay, entry
from tests.support.agreement import close_to
from tests.support.endgames import card_without, random_game, tiny
from yahtzee_solver.tables import outlook
from yahtzee_solver.tables.store import TableStore

LINE = "advise 11456 --roll 2 --open fives,large_straight,chance --upper 51 --yahtzee 0 --explain"


def check_against_plain(solver, position, exact, state, hand, roll):
    """Returns each move's reasons, with the chance of each score and last state after it."""
    game, play, checked = exact.game, BestPlay(exact), []
    advice = solver.explain(game.dice.typed(hand), position, roll=roll, moves=5)
    for reason in advice.details["explain"]:
        if "box" in reason:
            move = entry(game, state, hand, roll, reason["box"])
            endings, scores = {move: 1}, play.scores(move.after)
        else:
            held = next(h for h in plain.holds(hand) if game.dice.typed(h) == reason["dice"])
            endings, scores = play.endings(state, held, roll), play.scores(state, held, roll)
        mean = sum(score * chance for (score, _), chance in scores.items())
        variance = sum((score - mean) ** 2 * chance for (score, _), chance in scores.items())
        assert reason["sd"] == close_to(float(variance) ** 0.5)
        for box, ours in reason["made"].items():
            made = sum(
                chance for move, chance in endings.items() if move.box == box and move.points
            )
            assert ours == close_to(float(made))
            assert ours <= reason["best_chance"][box] + 1e-12
        checked.append((reason, scores))
    return checked


@pytest.mark.parametrize("seed", range(6))
def test_a_random_game(seed):
    solver, exact = random_game(seed)
    hands = list(exact.game.dice.throws())
    start = ys.Position.start(solver.rules)
    assert check_against_plain(solver, start, exact, exact.game.start, hands[len(hands) // 2], 1)


def test_an_endgame_with_the_upper_bonus_at_stake(solver_for):
    solver, exact = solver_for(), plain.Solver(plain.GAMES["yahtzee"]())
    card = card_without("fives", "small_straight")
    position, state = ys.Position.from_card(solver.rules, card), exact.game.state_of(card)
    for reason, scores in check_against_plain(solver, position, exact, state, (2, 3, 4, 5, 5), 1):
        earned = sum(chance for (_, last), chance in scores.items() if last.upper == 63)
        assert reason["bonuses"] == {"upper": close_to(float(earned))}


def test_the_whole_games_outlook_is_cached_and_gives_what_the_rest_of_the_game_does(
    yahtzee, empty_cache, monkeypatch
):
    rules = tiny(lives=2)
    position = ys.Position.start(rules).score(rules.box_ids[0], "112")

    def reasons():
        return ys.Solver(rules).explain("122", position).details["explain"]

    from_the_rest = reasons()
    assert not list(empty_cache.glob("outlook-*"))
    monkeypatch.setattr(outlook, "_QUICK_STATES", 0)
    ys.Solver(rules).explain("122")
    assert {each["kind"]: each["status"] for each in yahtzee.json("tables verify")["tables"]} == {
        "values": "ok",
        "outlook": "ok",
    }
    monkeypatch.setattr(TableStore, "solve", None)
    assert reasons() == from_the_rest


def test_the_best_chance_of_an_open_ended_straight(solver_for):
    solver = solver_for()
    position = ys.Position.from_open(solver.rules, "large_straight,chance", yahtzee=0)
    reason = solver.explain("23455", position).details["explain"][0]
    assert reason["dice"] == (2, 3, 4, 5)
    assert reason["best_chance"]["large_straight"] == close_to(float(1 - Fraction(2, 3) ** 2))


def test_this_turn_is_played_for_the_target(yahtzee):
    """A large straight is the only way to the target, whatever the mean would prefer."""
    line = "advise 11666 --open large_straight,ones --upper 0 --yahtzee 0 --total 100 --explain"
    reason = yahtzee.json(f"{line} --target 145")["explain"][0]
    for_mean = yahtzee.json(line)["explain"][0]
    assert reason["made"] != for_mean["made"]
    assert "played for the average" in yahtzee.json(f"{line} --target 145")["why"]["text"][-1]


def test_text_json_and_csv_agree(yahtzee):
    answer, text = yahtzee.json(LINE), yahtzee.text(LINE)
    assert [each["value"] for each in answer["explain"]] == [
        o["value"] for o in answer["options"][:3]
    ]
    first = answer["explain"][0]
    for shown in (f"{first['bonuses']['upper']:.0%}", f"{first['made']['large_straight']:.0%}"):
        assert shown in text
    rows = list(csv.DictReader(io.StringIO(yahtzee.text(f"{LINE} --csv"))))
    assert len(rows) == len(answer["options"])
    assert (float(rows[0]["sd"]), rows[3]["sd"]) == (first["sd"], "")
    assert float(rows[0]["fives_made"]) == first["made"]["fives"]


def test_a_game_too_large_to_follow_still_explains_this_turn(yahtzee, monkeypatch):
    monkeypatch.setattr("yahtzee_solver.tables.limits.FORWARD_WORK", 1)
    text = yahtzee.text(LINE)
    assert "Too many states" in text
    assert "Keep 4 5 6 goes for" in text
    assert "(sd)" not in text


def test_the_spreads_are_given_where_they_differ(yahtzee):
    line = f"{LINE} --move chance"
    best, named = yahtzee.json(line)["why"]["moves"]
    spreads = f"is {best['sd']:.1f} with Keep 4 5 6, and {named['sd']:.1f} with Chance for 17."
    assert spreads in " ".join(yahtzee.text(line).split())
    assert "(sd)" not in yahtzee.text(LINE)
