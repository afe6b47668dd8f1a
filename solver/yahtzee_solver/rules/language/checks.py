"""What a game's keys must satisfy together: a size within the limits, and no contradiction."""

import numpy as np

from yahtzee_solver.arrays import Bools
from yahtzee_solver.rules.cases import NEVER_FULL, count_cases
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import count_holds
from yahtzee_solver.rules.language.section import Section
from yahtzee_solver.rules.model import Condition
from yahtzee_solver.rules.patterns import fit

MOST_COUNTERS = 8
MOST_REPEATS = 3
"""How many boxes the conditions `extra BOX` may name, and likewise `BOX made`."""
MOST_CELLS = 40_000_000
"""A bound on the arrays that scoring builds: hands by boxes by all that a payoff depends on."""
MOST_MARKS = NEVER_FULL.bit_length() - 1


def check_rules(top: Section, rules: Rules) -> None:
    """Raise `KeyProblem` for a game whose keys, each right by itself, do not go together."""
    if rules.zero_by_choice and _zero_can_pay(rules):
        problem = "this works only where a zero never pays more than points. Set it to false."
        top.fail("zero_by_choice", problem)
    _check_size(top, rules)
    _check_conditions(top, rules)


def reach_problem(rules: Rules, bonus: str) -> str:
    """What is wrong with a bonus that all the columns together would reach, and no one of them."""
    columns = range(1, rules.boxes[-1].column + 2)
    totals = [each for each in rules.totals if each.name in {f"{bonus}_{n}" for n in columns}]
    if len(columns) == 1 or not totals or not totals[0].is_paid:
        return ""
    first = totals[0]
    reach = first.tiers[0].reach
    most = int(rules.outcomes.scoring.steps(first).max(axis=(0, 1)).sum())
    weights = {box.column: box.weight for box in rules.boxes}
    if not most < reach <= most * max(len(columns), sum(weights.values())):
        return ""
    return (
        f"`reach` is per column, and one column comes to at most {most} {first.tally}, so nobody "
        "earns this bonus. Lower it, or for a sum across columns, write each box out by itself."
    )


def _zero_can_pay(rules: Rules) -> bool:
    amounts = [amount for bonus in rules.bonuses for amount in bonus.pays]
    return bool(
        rules.lowest_wins
        or rules.payoffs
        or rules.marked  # A zero can free later turns of a rule.
        or rules.turn_weights[-1] > 1  # A zero can delay a bonus to a turn that pays more.
        or any(box.weight < 0 for box in rules.boxes)
        or any(total.tally == "zeros" for total in rules.totals)
        or any(tier.pays < 0 for total in rules.totals for tier in total.tiers)
        or any(not test.holds or _admits_no_dice(test) for test in rules.conditions())
        or any(n < 0 or "unused" in of for amount in amounts for n, of in amount)
    )


def _admits_no_dice(condition: Condition) -> bool:
    return condition.test == "used dice" and condition.bounds[0] == 0


def _check_size(top: Section, rules: Rules) -> None:
    if len(rules.counters) > MOST_COUNTERS:
        count = f"{len(rules.counters)} running totals, and the limit is {MOST_COUNTERS}"
        top.fail("bonuses", f"too large: the game keeps {count}. Remove some.")
    repeated, flagged = (
        {condition.boxes for condition in rules.conditions() if condition.test == test}
        for test in ("extra", "boxes made")
    )
    if max(len(repeated - {rules.yahtzee_boxes}), len(flagged)) > MOST_REPEATS:
        problem = f"`extra BOX` and `BOX made` may each name up to {MOST_REPEATS} boxes."
        top.fail("bonuses", "too large: " + problem)
    if len(rules.boxes) + len(rules.marked) > MOST_MARKS:
        top.fail("boxes", "too large: so many boxes leave no room for `BOX made`. Use fewer.")
    rows = count_holds(rules.dice)
    if rules.marked or (rules.joker and not rules.joker.name):
        rows = max(rows, count_cases(rules))
    kinds_of_pay = (1 + len(rules.bonuses)) << sum(each.is_flag for each in rules.counters)
    cells = rows * len(rules.boxes) * rules.most_rolls * kinds_of_pay
    if cells > MOST_CELLS:
        size = f"scoring it takes {cells:,} numbers, and the limit is {MOST_CELLS:,}"
        top.fail("boxes", f"too large: {size}. Use fewer dice, boxes or bonuses.")


def _check_conditions(top: Section, rules: Rules) -> None:
    """A Joker must be able to arise, and a box to score."""
    never = "these conditions never all hold {}. Change or remove one."
    if (joker := rules.joker) and not joker.name:
        if not _can_hold(rules, joker.when, rules.hands.all_alike):
            top.fail("joker.when", never.format("for dice that are all alike"))
        if not _can_hold(rules, joker.when + joker.values, rules.hands.all_alike):
            top.fail("joker.values", never.format("together with `joker.when`"))
    for index, box in enumerate(rules.boxes):
        if not box.when:
            continue
        if any(test.boxes >> index & 1 for test in box.when if test.holds):
            problem = "a box is open until it is written, so its own score cannot wait for it."
            top.fail(f"boxes.{box.kind}.when", problem + " Name another box.")
        if not _can_hold(rules, box.when, fit(box.patterns, rules.hands).shows):
            top.fail(f"boxes.{box.kind}.when", never.format("for dice that show its pattern"))


def _can_hold(rules: Rules, conditions: tuple[Condition, ...], hands: Bools) -> bool:
    """Whether the conditions hold together for one of some hands, on a card that can exist."""
    scoring = rules.outcomes.scoring
    cases = rules.outcomes.cases
    exists = hands[cases.hand]
    for bit, watched in enumerate(cases.watched):
        exists &= (cases.full >> bit & 1 == 0) | (watched[cases.hand] != NEVER_FULL)
    for boxes in rules.marked:
        if cases.watches(extra := ("extra", boxes)):
            shows = fit(rules.boxes[boxes.bit_length() - 1].patterns, rules.hands).shows
            is_made = cases.is_full(("boxes made", boxes))[:, 0]
            exists &= ~(is_made & shows[cases.hand]) | cases.is_full(extra)[:, 0]
    return bool(np.any(scoring.holds(conditions) & exists[:, np.newaxis]))
