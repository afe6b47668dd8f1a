"""Spare and saved rolls in each command."""

import io
import json

import pytest

import yahtzee_solver as ys
from tests.support.agreement import close_to
from tests.support.endgames import TINY

LATE = "--rules yacht --set spare_rolls=2 --open yahtzee,chance"
RECORD = """
rules: {rules}
card ones=2 twos=4 spare=1
112 full_house
112 keep 11 112 keep 11 112 keep 11 112 keep 11 112 keep 11 111 yahtzee
{last} chance
"""


@pytest.fixture
def saved(tmp_path):
    """The path of a small game in which rolls are saved."""
    (path := tmp_path / "saved.toml").write_text("save_rolls = true\n" + TINY)
    return path.as_posix()


@pytest.mark.parametrize(
    ("question", "note"),
    [
        ("66661 --roll 3", "A spare roll is worth spending here. That leaves 1."),
        ("66661 --roll 4", "A spare roll is worth spending here. That leaves none."),
        ("66666 --roll 3", "A spare roll is not worth spending here. You keep 2 rolls for later."),
        ("66666 --set save_rolls=true", "Stopping here saves 2 rolls, so you will have 4 spare."),
        ("66661 --roll 5", None),
        ("66661 --roll 3 --spare 0", None),
        ("66666", None),
    ],
)
def test_advice_says_what_becomes_of_the_bank(yahtzee, question, note):
    assert yahtzee.json(f"advise {question} {LATE}").get("notes") == (note and [note])


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (f"66661 --roll 5 --spare 1 {LATE}", "has rolls 1 to 4 with --spare 1"),
        (f"--spare 3 {LATE}", "has 0 to 2 spare rolls"),
        (f"--spare -1 {LATE}", "has 0 to 2 spare rolls"),
        ("--spare 1", "yahtzee has no spare rolls"),
        ("--card 'ones=3 spare=1'", "yahtzee has no spare rolls"),
        ("--rules yatzy-saved --card ones=3 --spare 3", "with 1 filled box"),
        ("--rules yatzy-saved --card 'ones=3 spare=2' --spare 1", "given as 1 and as 2"),
        ("--rules yatzy-saved --card 'ones=3 spare=x'", "no number of spare rolls"),
        ("--rules maxi-yatzy-saved", "706,592,768 states"),
        ("--rules maxi-yatzy-saved --target 500", "7.07e+08 states"),
        ("--rules maxi-yatzy-saved --risk 0.01", "706,592,768 states"),
        ("--rules yatzy-saved --format copycat", "cannot value the spare rolls"),
    ],
)
def test_what_is_impossible_or_too_large_is_refused(yahtzee, question, reason):
    assert reason in yahtzee.error(f"advise {question}")


def test_statistics_too_large_are_refused_with_the_size(yahtzee):
    assert "15,448,064 states" in yahtzee.error("stats --rules yatzy-saved")


def test_a_flag_a_card_and_a_batch_key_give_the_same_bank(yahtzee, saved):
    by_flag = yahtzee.json(f"advise 112 --roll 4 --rules {saved} --card chance=5 --spare 2")
    assert by_flag["spare"] == 2
    assert by_flag == yahtzee.json(f"advise 112 --roll 4 --rules {saved} --card 'chance=5 spare=2'")
    request = json.dumps({"dice": "112", "roll": 4, "card": "chance=5", "spare": 2})
    assert json.loads(yahtzee.text(f"advise --batch --rules {saved}", request)) == by_flag


@pytest.mark.parametrize(
    "text",
    [
        "chance=5 spare=2",
        "Box;Points\nChance;5\nSpare rolls;2\n",
        "chance,spare\n5,2\n",
        '{"chance": 5, "spare": 2}',
    ],
)
def test_a_card_in_a_file_or_a_mapping_has_its_bank(saved, text):
    rules = ys.load_rules(saved)
    position = ys.Position.from_file(rules, io.StringIO(text))
    assert (position.card, position.spare) == ({"chance": 5}, 2)
    assert position == ys.Position.from_card(rules, {"chance": 5, "spare": 2})


def test_a_finished_card_may_list_its_bank(yahtzee, saved, tmp_path):
    boxes = ys.load_rules(saved).box_ids
    lines = [f"{box},{5 if box == 'chance' else 0}" for box in boxes]
    (sheet := tmp_path / "card.csv").write_text("\n".join(["box,Ann", *lines, "spare rolls,2"]))
    answer = yahtzee.json(f"review {sheet.as_posix()} --rules {saved}")
    assert not answer["problems"]
    assert [(each["player"], each["mean"]) for each in answer["players"]] == [("Ann", 5)]


def test_advice_says_what_bank_an_opponent_has(yahtzee):
    question = f"advise {LATE} --total 100 --against 'open chance total=110"
    answers = [yahtzee.json(f"{question} {bank}'") for bank in ("spare=0", "")]
    assert [each["opponents"][0]["spare"] for each in answers] == [0, 2]
    assert answers[0]["value"] > answers[1]["value"]
    assert "Opponent 1 has 2." in yahtzee.text(f"{question}'")


def test_a_record_spends_what_it_has_saved_and_no_more(yahtzee, saved, tmp_path):
    (record := tmp_path / "game.txt").write_text(RECORD.format(rules=saved, last="122"))
    (game,) = ys.review(record).games
    assert max(step.roll for step in game.steps) == 6
    assert game.score == close_to(game.expected + game.luck - game.mistakes)

    record.write_text(RECORD.format(rules=saved, last="122" + " keep 22 122" * 3))
    result = yahtzee(f"review {record}")
    assert "no roll 4" in result.output


def test_a_zero_by_choice_saves_rolls_too():
    record = "rules: maxi-yatzy-saved\nopen ones,yahtzee upper=0\n112345 ones 0\n"
    (game,) = ys.review(
        io.StringIO(record + "666661" + " keep 66666 666661" * 4 + " yahtzee")
    ).games
    assert max(step.roll for step in game.steps) == 5


def test_a_slight_taste_for_risk_changes_little(yahtzee, saved):
    mean = yahtzee.json(f"advise --rules {saved}")["value"]
    assert yahtzee.json(f"advise --rules {saved} --risk 1e-5")["value"] == pytest.approx(
        mean, abs=1e-3
    )


@pytest.mark.parametrize("strategy", ["greedy", "random", "target=35", "risk=0.1"])
def test_any_strategy_is_simulated_as_its_statistics_say(yahtzee, saved, strategy):
    exact = yahtzee.json(f"stats --rules {saved} --strategy {strategy}")
    played = yahtzee.json(f"simulate --rules {saved} --strategy {strategy} --games 5000 --seed 1")
    assert abs(played["mean"] - exact["mean"]) < 4 * played["standard_error"]


def test_a_coached_game_keeps_its_bank_and_loses_nothing(yahtzee, saved, tmp_path):
    record = tmp_path / "game.txt"
    start = f"--rules {saved} --card 'ones=2 twos=4' --spare 3"
    yahtzee.text(f"play {record} {start} --seed 3", "\n" * 40)
    assert "spare=3" in record.read_text()
    (game,) = ys.review(record).games
    assert game.finished
    assert game.mistakes == close_to(0)


def test_exports_have_the_bank_as_a_counter(yahtzee, saved):
    solver = ys.Solver(saved)
    rows = list(ys.state_values(solver))
    assert max(row["spare"] for row in rows) == 10
    position = ys.Position.from_card(solver.rules, "chance=5", spare=2)
    (row,) = (
        row
        for row in rows
        if (row["filled"], row["spare"]) == (8, 2)
        and not row["upper_total"]
        and not row["yahtzee_made"]
    )
    assert row["value"] == close_to(solver.value(position))
    assert {row["action"] for row in ys.opening_book(solver, position, roll=5)} == {"score"}
    for row in ys.sample_positions(solver, count=300):
        assert (row["hold_000"] is None) == (row["roll"] == 3 + row["spare"])


def test_a_strategy_crosses_over_only_to_the_same_bank(saved):
    games = [ys.load_rules(saved, **each) for each in ({}, {"upper_bonus": 30}, {"spare_rolls": 1})]
    answer = ys.compare(games)
    assert set(answer.not_playable.values()) == {"the spare rolls differ"}
    assert len(answer.crossovers) == 2
    assert all(each.cost > 0 for each in answer.crossovers.values())


def test_a_match_is_played_with_the_bank(saved):
    result = ys.match("standard", ["optimal", "greedy"], games=500, solver=ys.Solver(saved))
    assert result.players[0].win_rate > result.players[1].win_rate
