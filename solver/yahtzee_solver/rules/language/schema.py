"""The keys of a rule file, checked and turned into `Rules`."""

from collections.abc import Mapping
from typing import Any

from yahtzee_solver.rules.game import Rules
from yahtzee_solver.rules.hands import count_holds
from yahtzee_solver.rules.language.bonuses import read_bonuses
from yahtzee_solver.rules.language.boxes import BoxNames, as_amount
from yahtzee_solver.rules.language.checks import check_rules
from yahtzee_solver.rules.language.joker import read_joker
from yahtzee_solver.rules.language.section import Section
from yahtzee_solver.rules.model import Dice, Order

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
MOST_HOLDS = 60_000


def build_rules(document: Mapping[str, Any], name: str, overrides: Mapping[str, Any]) -> Rules:
    """Check a complete rule file. Raises `KeyProblem`."""
    top = Section(document, "", KEYS)
    dice = _read_dice(top)
    card = BoxNames(top, dice)
    bonuses, totals = read_bonuses(top, card)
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
        joker=read_joker(top, card),
        zero_by_choice=top.switch("zero_by_choice"),
        order=_read_order(top, card),
        payoffs=tuple(
            card.clause(name, section, "made")._replace(pays=section.each("pays", None, as_amount))
            for name, section in top.named("payoffs", ("boxes", "when", "pays"))
        ),
        bonuses=bonuses,
        totals=totals,
        lives=top.whole("lives", 0, 0, len(card.boxes)),
        turn_weights=tuple(float(turn if by_turn else 1) for turn in turns),
        document=document,
        overrides=overrides,
    )
    check_rules(top, rules)
    return rules


def _read_dice(top: Section) -> Dice:
    dice = Dice(top.whole("dice", 5, 1, MOST_DICE), top.whole("sides", 6, 2, MOST_SIDES))
    if top.has("colours"):
        dice = _read_colours(top, dice)
    if (holds := count_holds(dice)) > MOST_HOLDS:
        size = f"{dice.number} such dice of {dice.sides} sides have {holds:,} holds"
        top.fail(
            "dice", f"too large: {size}, and the limit is {MOST_HOLDS:,}. Use fewer of either."
        )
    return dice


def _read_colours(top: Section, dice: Dice) -> Dice:
    lines = top.phrases("colours", None, lambda die: tuple(die.lower().split()))
    if {len(line) for line in lines} != {dice.sides} or len(lines) not in (1, dice.number):
        each = f"expected a line for each of the {dice.number} dice, with {dice.sides} colours"
        top.fail("colours", each + ", or one such line for all.")
    if len(lines) < dice.number:
        dice = dice._replace(number_colours=lines[0])
    else:
        dice = dice._replace(colours=lines)
    if not all(colour.isalpha() for colour in dice.palette):
        top.fail("colours", "write each colour as one word, with spaces between them.")
    if dice.colours and len({colour[0] for colour in dice.palette}) < len(dice.palette):
        top.fail("colours", "dice are typed by first letter, so give each colour its own.")
    return dice


def _read_order(top: Section, card: BoxNames) -> Order | None:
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
    named = section.named("except", ("boxes", "when"))
    exceptions = tuple(card.clause(name, each, None) for name, each in named)
    deducts = section.choice("wrong_box", ("illegal", "deducted")) == "deducted"
    return Order(groups, last, exceptions, deducts)
