"""`solver.mjs` answers as Python does, from a pack alone."""

import gzip
import json
from itertools import pairwise
from pathlib import Path

import pytest

import yahtzee_solver as ys
from yahtzee_solver.web.files import write_files
from yahtzee_solver.web.pack import export_pack, pack_files, sample_questions

SAMPLES = Path(__file__).parents[1] / "samples"
ASK = """
    const { load, YahtzeeError } = await import(given.solver);
    const refusal = (error) => error instanceof YahtzeeError ? error.message : null;
    const ask = (solver) => Promise.all(
        given.questions.map(({ dice, value, options, ...question }) =>
            solver.advise(dice, question).catch(refusal)));
    return load().then(ask, refusal);
"""
GAMES = [
    ("yahtzee", {}),
    ("kniffel-championship", {"yahtzee_bonus_limit": 1}),
    ("generala", {}),
    ("golf", {}),
    ("yacht", {"spare_rolls": 1}),
    ("russian-roulette-sequence", {}),
]
SLOW_GAMES = [pytest.param("golf", {"save_rolls": True}, marks=pytest.mark.slow)] + [
    pytest.param(name, {}, marks=pytest.mark.slow)
    for name in ys.game_names()
    if not name.startswith(("maxi", "painted", "triple", "yatzy-saved")) and (name, {}) not in GAMES
]


@pytest.fixture(scope="module")
def ask(node):
    def run(folder, questions=()):
        return node(ASK, {"solver": (folder / "solver.mjs").as_uri(), "questions": questions})

    return run


@pytest.fixture(scope="module")
def standard(yahtzee, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack") / "new folder"
    assert "Wrote the pack of yahtzee" in yahtzee.text(["export", "pack", "-o", folder])
    return folder


@pytest.fixture
def small(tmp_path):
    solver = ys.Solver(SAMPLES / "rules-format-1.toml")
    export_pack(solver, tmp_path)
    return solver


def export_without_model(solver, folder):
    files = pack_files(solver)
    del files["chances.bin"]
    del files["levels.json"]
    write_files(files, folder)


def assert_same(answers, questions):
    assert questions
    for answer, question in zip(answers, json.loads(json.dumps(questions)), strict=True):
        assert isinstance(answer, dict), (answer, question["card"])
        assert answer["value"] == pytest.approx(question["value"], abs=1e-6)
        gaps = [abs(one["value"] - other["value"]) for one, other in pairwise(question["options"])]
        if any(1e-9 < gap < 2e-6 for gap in gaps):  # A pack's rounding may swap these moves.
            for options in (answer["options"], question["options"]):
                options.sort(key=lambda option: str((option.get("box"), option.get("dice"))))
        assert answer["options"] == [
            each | {key: pytest.approx(each[key], abs=2e-6) for key in ("value", "loss")}
            for each in question["options"]
        ]


@pytest.mark.parametrize(("name", "changes"), GAMES + SLOW_GAMES)
def test_it_lists_pythons_moves_in_pythons_order(name, changes, solver_for, ask, tmp_path):
    solver = solver_for(name, **changes)
    export_without_model(solver, tmp_path)
    questions = list(sample_questions(solver, games=4))
    assert_same(ask(tmp_path, questions), questions)


def test_it_passes_its_own_vectors(standard, ask):
    vectors = json.loads((standard / "vectors.json").read_text())
    assert_same(ask(standard, vectors), vectors)


def test_without_dice_it_gives_the_published_value(standard, ask):
    (answer,) = ask(standard, [{}])
    assert (round(answer["value"], 4), answer["options"]) == (254.5877, [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_pack_of_each_version_is_read(version, small, ask, tmp_path):
    (tmp_path / "pack.bin").write_bytes((SAMPLES / f"pack-format-{version}.bin").read_bytes())
    questions = list(sample_questions(small, games=40))
    assert_same(ask(tmp_path, questions), questions)


def test_bad_questions_are_refused_with_the_cause(standard, ask):
    dice = [1, 2, 3, 4, 5]
    full = dict.fromkeys(ys.load_rules().box_ids, 0) | {"chance": 5}
    cases = {
        "has 5 dice, not 2": {"dice": [1, 2]},
        "No die shows “7”": {"dice": [1, 2, 3, 4, 7]},
        "is not a roll": {"dice": 12345},
        "no roll “4”": {"dice": dice, "roll": 4},
        "no box “sevens”": {"card": {"sevens": 7}},
        "No roll gives “7” in Twos": {"card": {"twos": 7}},
        "is not a card": {"card": "ones=3"},
        "0 to 0 spare rolls": {"spare": 1},
        "no option “risk”": {"risk": 0.1},
        "“250.5” is not a target": {"target": 250.5},
        "different aims": {"target": 250, "against": [{"total": 200}]},
        "against is a list": {"against": {"total": 200}},
        "Opponent 2: No game ends on 4": {"against": [{"total": 200}, {"total": 4}]},
        "Opponent 1: There is no key “ones”": {"against": [{"ones": 3}]},
        "Give either": {"against": [{}]},
        "Opponent 1 has 11 of the boxes open": {"against": [{"card": {"ones": 3, "twos": 6}}]},
        "Ask from their side": {"card": full, "against": [{"card": {}}]},
        "the limit is 20": {"against": [{"card": {}}] * 21},
        "game is over": {"dice": dice, "card": full},
    }
    for cause, answer in zip(cases, ask(standard, list(cases.values())), strict=True):
        assert cause in answer


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-9], "damaged"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "damaged"),
        (lambda data: b"<html>", "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data)[:-1]), "damaged"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b'sion":2', b'sion":9')),
            "version 9",
        ),
    ],
)
def test_a_damaged_or_newer_pack_is_refused(damage, cause, small, ask, tmp_path):
    file = tmp_path / "pack.bin"
    file.write_bytes(damage(file.read_bytes()))
    assert cause in ask(tmp_path)


def test_a_game_too_large_is_refused_with_its_size(yahtzee, tmp_path):
    error = yahtzee.error(["export", "pack", "--rules", "maxi-yatzy", "-o", tmp_path / "pack"])
    assert "36,503,552 states, about 98.6 MB" in error
    assert not (tmp_path / "pack").exists()


def test_a_file_in_place_of_the_folder_is_kept(yahtzee, tmp_path):
    (file := tmp_path / "notes").write_text("mine")
    assert "Cannot write" in yahtzee.error(["export", "pack", "-o", file])
    assert file.read_text() == "mine"
