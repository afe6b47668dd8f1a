"""The keys of a rule file, checked and turned into `Rules`."""

from collections.abc import Mapping
from typing import Any

from yahtzee_solver.arrays import members
from yahtzee_solver.errors import quote, suggest
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import count_holds
from yahtzee_solver.rules.model import (
    JOKERS,
    TALLIES,
    Amount,
    Box,
    Clause,
    Condition,
    Counter,
    Dice,
    Order,
)
from yahtzee_solver.rules.phrases import PhraseError, parse_amount, parse_condition, parse_pattern
from yahtzee_solver.rules.section import Section, as_number, as_text, is_number

FORMAT = 1
KEYS = (
    *("format", "title", "summary", "note", "unit", "wins", "dice", "sides", "colours", "rolls"),
    *("boxes", "columns", "zero_by_choice", "joker", "bonuses", "payoffs", "times", "order"),
    *("lives", "spare_rolls", "save_rolls"),
)
MOST_DICE = 10
MOST_SIDES = 20
MOST_ROLLS = 10
MOST_SPARE_ROLLS = 100
MOST_BOXES = 60
MOST_HOLDS = 60_000
MOST_COUNTERS = 8
MOST_GOAL = 2_000
MOST_REPEATS = 3
"""How many boxes the conditions `extra BOX` may name, and likewise `BOX made`."""
MOST_CELLS = 40_000_000
"""A bound on the arrays that scoring builds: hands by boxes by all that a payoff depends on."""


def build_rules(document: Mapping[str, Any], name: str, overrides: Mapping[str, Any]) -> Rules:
    """Check a complete rule file. Raises `KeyProblem`."""
    top = Section(document, "", KEYS)
    dice = _read_dice(top)
    card = _BoxNames(top, dice)
    bonuses, totals = _read_bonuses(top, card)
    turns = range(1, len(card.boxes) + 1)
    by_turn = top.choice("times", ("one", "turn number")) == "turn number"
    rules = Rules(
        name=name,
        title=top.text("title", "House rules"),
        summary=top.text("summary", ""),
        note=top.text("note", ""),
        unit=top.text("unit", "points"),
        dice=dice,
        rolls=top.whole("rolls", 3, 1, MOST_ROLLS),
        spare_rolls=top.whole("spare_rolls", 0, 0, MOST_SPARE_ROLLS),
        save_rolls=top.switch("save_rolls"),
        lowest_wins=top.choice("wins", ("highest", "lowest")) == "lowest",
        boxes=card.boxes,
        joker=top.choice("joker", JOKERS) if top.has("joker") else "none",
        zero_by_choice=top.switch("zero_by_choice"),
        order=_read_order(top, card),
        payoffs=tuple(
            card.clause(name, section, "made")._replace(pays=section.each("pays", None, _amount))
            for name, section in top.named("payoffs", ("boxes", "when", "pays"))
        ),
        bonuses=bonuses,
        totals=totals,
        lives=top.whole("lives", 0, 0, len(card.boxes)),
        turn_weights=tuple(float(turn if by_turn else 1) for turn in turns),
        document=document,
        overrides=overrides,
    )
    _check_combination(top, rules)
    _check_size(top, rules)
    return rules


def _read_dice(top: Section) -> Dice:
    dice = Dice(top.whole("dice", 5, 1, MOST_DICE), top.whole("sides", 6, 2, MOST_SIDES))
    if top.has("colours"):
        faces = top.phrases("colours", None, lambda die: tuple(die.lower().split()))
        dice = dice._replace(colours=faces)
        if [len(die) for die in faces] != [dice.sides] * dice.number:
            top.fail(
                "colours",
                f"expected a line for each of the {dice.number} dice, with {dice.sides} colours.",
            )
        if not all(colour.isalpha() for colour in dice.palette):
            top.fail("colours", "write each colour as one word, with spaces between them.")
        if len({colour[0] for colour in dice.palette}) < len(dice.palette):
            top.fail("colours", "dice are typed by first letter, so give each colour its own.")
    if (holds := count_holds(dice)) > MOST_HOLDS:
        size = f"{dice.number} such dice of {dice.sides} sides have {holds:,} holds"
        top.fail(
            "dice", f"too large: {size}, and the limit is {MOST_HOLDS:,}. Use fewer of either."
        )
    return dice


def _amount(value: Any) -> Amount:
    return parse_amount(value if is_number(value) else as_text(value))


class _BoxNames:
    """The boxes of a rule file, and the names by which its other keys refer to them."""

    def __init__(self, top: Section, dice: Dice) -> None:
        self.dice = dice
        sections = top.named("boxes", ("pattern", "score", "joker", "title"))
        column = [self._read_box(name, section) for name, section in sections]
        self.weights = top.each("columns", 1, as_number)
        self.boxes = tuple(
            box._replace(
                id=box.id + self.suffix(index),
                title=box.title + f" (column {index + 1})" * (len(self.weights) > 1),
                column=index,
                weight=weight,
            )
            for index, weight in enumerate(self.weights)
            for box in column
        )
        if not 0 < len(self.boxes) <= MOST_BOXES:
            problem = f"a card has 1 to {MOST_BOXES} boxes, and this one has {len(self.boxes)}."
            top.fail("boxes", problem + ' Change them, or begin with extends = "yahtzee".')

        self.kinds: dict[str, int] = {}
        self.groups = {"all": 0, "upper": 0, "lower": 0, "colours": 0}
        for index, box in enumerate(self.boxes):
            self.kinds[box.kind] = self.kinds.get(box.kind, 0) | 1 << index
            self.groups["all"] |= 1 << index
            self.groups["lower" if box.face is None else "upper"] |= 1 << index
            self.groups["colours"] |= (box.patterns[0].kind == "colour") << index
        for name in self.kinds.keys() & {*self.groups, "total"}:
            top.fail(f"boxes.{name}", "this name has a meaning of its own. Choose another.")

    def _read_box(self, name: str, section: Section) -> Box:
        score, *more = section.each("score", None, _amount)
        if more or any(n < 0 or n != int(n) or of == "card points" for n, of in score):
            problem = (
                "card points are one amount, whole and not negative. Use [payoffs] for others."
            )
            section.fail("score", problem)
        words = [word if word in ("of", "a") else word.capitalize() for word in name.split("_")]
        return Box(
            id=name,
            title=section.text("title", " ".join(words)),
            kind=name,
            patterns=section.phrases("pattern", None, lambda text: parse_pattern(text, self.dice)),
            score=score,
            takes_joker=section.switch("joker"),
        )

    def suffix(self, column: int) -> str:
        return f"_{column + 1}" if len(self.weights) > 1 else ""

    def select(self, names: object) -> int:
        """The boxes that a name, or a list of names, stands for."""
        known = self.groups | self.kinds
        selected = 0
        for item in names if isinstance(names, list) else [names]:
            name = "_".join(as_text(item).lower().split())
            if name not in known:
                raise PhraseError(f"there is no box {quote(item)}. {suggest(name, known)}")
            selected |= known[name]
        return selected

    def boxes_at(self, section: Section, key: str) -> int:
        selected = 0
        for boxes in section.each(key, "all", self.select):
            selected |= boxes
        return selected

    def clause(self, name: str, section: Section, default_when: str | None) -> Clause:
        when = section.phrases(
            "when", default_when, lambda text: parse_condition(text, self.dice, self.kinds)
        )
        return Clause(name, self.boxes_at(section, "boxes"), when)


def _read_bonuses(top: Section, card: _BoxNames) -> tuple[tuple[Clause, ...], tuple[Counter, ...]]:
    by_turn: list[Clause] = []
    by_total: list[Counter] = []
    keys = ("boxes", "when", "reach", "counts", "points", "pays")
    for name, section in top.named("bonuses", keys):
        if section.has("when") == section.has("reach"):
            section.fail("when", "a bonus has either `when` (each time) or `reach` (once).")
        points = section.whole("points", 0 if section.has("pays") else None, 0)
        default = 0 if section.values.get("pays") is False else points
        if section.has("when"):
            if section.has("counts"):
                section.fail("counts", "this key goes with `reach`, not with `when`. Remove it.")
            pays = section.each("pays", default, _amount)
            pays_anything = any(factor for amount in pays for factor, _ in amount)
            clause = card.clause(name, section, None)
            by_turn.append(clause._replace(pays=pays if pays_anything else (), points=points))
            continue
        amount, *more = section.each("pays", default, as_number)
        if more:
            section.fail("pays", "a bonus with `reach` pays one number.")
        boxes = members(card.boxes_at(section, "boxes"))
        tally, goal = section.choice("counts", TALLIES), section.whole("reach", None, 1, MOST_GOAL)
        for column, weight in enumerate(card.weights):
            own = sum(1 << box for box in boxes if card.boxes[box].column == column)
            label = name + card.suffix(column)
            by_total.append(Counter(label, "bonus", own, tally, goal, amount * weight, points))
    return tuple(by_turn), tuple(by_total)


def _read_order(top: Section, card: _BoxNames) -> Order | None:
    if not top.has("order"):
        return None
    section = Section(top.values["order"], "order", ("boxes", "last", "except", "wrong_box"))
    groups = section.each("boxes", None, card.select)
    last = card.boxes_at(section, "last") if section.has("last") else 0
    for index, box in enumerate(card.boxes):
        places = sum(group >> index & 1 for group in (*groups, last))
        if places > 1:
            section.fail("boxes", f"{box.kind} has {places} places in the order. Keep one.")
        if places == 0:
            problem = f"{box.kind} is never due, so a roll can be left with no legal move."
            section.fail("boxes", problem + " Add it to `boxes` or to `last`.")
    exceptions = []
    for name, each in section.named("except", ("boxes", "when")):
        exceptions.append(card.clause(name, each, None))
        if any(condition.test == "boxes made" for condition in exceptions[-1].when):
            each.fail("when", "`BOX made` can decide a payoff, but not what is legal. Remove it.")
    deducts = section.choice("wrong_box", ("illegal", "deducted")) == "deducted"
    return Order(groups, last, tuple(exceptions), deducts)


def _check_combination(top: Section, rules: Rules) -> None:
    if rules.joker != "none" and not rules.yahtzee_boxes:
        problem = (
            'a Joker needs a box with the pattern "all alike". Add one, or set joker = "none".'
        )
        top.fail("joker", problem)
    if rules.joker == "original" and rules.order:
        problem = (
            "the original Joker is a rule of placement, which this game's set order overrides."
        )
        top.fail("joker", problem + " Use forced, free or none.")
    if rules.zero_by_choice:
        amounts = [amount for bonus in rules.bonuses for amount in bonus.pays]
        zero_can_pay = (
            rules.lowest_wins
            or rules.payoffs
            or rules.turn_weights[-1] > 1  # A zero can delay a bonus to a turn that pays more.
            or any(box.weight < 0 for box in rules.boxes)
            or any(total.pays < 0 or total.tally == "zeros" for total in rules.totals)
            or any(not test.holds or _admits_no_dice(test) for test in rules.conditions())
            or any(n < 0 or "unused" in of for amount in amounts for n, of in amount)
        )
        if zero_can_pay:
            problem = "this works only where a zero never pays more than points. Set it to false."
            top.fail("zero_by_choice", problem)


def _admits_no_dice(condition: Condition) -> bool:
    return condition.test == "used dice" and condition.bounds[0] == 0


def _check_size(top: Section, rules: Rules) -> None:
    if len(rules.counters) > MOST_COUNTERS:
        count = f"{len(rules.counters)} running totals, and the limit is {MOST_COUNTERS}"
        top.fail("bonuses", f"too large: the game keeps {count}. Remove some.")
    repeated, flagged = (
        len({condition.boxes for condition in rules.conditions() if condition.test == test})
        for test in ("extra", "boxes made")
    )
    if max(repeated, flagged) > MOST_REPEATS:
        problem = f"`extra BOX` and `BOX made` may each name up to {MOST_REPEATS} boxes."
        top.fail("bonuses", "too large: " + problem)
    kinds_of_pay = (1 + len(rules.bonuses)) << flagged
    cells = count_holds(rules.dice) * len(rules.boxes) * rules.most_rolls * kinds_of_pay
    if cells > MOST_CELLS:
        size = f"scoring it takes {cells:,} numbers, and the limit is {MOST_CELLS:,}"
        top.fail("boxes", f"too large: {size}. Use fewer dice, boxes or bonuses.")
