"""Odd input gets a result or one clear message, with a remedy that exists."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys
from yahtzee_solver.analysis import simulation

SMALL = Path(__file__).parents[2] / "data/rules/upper-section.toml"


def run(*words, **environment):
    command = [sys.executable, "-m", "yahtzee_solver", *words]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a." * 20_000 + "a = 1", "a key has more than 32 parts"),
        ("[" + '"a" . ' * 9000 + "a]", "a key has more than 32 parts"),
        ("x = {" + "'a'." * 9000 + "a = 1}", "a key has more than 32 parts"),
        ("upper_bonus = 0x" + "f" * 4000, "a number has more than 100 digits"),
        ("format = [0o" + "7" * 9000 + "]", "a number has more than 100 digits"),
    ],
    ids=["key", "heading", "inline", "hex", "octal"],
)
def test_a_vast_key_or_number_is_refused(yahtzee, tmp_path, text, reason):
    (tmp_path / "odd.toml").write_text(f'extends = "yahtzee"\n{text}\n')
    assert reason in yahtzee.error(["advise", "--rules", tmp_path / "odd.toml"])


def test_a_vast_change_is_refused(yahtzee):
    assert "upper_bonus" in yahtzee.error(["advise", "--set", "upper_bonus=0x" + "f" * 4000])
    with pytest.raises(ys.RulesError, match="more than 100 digits"):
        ys.load_rules(upper_bonus=10**5000)


def test_a_line_of_dots_is_only_a_comment(tmp_path):
    (tmp_path / "dots.toml").write_text(f'# {"." * 900}\n# {". " * 90}\nextends = "yatzy"')
    assert ys.load_rules(tmp_path / "dots.toml").box_ids == ys.load_rules("yatzy").box_ids


@pytest.mark.parametrize("number", [np.int64(37), np.float32(37), np.array(37)])
def test_numpy_numbers_change_rules(number):
    rules = ys.load_rules(upper_bonus=number)
    assert rules.outcomes.fingerprint == ys.load_rules(upper_bonus=37).outcomes.fingerprint
    assert json.loads(json.dumps(rules.to_json()))["overrides"] == {"upper_bonus": 37}


def test_every_batch_answer_is_valid_json(yahtzee):
    lines = '{"id": 1e999}\n{"id": [-1e999, NaN, 0.5]}\n{"id": 1, "total": 1e999}\n'
    answers = yahtzee.text(["advise", "--batch", "--rules", SMALL], lines).splitlines()
    ids = [json.loads(answer, parse_constant=pytest.fail)["id"] for answer in answers]
    assert ids == ["1e999", ["-1e999", "NaN", 0.5], 1]


def test_without_the_compiler_there_is_advice_or_a_message(solver_for):
    solver_for(SMALL).value()
    assert "Keep" in run("advise", "11666", "--rules", SMALL, NUMBA_DISABLE_JIT="1").stdout
    solve = run("solve", "--rules", SMALL, NUMBA_DISABLE_JIT="1")
    assert (solve.returncode, solve.stderr[:34]) == (2, "Error: This needs Numba's compiler")


def test_completion_after_a_mistyped_command_is_quiet():
    words = {"COMP_WORDS": "yahtzee advize --", "COMP_CWORD": "2"}
    result = run(_YAHTZEE_COMPLETE="bash_complete", **words)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_refusal_names_a_remedy_that_exists(yahtzee):
    assert "fewer open boxes, or" in yahtzee.error("advise --rules triple --against ones_1=1")
    message = yahtzee.error("solve --set yahtzee_bonus=1000 --targets 9000")
    assert "The highest target that fits is 3," in message


def test_a_long_simulation_gives_a_forecast(yahtzee, monkeypatch):
    line = ["simulate", "--rules", SMALL, "--games", 40_000, "--strategy", "random"]
    assert "takes roughly" not in yahtzee(line).stderr
    monkeypatch.setattr(simulation, "_LONG_WAIT", 0)
    assert yahtzee(line).stderr.count("Playing 40,000 games takes roughly") == 1


def test_an_array_says_what_its_counters_count(yahtzee, tmp_path):
    flags = (
        f"--rules wrestling --open sixes --upper 9 --yahtzee 0 -o {(tmp_path / 'v.bin').as_posix()}"
    )
    counter = yahtzee.json(f"export array {flags}")["counters"]["upper_total"]
    assert (counter["counts"], counter["boxes"][-1]) == ("used dice", "sixes")
