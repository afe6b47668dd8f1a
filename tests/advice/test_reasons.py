"""The facts behind "why?": their parts add up to the loss, and mean what they are called."""

from random import Random

import pytest

import yahtzee_solver as ys
from tests import plain
from tests.plain.play import BestPlay
from tests.support.endgames import card_without
from tests.support.sample_games import random_decisions, sample_rules
from yahtzee_solver.advice.adviser import Adviser
from yahtzee_solver.advice.reasons.facts import Reasons
from yahtzee_solver.advice.reasons.sentences import describe_move_comparison, describe_turn
from yahtzee_solver.objectives.mean import estimated_mean


def exactly(number):
    return pytest.approx(number, abs=2e-9)


def check_turn(store, adviser, hand, roll, random):
    """Set the best move beside two others, and hold all the facts to each other."""
    advice = adviser.advise(hand, roll)
    reasons = Reasons(store, adviser, advice)
    sign = advice.position.rules.sign
    for named in (None, random.choice(advice.options)):
        comparison = reasons.compare(named)
        best, other, parts, mean_parts = comparison
        assert sum(part.size for part in parts) == exactly(other.option.loss if other else 0)
        if mean_parts is not None:
            gain = best.now + best.later - other.now - other.later
            assert sum(part.size for part in mean_parts) == exactly(sign * gain)
        for move in filter(None, (best, other)):
            reached = sum(goal.chance for goal in move.goals)
            assert reached + sum(each.chance for each in move.fallbacks) == exactly(1)
            if advice.is_mean:
                assert move.now + move.later == exactly(move.option.value)
            if advice.is_chance and move.if_reached is not None:
                mixed = reached * move.if_reached + (1 - reached) * move.if_missed
                assert mixed == exactly(move.option.value)
        assert " nan" not in " ".join(describe_move_comparison(reasons, comparison))
    before = Reasons(store, adviser, adviser.advise())
    assert " nan" not in " ".join(describe_turn(before))


@pytest.mark.parametrize(
    "source", ["yahtzee", "golf", "yacht", "russian-roulette", "sequence", *range(30)]
)
def test_the_parts_of_the_mean_add_up_to_the_loss(source, solver_for):
    is_built_in = isinstance(source, str)
    solver = solver_for(source) if is_built_in else ys.Solver.solve(sample_rules(source))
    random = Random(1)
    for position, hand, roll in random_decisions(solver.rules, random, games=3):
        check_turn(solver.store, solver.advisers.adviser(position), hand, roll, random)


@pytest.mark.parametrize("aim", ["target", "win", "risk"])
def test_so_do_those_of_another_aim(aim, solver_for):
    solver = solver_for()
    random = Random(2)
    for position, hand, roll in random_decisions(solver.rules, random, games=4):
        left = len(position.open_boxes)
        if left > (2 if aim == "win" else 3):
            continue
        target = round(position.total + solver.value(position)) + random.randint(-5, 15)
        aims = {"target": {"target": target}, "win": {"against": [position]}, "risk": {"risk": 0.1}}
        check_turn(solver.store, solver.advisers.adviser(position, **aims[aim]), hand, roll, random)


@pytest.mark.parametrize("seed", range(3))
def test_so_do_those_of_an_estimate(seed):
    solver = ys.Solver(sample_rules(seed))
    estimate = estimated_mean(solver.store)
    random = Random(3)
    for position, hand, roll in random_decisions(solver.rules, random, games=3):
        check_turn(solver.store, Adviser(estimate, position), hand, roll, random)


def test_each_part_is_what_its_name_says(solver_for):
    """The boxes left open are valued by the same game without its bonuses, solved apart."""
    solver = solver_for()
    card = card_without("fives", "chance", "large_straight")
    position = ys.Position.from_card(solver.rules, card)
    why = solver.explain("12555", position, roll=3, move="chance").details["why"]
    assert [each["box"] for each in why["moves"]] == ["fives", "chance"]
    sizes = {(part["kind"], part.get("name")): part["size"] for part in why["parts"]}

    bare = ys.Solver(ys.load_rules(upper_bonus=0))
    after_fives = bare.value(ys.Position.from_card(bare.rules, card | {"fives": 15}))
    after_chance = bare.value(ys.Position.from_card(bare.rules, card | {"chance": 18}))
    loss = why["moves"][1]["loss"]
    assert sizes == {
        ("turn", None): 15 - 18,
        ("boxes", None): exactly(after_fives - after_chance),
        ("bonus", "upper"): exactly(loss + 3 - after_fives + after_chance),
    }


def test_a_goal_comes_off_as_often_as_the_plain_solver_finds(solver_for):
    solver = solver_for()
    exact = plain.Solver(plain.GAMES["yahtzee"]())
    card = card_without("fives", "large_straight")
    why = solver.explain("23455", ys.Position.from_card(solver.rules, card)).details["why"]
    for move in why["moves"]:
        endings = BestPlay(exact).endings(exact.game.state_of(card), move["dice"], 1)
        assert move["goals"]
        for goal in move["goals"]:
            chance = sum(
                chance
                for entry, chance in endings.items()
                if entry.box == goal["box"] and goal["fewest"] <= entry.points <= goal["most"]
            )
            assert goal["chance"] == exactly(float(chance))


@pytest.mark.parametrize(
    ("line", "lead"),
    [
        ("11666 --move fh", "the upper bonus: there Keep 6 6 6 is"),
        ("12246 --roll 3 --move ones", "this turn's points: there Twos for 4 is 3.00 points"),
        ("11236 --roll 3 --move chance", "the Chance box: there Ones for 2 is"),
        ("22222 --card yahtzee=50 --move 'keep 2222'", "the Yahtzee bonus"),
        ("13455 --roll 3 --open 4k,large,yahtzee --move 4k", "the Four of a Kind box"),
        (
            "23455 --open large,ones --upper 0 --yahtzee 0 --total 100 --target 141 --move 55",
            "good",
        ),
    ],
)
def test_it_leads_with_the_difference_that_decides(line, lead, yahtzee):
    assert f"The main difference is {lead}" in " ".join(yahtzee.text(f"advise {line}").split())


def test_without_dice_it_values_each_open_box_and_one_more_point(yahtzee, solver_for):
    solver = solver_for()

    def value(**card):
        return solver.value(ys.Position.from_card(solver.rules, {"sixes": 18, "ones": 2} | card))

    answer = yahtzee.json("advise --card sixes=18,ones=2 --explain")
    assert len(answer["box_values"]) == 11
    for box in ("twos", "yahtzee", "large_straight"):
        assert answer["box_values"][box] == exactly(value() - value(**{box: 0}))
    assert answer["box_values"]["chance"] == exactly(value() - value(chance=5))
    assert answer["point_values"] == {"upper": exactly(value(ones=3) - value())}
    text = " ".join(yahtzee.text("advise --card sixes=18,ones=2 --explain").split())
    assert f"Chance {answer['box_values']['chance']:.1f}" in text
    assert f"upper section is worth {answer['point_values']['upper']:.2f}" in text


def test_on_an_empty_card_a_point_is_valued_around_three_ones(solver_for):
    solver = solver_for()
    four, two = (solver.value(ys.Position.from_card(solver.rules, {"ones": n})) for n in (4, 2))
    assert solver.explain().details["point_values"] == {"upper": exactly((four - two) / 2)}


def test_a_settled_bonus_is_not_spoken_of(yahtzee):
    position = "--open ones,chance --upper 70 --yahtzee 0 --explain"
    assert "bonus" not in yahtzee.text(f"advise {position}")
    assert "bonus" not in yahtzee.text(f"advise 11246 {position}")
