"""The levels make the same moves in `solver.mjs` and on the page as they do in Python."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

import yahtzee_solver as ys
from tests.support.sample_games import random_decisions, sample_rules
from yahtzee_solver.game.replay import replay
from yahtzee_solver.io.cards.standing import counter_entries
from yahtzee_solver.objectives.levels import LEVELS
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.web.files import write_files
from yahtzee_solver.web.pack import pack_files

SAMPLES = Path(__file__).parents[1] / "samples"
ASK = """
    const { load, YahtzeeError } = await import(given.solver);
    const solver = await load();
    const refusal = (error) => error instanceof YahtzeeError ? error.message : error.stack;
    return Promise.all(given.questions.map(({ dice, ...question }) =>
        solver.advise(dice, question).then(({ played }) => played, refusal)));
"""
slow = pytest.mark.slow


@pytest.fixture
def ask(node, tmp_path):
    def run(*questions):
        return node(ASK, {"solver": (tmp_path / "solver.mjs").as_uri(), "questions": questions})

    return run


def export(solver, folder):
    files = pack_files(solver)
    del files["chances.bin"]
    del files["vectors.json"]
    write_files(files, folder)


@pytest.mark.parametrize(
    ("game", "games"),
    [
        ("yahtzee", 10),
        ("generala", 10),
        *((seed, 10) for seed in range(6)),
        *(pytest.param(seed, 30, marks=slow) for seed in range(6, 80)),
        *(
            pytest.param(name, 200, marks=slow)
            for name in ("yahtzee", "yatzy", "kniffel", "forced-yatzy", "one-roll")
        ),
    ],
)
def test_both_languages_choose_the_same_moves(solver_for, ask, tmp_path, game, games):
    solver = solver_for(game) if isinstance(game, str) else ys.Solver.solve(sample_rules(game))
    rules = solver.rules
    export(solver, tmp_path)
    questions = []
    expected = []
    for position, hand, roll in random_decisions(rules, Random(5), games):
        dice = rules.hands.show(hand)
        card = {**position.card, **counter_entries(rules, position.counters)}
        spare = {"spare": position.spare} if rules.has_bank else {}
        for level in LEVELS:
            questions.append({"dice": dice, "card": card, "roll": roll, "strategy": level, **spare})
            try:
                expected.append(solver.advise(dice, position, roll=roll, strategy=level).played)
            except ys.RulesError:
                expected.append(None)
    for question, own, played in zip(questions, expected, ask(*questions), strict=True):
        if own is None:
            assert f"no strategy “{question['strategy']}”" in played
        else:
            assert isinstance(played, dict), (played, question)
            assert (played.get("box"), played.get("dice", [])) == (own.box, list(own.dice or ()))
            assert played["loss"] == pytest.approx(own.loss, abs=1e-5)


def test_what_a_pack_cannot_play_is_refused_by_name(solver_for, ask, tmp_path):
    export(solver_for("generala"), tmp_path)
    dice = [2, 3, 4, 4, 6]
    unknown, no_dice = ask({"dice": dice, "strategy": "greedy"}, {"strategy": "easy"})
    assert unknown == "A pack has no strategy “greedy”. Choose from: easy, medium, hard."
    assert "Give the dice" in no_dice
    shutil.copy(SAMPLES / "pack-levels-format-1.json", tmp_path / "levels.json")
    assert "belong to another pack" in ask({"dice": dice, "strategy": "easy"})[0]
    (tmp_path / "levels.json").unlink()
    assert "no strategy “hard”" in ask({"dice": dice, "strategy": "hard"})[0]


def test_stored_levels_are_read(ask, tmp_path):
    solver = ys.Solver(SAMPLES / "rules-format-1.toml")
    export(solver, tmp_path)
    shutil.copy(SAMPLES / "pack-levels-format-1.json", tmp_path / "levels.json")
    hands = solver.rules.hands
    played = ask(*({"dice": hands.show(hand), "strategy": "easy"} for hand in range(hands.count)))
    losses = [each["loss"] for each in played]
    assert min(losses) == 0 < max(losses)


def test_a_new_computer_on_the_page_is_medium_and_plays_so(phone, solver_for):
    tab = phone().tap("add-computer", "dice-page", "aim-mean")
    assert tab.control("help-1").input_value() == "medium"
    tab.tap("start").prompts("Turn 1 of")
    tab.page.evaluate("setInterval(() => document.querySelector('button[data-next]')?.click(), 25)")
    tab.prompts("The review tells").tap("menu")
    (record,) = parse_records(Path(tab.saved_file()).read_text(encoding="utf-8"))
    assert record.seats["Computer"] == "medium"
    solver = solver_for()
    hands = solver.rules.hands
    position = ys.Position.start(solver.rules)
    for turn in replay([record]).played[1::2]:
        line = turn.turn
        for roll, hand in enumerate(line.hands, start=1):
            played = solver.advise(hands.show(hand), position, roll=roll, strategy="medium").played
            if roll < len(line.hands):
                assert played.dice == hands.show(line.holds[roll - 1])
        assert played.box == solver.rules.box_ids[line.box]
        position = turn.after
    assert position.is_over


def test_a_level_that_the_game_lacks_is_refused_before_it_begins(phone, server):
    name = "games/yahtzee.levels.json"
    server.content[name] = json.dumps(json.loads(server.content[name]) | {"levels": {}}).encode()
    tab = phone().tap("add-computer", "start").sees("Choose the perfect one for Computer")
    tab.choose("help-1", "computer").tap("start").prompts("Turn 1 of")
