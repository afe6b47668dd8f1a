"""`advise`, `solve` and `rules` as a user meets them."""

import json
import os
import subprocess
import sys

import pytest

from yahtzee_solver.cli.advise import command

YAHTZEE = [sys.executable, "-m", "yahtzee_solver"]


def test_advice_leads_with_the_move(yahtzee):
    lines = yahtzee.text("advise 11666").splitlines()
    assert lines[:2] == ["Keep 6 6 6 and reroll 1 1.", "Expected final score: 265.11 points."]
    assert lines[-1].endswith("Rules: yahtzee.")


def test_json_lists_every_legal_move_once(yahtzee):
    answer = yahtzee.json("advise 1 1 6 6 6 --joker free")
    assert (answer["rules"], answer["overrides"]) == ("yahtzee", {"joker": "free"})
    assert (answer["objective"], answer["exact"]) == ("mean", True)
    options = answer["options"]
    holds = [tuple(option["dice"]) for option in options if option["action"] == "hold"]
    assert len(set(holds)) == len(holds) == 3 * 4 - 1
    assert () in holds
    assert len(options) - len(holds) == 13
    assert answer["value"] == options[0]["value"] == pytest.approx(265.12, abs=0.005)
    losses = [option["loss"] for option in options]
    assert losses == sorted(losses)
    assert losses == pytest.approx([answer["value"] - option["value"] for option in options])


def test_where_lowest_wins_the_best_move_is_the_lowest(yahtzee):
    options = yahtzee.json("advise 11666 --rules golf")["options"]
    assert options[0]["value"] == min(option["value"] for option in options) < 0
    assert min(option["loss"] for option in options) == 0


def test_holding_everything_is_listed_only_where_waiting_can_pay(yahtzee, tmp_path):
    rules = tmp_path / "patient.toml"
    rules.write_text(
        '[boxes]\nchance = { pattern = "anything", score = 1 }\n[payoffs]\nlate.pays = [1, 2, 3]'
    )
    assert "Keep all the dice" in yahtzee.text(["advise", "12345", "--rules", rules])
    options = yahtzee.json("advise 12345 --rules golf")["options"]
    assert max(len(option.get("dice", ())) for option in options) == 4


def test_near_ties_and_jokers_are_marked(yahtzee):
    assert "0.005  near tie" in yahtzee.text("advise 11346")
    forced = yahtzee.text("advise 44444 --roll 3 --card yahtzee=50")
    assert "forced Joker rule forces these dice, if scored, into Fours" in forced
    assert "are a Joker" in yahtzee.text("advise 44444 --roll 3 --card 'yahtzee=0 fours=12'")


def test_the_final_score_is_shown_only_where_the_total_is_known(yahtzee):
    assert "Expected still to come: 23.33" in yahtzee.text("advise --open chance --yahtzee 0")
    known = yahtzee.text("advise --open chance --yahtzee 0 --total 200")
    assert "Expected final score: 223.33" in known


def test_rerolls_left_is_another_way_to_give_the_roll(yahtzee):
    assert yahtzee.json("advise 11346 --rerolls-left 1") == yahtzee.json("advise 11346 --roll 2")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("advise 11666 --roll 4", "rolls 1 to 3"),
        ("advise 11666 --roll 2 --rules one-roll", "has one roll"),
        ("advise 11666 --rerolls-left 3", "0 to 2"),
        ("advise 11666 --roll 1 --rerolls-left 0", "disagree"),
        ("advise 11666 --card ones=3 --open chance", "Keep one"),
        ("advise 11666 --upper 12", "goes with --open"),
        ("advise 11666 --open sixes,chance --yahtzee 0", "--upper"),
        ("advise 11666 --set upper_bonus", "has no value"),
        ("advise 11666 --joker free --set joker=none", "two different values"),
        ("advise 11666 --rules yatzy --joker free", "has no Joker"),
        ("advise 11666 --rules russian-roulette --card ones=0", "game is over"),
        ("advice 11666", "Did you mean 'advise'"),
        ("solve --threads 0", "--threads"),
    ],
)
def test_bad_input_gets_one_message(yahtzee, line, reason):
    assert reason in yahtzee.error(line)


def test_batch_answers_each_line_and_survives_bad_ones(yahtzee):
    requests = [
        {"id": 7, "dice": [1, 1, 6, 6, 6]},
        {"dice": "23446", "rerolls-left": 1, "card": {"ones": 3, "fours": 12}},
        {"dice": "11666", "rules": "golf", "set": {"rolls": 2}},
        {"open": ["chance"], "yahtzee": 0},
        {"id": "x", "dice": "11667"},
        {"dice": "11666", "rol": 2},
        {"dice": "11666", "roll": "second"},
        [1, 2],
    ]
    text = "\n".join([*map(json.dumps, requests), "", "{", "9" * 200_000, '{"dice": 11666}'])
    answers = [json.loads(line) for line in yahtzee.text("advise --batch", text).splitlines()]
    assert answers[0] == {"id": 7} | yahtzee.json("advise 11666")
    assert answers[1] == yahtzee.json("advise 23446 --roll 2 --card 'ones=3 fours=12'")
    assert answers[2] == yahtzee.json("advise 11666 --rules golf --set rolls=2")
    assert answers[3]["value"] == pytest.approx(70 / 3)
    assert answers[4]["id"] == "x"
    assert [each["line"] for each in answers if "error" in each] == [5, 6, 7, 8, 10, 11]
    assert answers[-1]["value"] == answers[0]["value"]


def batch(yahtzee, *requests):
    text = yahtzee.text("advise --batch", "\n".join(map(json.dumps, requests)))
    return [json.loads(line) for line in text.splitlines()]


def test_every_flag_that_asks_something_is_a_batch_key(yahtzee):
    flags = {each.opts[-1] for each in command.params} - {"--batch", "--plot", "--csv"}
    assert len(flags) > 25
    assert batch(yahtzee, dict.fromkeys(flags)) == [yahtzee.json("advise")]


def test_a_batch_value_may_be_written_as_its_flag_would_be(yahtzee):
    typed = {"dice": [4, 4, 4, 5, 6], "open": ["chance"], "yahtzee": 0, "total": 200, "roll": 2}
    as_text = {"dice": "44456", "open": "chance", "yahtzee": "0", "total": "200", "roll": "2"}
    answer = yahtzee.json("advise 44456 --open chance --yahtzee 0 --total 200 --roll 2")
    assert batch(yahtzee, typed, as_text | {"json": True, "all": True}) == [answer, answer]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"card": "ones=3", "open": "chance"}, '"card" and "open" both describe'),
        ({"dice": "11666", "roll": 1, "rerolls_left": 0}, '"roll": 1 and "rerolls_left": 0'),
        ({"dice": "11666", "roll": 1.5}, '"roll" is a whole number'),
        ({"explain": "yes"}, '"explain" is true or false'),
        ({"cash": 5}, '"cash" goes with "format"'),
        ({"format": "volleyball", "serve": "me"}, '"serve": "us", them or nobody'),
    ],
)
def test_a_batch_error_names_keys(yahtzee, keys, message):
    assert message in batch(yahtzee, keys)[0]["error"]


def test_batch_answers_before_the_input_ends(solver_for):
    value = solver_for().value()
    environment = {key: text for key, text in os.environ.items() if key != "PYTHONUNBUFFERED"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*YAHTZEE, "advise", "--batch"], env=environment, **pipes) as bot:
        bot.stdin.write(b"{}\n")
        bot.stdin.flush()
        assert json.loads(bot.stdout.readline())["value"] == value


def test_advice_from_a_stored_table_imports_nothing_heavy(solver_for):
    assert solver_for().table.path
    command = [sys.executable, "-X", "importtime", *YAHTZEE[1:], "advise", "11666"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    names = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "h5py" in names
    assert not names & {"numba", "matplotlib", "numpy.ma", "distributed", "tqdm", "wcwidth"}


def test_a_closed_pipe_and_an_ascii_terminal_are_handled(solver_for):
    assert solver_for().table.path
    read, write = os.pipe()
    os.close(read)
    closed = subprocess.run([*YAHTZEE, "advise", "11666"], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert closed.stderr == b""
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    plain = subprocess.run([*YAHTZEE, "advise", "⚀⚀⚅⚅⚅"], env=environment, capture_output=True)
    assert plain.stdout.decode("ascii").startswith("Keep 6 6 6")


def test_solve_reports_what_it_did(yahtzee, tmp_path):
    answer = yahtzee.json(f"solve --threads 1 -o {tmp_path / 'table.h5'}")
    assert answer["value"] == pytest.approx(254.587728734496, abs=1e-9)
    assert (answer["states"], answer["path"]) == (536_448, str(tmp_path / "table.h5"))
    assert answer["seconds"] > 0


@pytest.mark.parametrize("flags", ["", "--full", "--set payoffs.missed.pays=2"])
def test_a_shown_game_is_a_rule_file_with_the_same_value(yahtzee, tmp_path, flags):
    (tmp_path / "golf.toml").write_text(yahtzee.text(f"rules show golf {flags}"))
    copied = yahtzee.json(f"advise --rules {tmp_path / 'golf.toml'}")
    original = yahtzee.json(f"advise --rules golf {flags.replace('--full', '')}")
    assert copied["value"] == original["value"]


def test_the_games_are_listed_with_a_line_each(yahtzee):
    lines = yahtzee.text("rules").splitlines()
    games = yahtzee.json("rules")["games"]
    assert [line.split()[0] for line in lines] == [game["rules"] for game in games]
    assert all(game["summary"] for game in games)


def test_a_long_batch_gives_each_line_the_answer_of_its_own_command(yahtzee):
    lines = ['{"dice": "11666", "card": "ones=3"}', '{"dice": "66666", "card": "yahtzee=50"}']
    commands = ["advise 11666 --card ones=3 --json", "advise 66666 --card yahtzee=50 --json"]
    answers = yahtzee.text("advise --batch", "\n".join(lines * 350)).splitlines(keepends=True)
    assert answers == [yahtzee.text(command) for command in commands] * 350
