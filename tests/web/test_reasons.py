"""The page's reasons: the same facts as Python's, and a tap that asks about another move."""

import json
import re
from random import Random

import pytest

import yahtzee_solver as ys
from tests.support.sample_games import random_decisions, sample_rules
from yahtzee_solver.advice.reasons.facts import Reasons
from yahtzee_solver.web.files import STATIC
from yahtzee_solver.web.pack import pack_bytes

FACTS = """
    const { readFile } = await import("node:fs/promises");
    const { Adviser } = await import(`${given.static}/engine/adviser.js`);
    const { Table } = await import(`${given.static}/engine/table.js`);
    const { Reasons } = await import(`${given.static}/game/reasons.js`);
    const table = await Table.read(new Blob([await readFile(given.pack)]));
    return given.questions.map(({ position, dice, roll, moves, chances }) => {
      const adviser = new Adviser(table, position, chances && Float64Array.from(chances));
      const options = adviser.options(dice, roll);
      const name = (move) => move.box ?? String(move.dice);
      const pair = moves.map((move) => options.find((option) => name(option) === name(move)));
      const reasons = new Reasons({ adviser, aim: chances }, dice, roll);
      const { card } = reasons;
      return { ...reasons.compare(...pair), boxes: card.boxValues(), points: card.pointValues() };
    });
"""
ROUNDING = 2e-5
"""A pack rounds its values, and a part is made of a few of them."""


def near(number):
    return pytest.approx(number, abs=ROUNDING)


def questions_of(solver, for_target):
    """Questions for the page, each with Python's reasons and its comparison."""
    random = Random(5)
    for position, hand, roll in random_decisions(solver.rules, random, games=4):
        target = None
        if for_target:
            if len(position.open_boxes) > 3:
                continue
            target = round(position.total + solver.value(position))
        adviser = solver.advisers.adviser(position, target)
        advice = adviser.advise(hand, roll)
        reasons = Reasons(solver.store, adviser, advice)
        comparison = reasons.compare(random.choice(advice.options))
        question = {
            "position": {"filled": position.filled, "counters": position.counters, "total": 0},
            "dice": advice.dice,
            "roll": roll,
            "moves": comparison.to_json()["moves"],
        }
        if for_target:
            question["chances"] = adviser.turn.worth[:, 0].tolist()
        yield question, reasons, comparison


def assert_same_parts(theirs, ours):
    sizes = {(part["kind"], part.get("name", "")): part["size"] for part in theirs}
    wanted = {(part.kind, part.name): part.size for part in ours}
    for key in sizes | wanted:
        assert sizes.get(key, 0) == near(wanted.get(key, 0))
    for part in ours:
        if part.trade and abs(part.size) > ROUNDING:
            (trade,) = (each["trade"] for each in theirs if "trade" in each)
            assert list(trade.values()) == near(list(part.trade))


def assert_same_prospect(theirs, ours):
    for key, endings in (("goals", ours.goals), ("fallbacks", ours.fallbacks)):
        assert theirs[key] == [near(each._asdict()) for each in endings]
    figures = [theirs.get(key) for key in ("now", "inBonuses", "later", "ifReached", "ifMissed")]
    assert figures == near([ours.now, ours.in_bonuses, ours.later, ours.if_reached, ours.if_missed])


@pytest.mark.parametrize(
    ("source", "for_target"),
    [("yahtzee", False), ("yahtzee", True), ("golf", False), *((n, False) for n in range(12))],
)
def test_the_facts_are_pythons(source, for_target, solver_for, node, tmp_path):
    is_built_in = isinstance(source, str)
    solver = solver_for(source) if is_built_in else ys.Solver.solve(sample_rules(source))
    (tmp_path / "pack.bin").write_bytes(pack_bytes(solver))
    asked = list(questions_of(solver, for_target))
    questions = json.loads(json.dumps([question for question, _, _ in asked]))
    given = {"static": STATIC.as_uri(), "pack": str(tmp_path / "pack.bin"), "questions": questions}
    assert asked
    for theirs, (_, reasons, ours) in zip(node(FACTS, given), asked, strict=True):
        assert_same_parts(theirs["parts"], ours.parts)
        assert_same_parts(theirs.get("meanParts", []), ours.mean_parts or [])
        assert_same_prospect(theirs["best"], ours.best)
        if ours.other:
            assert_same_prospect(theirs["other"], ours.other)
        box_values = list(reasons.card.box_values().values())
        assert [each["value"] for each in theirs["boxes"]] == near(box_values)
        points = {each["name"]: each["value"] for each in theirs["points"]}
        assert points == near(reasons.card.point_values())


def test_a_tap_on_a_move_asks_why_it_is_worse(phone, solver_for):
    solver = solver_for()
    tab = phone("#/advise?rules=yahtzee&dice=11666&roll=1")
    tab.sees("Why Keep 6 6 6, and not Keep 1 6 6 6?", ".reasons")
    for hook, move in (("why-full_house", "full house"), ("keep-66", "keep 66")):
        why = solver.explain("11666", move=move).details["why"]
        tab.tap(hook).sees(f"In all, for Keep 6 6 6+{why['moves'][1]['loss']:.2f}", ".reasons")
        tab.sees(f"there Keep 6 6 6 is {why['parts'][0]['size']:.2f} points better", ".reasons")
    goal = why["moves"][0]["goals"][0]
    tab.sees(re.compile(rf"Sixes for 24{goal['chance']:.0%}"), ".reasons")
    sixes = solver.explain().details["box_values"]["sixes"]
    tab.tap("box-values").sees(f"Sixes{sixes:.1f}", ".reasons")
