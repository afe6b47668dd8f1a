"""`solver.mjs` gives the coach's chances, and reads its model only when a question needs it."""

import gzip
import json
import shutil
from pathlib import Path
from random import Random

import pytest

import yahtzee_solver as ys
from tests.support.coach import coachs_adviser
from tests.support.sample_games import random_decisions, sample_rules
from yahtzee_solver.records.typed_cards import read_opponent
from yahtzee_solver.rules.loader import parse_rules
from yahtzee_solver.web.pack import export_pack

SAMPLES = Path(__file__).parents[1] / "samples"
ASK = """
    const { load, YahtzeeError } = await import(given.solver);
    const solver = await load();
    const refusal = (error) => error instanceof YahtzeeError ? error.message : error.stack;
    return Promise.all(given.questions.map(({ dice, ...question }) =>
        solver.advise(dice, question).catch(refusal)));
"""
DICE = [2, 3, 4, 4, 6]
FULL = {
    "ones": 3,
    "twos": 6,
    "threes": 9,
    "fours": 12,
    "fives": 15,
    "sixes": 18,
    "three_of_a_kind": 20,
    "four_of_a_kind": 0,
    "full_house": 25,
    "small_straight": 30,
    "large_straight": 40,
    "yahtzee": 50,
    "chance": 22,
}


def card(*open_boxes):
    return {box: points for box, points in FULL.items() if box not in open_boxes}


LATE = card("fours", "full_house", "chance")
EXACT = [
    {"card": LATE, "target": 270},
    {"card": LATE, "target": 100},
    {"card": card("ones", "fours", "sixes", "full_house", "yahtzee"), "target": 260},
    {"card": LATE, "against": [{"total": 270}, {"total": 200}, {"total": 270}]},
    {"card": LATE, "against": [{"card": card("twos", "large_straight")}]},
    {"card": LATE, "against": [{"card": card("sixes", "yahtzee", "four_of_a_kind")}]},
    {"card": card("chance"), "against": [{"card": card("fours")}]},
]
ESTIMATED = [
    {"against": [{"card": {}}]},
    {"card": {"ones": 3}, "against": [{"card": {"sixes": 24}}]},
    {"card": {"ones": 3}, "against": [{"card": {"twos": 4}}, {"card": {"ones": 0, "yahtzee": 50}}]},
    {"card": {"yahtzee": 50}, "target": 300},
    {"against": [{"total": 250}, {"total": 250}]},
    {"card": card("chance"), "against": [{"card": card("fours")}, {"total": 280}]},
]


@pytest.fixture(scope="module")
def ask(node):
    def run(folder, questions):
        return node(ASK, {"solver": (folder / "solver.mjs").as_uri(), "questions": questions})

    return run


@pytest.fixture(scope="module")
def standard(solver_for, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chances")
    export_pack(solver_for(), folder)
    return folder


@pytest.fixture
def copy(standard, tmp_path):
    return shutil.copytree(standard, tmp_path / "copy")


def coachs_advice(solver, question):
    rules = solver.rules
    own = ys.Position.from_card(rules, question.get("card", {}))
    against = [
        ys.Position.from_card(rules, each["card"])
        if "card" in each
        else read_opponent(rules, f"total={each['total']}")
        for each in question.get("against", [])
    ]
    adviser = coachs_adviser(solver, own, question.get("target"), against)
    hand = question.get("dice") and int(rules.hands.find([die - 1 for die in question["dice"]]))
    advice = adviser.advise(hand, question["roll"])
    return json.loads(json.dumps(advice.to_json()))


def test_its_chances_and_their_labels_are_the_coachs(standard, ask, solver_for):
    moments = [{"dice": None, "roll": 1}, {"dice": DICE, "roll": 1}, {"dice": DICE, "roll": 3}]
    questions = [question | moment for question in EXACT + ESTIMATED for moment in moments]
    questions += [{"card": FULL, "roll": 1} | aim for aim in ({"target": 285}, {"target": 286})]
    questions += [{"card": FULL, "roll": 1, "against": [{"total": 285}]}]
    for question, answer in zip(questions, ask(standard, questions), strict=True):
        expected = coachs_advice(solver_for(), question)
        assert answer["value"] == pytest.approx(expected["value"], abs=1e-7), question
        for key in ("objective", "exact", "estimate"):
            assert answer.get(key) == expected.get(key), question
        assert answer["options"] == [
            each | {key: pytest.approx(each[key], abs=1e-7) for key in ("value", "loss")}
            for each in expected["options"]
        ], question


def test_the_standard_model_is_at_most_two_megabytes(standard):
    assert (standard / "chances.bin").stat().st_size <= 2_000_000


def test_only_an_estimate_needs_the_model(copy, ask):
    (copy / "chances.bin").unlink()
    *answers, refusal = ask(copy, [{"dice": DICE}, *EXACT[:2], EXACT[-1], ESTIMATED[0]])
    assert [each.get("exact") for each in answers] == [None, True, True, True]
    assert "chances.bin" in refusal


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-9], "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data)[:-1], 1), "damaged"),
        (lambda _: (SAMPLES / "pack-format-2.bin").read_bytes(), "damaged"),
        (lambda _: (SAMPLES / "pack-chances-format-1.bin").read_bytes(), "does not belong"),
    ],
)
def test_a_damaged_model_or_that_of_another_game_is_refused(damage, cause, copy, ask):
    file = copy / "chances.bin"
    file.write_bytes(damage(file.read_bytes()))
    assert cause in ask(copy, ESTIMATED[:1])[0]


def test_a_stored_model_is_read(copy, ask):
    shutil.copy(SAMPLES / "pack-chances-pack.bin", copy / "pack.bin")
    shutil.copy(SAMPLES / "pack-chances-format-1.bin", copy / "chances.bin")
    (answer,) = ask(copy, [{"against": [{"card": {}}, {"card": {}}]}])
    assert not answer["exact"]
    assert answer["value"] == pytest.approx(1 / 3, abs=0.03)


def test_a_pack_of_version_1_says_that_it_has_no_chances(copy, ask):
    shutil.copy(SAMPLES / "pack-format-1.bin", copy / "pack.bin")
    assert "too old" in ask(copy, [{"target": 20}])[0]


def test_a_game_with_fractions_says_why_it_has_none(ask, tmp_path):
    text = (SAMPLES / "rules-format-1.toml").read_text().replace("-0.5 per", "-0.25 per")
    export_pack(ys.Solver(parse_rules(text, "fractions")), tmp_path)
    assert "has fractions" in ask(tmp_path, [{"target": 20}])[0]


@pytest.mark.parametrize("seed", range(8))
def test_its_chances_are_the_coachs_in_random_games(seed, node, tmp_path):
    rules = next(
        rules
        for rules in map(sample_rules, range(100 * seed, 100 * seed + 100))
        if rules.outcomes.whole_numbers and len(rules.boxes) > 2
    )
    solver = ys.Solver(rules)
    export_pack(solver, tmp_path)
    cards = [card for card, _, _ in random_decisions(rules, Random(seed), games=3)]
    questions = []
    for own in cards:
        beside = [card for card in cards if own.unfilled.bit_count() == card.unfilled.bit_count()]
        target = round(own.total + solver.value(own))
        questions += [(own, target, []), (own, None, beside[:1]), (own, None, beside)]
    code = """
        const names = ["adviser", "chances", "method", "table"];
        const modules = names.map((name) => import(`${given.engine}${name}.js`));
        const js = Object.assign({}, ...(await Promise.all(modules)));
        const { readFile } = await import("node:fs/promises");
        const [pack, model] = await Promise.all(given.files.map((path) => readFile(path)));
        const table = await js.Table.read(new Blob([pack]));
        const chances = new js.Chances(table);
        await chances.readModel(new Blob([model]));
        return given.questions.map(([own, aim]) => [
            new js.Adviser(table, own, chances.worths(own, aim)).value,
            js.methodFor(table.rules, own, aim).exact,
        ]);
    """
    given = {
        "engine": f"{(tmp_path / 'engine').as_uri()}/",
        "files": [str(tmp_path / name) for name in ("pack.bin", "chances.bin")],
        "questions": [
            [as_json(own), {"opponents": [*map(as_json, others)]} if others else {"target": target}]
            for own, target, others in questions
        ],
    }
    for question, (value, exact) in zip(questions, node(code, given), strict=True):
        advice = coachs_adviser(solver, *question).advise()
        assert (value, exact) == (pytest.approx(advice.value, abs=1e-6), advice.exact), question


def as_json(position):
    return {"filled": position.filled, "counters": position.counters, "total": position.total}
