"""The figures of docs/reference/strategy-tips.md.

.venv/bin/python -m studies.strategy_tips
"""

from collections.abc import Callable
from itertools import combinations_with_replacement

import yahtzee_solver as ys
from yahtzee_solver.advice.wording import describe_move

SOLVER = ys.Solver()
RULES = SOLVER.rules
HANDS = list(combinations_with_replacement(range(1, 7), 5))
START = ys.Position.start(RULES)
SECOND_TURN = ys.Position.from_card(RULES, "threes=9")


def explain(dice: str, position: ys.Position, roll: int, *boxes: str) -> None:
    """The best move and some boxes, with their reasons."""
    advice = SOLVER.advise(dice, position, roll=roll)
    shown = [rank for rank, each in enumerate(advice.options) if not rank or each.box in boxes]
    reasons = SOLVER.explain(dice, position, roll=roll, moves=max(shown) + 1).details["explain"]
    print(f"\n{dice} on roll {roll} in {position}")
    for rank in shown:
        option = advice.options[rank]
        reason = reasons[rank]
        figures = f"{option.loss:.2f} | {reason['sd']:.1f} | {reason['bonuses']['upper']:.1%}"
        made = {box: f"{chance:.1%}" for box, chance in reason["made"].items() if chance}
        print(f"| {describe_move(RULES, option)} | {figures} |", made)


def count(title: str, position: ys.Position, roll: int, test: Callable[[ys.Advice], bool]) -> None:
    """The hands whose advice passes a test."""
    hands = [hand for hand in HANDS if test(SOLVER.advise(hand, position, roll=roll))]
    print(f"{title}: {len(hands)} hands:", *("".join(map(str, hand)) for hand in hands[:40]))


def makes_only_small_straight(advice: ys.Advice) -> bool:
    points = {option.box: option.points for option in advice.options}
    return points["small_straight"] > points["large_straight"]


def main() -> None:
    explain("12246", START, 3, "sixes")
    count("Sixes for 6", START, 3, lambda a: (a.best.box, a.best.points) == ("sixes", 6))
    count("Sixes for 12", START, 3, lambda a: (a.best.box, a.best.points) == ("sixes", 12))
    count("Any upper box under par", START, 3, under_par)

    count("Ones for 0", START, 3, lambda a: (a.best.box, a.best.points) == ("ones", 0))
    count("Any other zero", START, 3, lambda a: a.best.points == 0 and a.best.box != "ones")
    count("Ones for 1 or 2", START, 3, lambda a: a.best.box == "ones" and a.best.points in (1, 2))
    for upper in (60, 63):
        late = ys.Position.from_open(RULES, "ones,four_of_a_kind,yahtzee", upper=upper)
        explain("23356", late, 3, "ones", "yahtzee")

    for dice in ("23455", "12346"):
        explain(dice, START, 1, "small_straight")
    for roll in (1, 2):
        count(f"Small straights on roll {roll}", START, roll, makes_only_small_straight)
        count("  scored at once", START, roll, lambda a: a.best.box == "small_straight")
        count(
            "  broken up",
            START,
            roll,
            lambda a: makes_only_small_straight(a) and len(a.best.dice or a.dice) < 4,
        )

    count("Sum of 18", SECOND_TURN, 3, lambda a: sum(a.dice) == 18)
    count("Chance for 18", SECOND_TURN, 3, lambda a: (a.best.box, a.best.points) == ("chance", 18))
    count("Chance for less", SECOND_TURN, 3, lambda a: a.best.box == "chance" and sum(a.dice) < 18)
    count("Chance", SECOND_TURN, 3, lambda a: a.best.box == "chance")
    for dice in ("12456", "23346", "24566"):
        explain(dice, SECOND_TURN, 3, "chance", "ones")


def under_par(advice: ys.Advice) -> bool:
    face = RULES.boxes[RULES.box_ids.index(advice.best.box)].face
    return face is not None and advice.best.points < 3 * face


if __name__ == "__main__":
    main()
