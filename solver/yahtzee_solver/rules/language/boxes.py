"""The boxes of a rule file, and the names by which its other keys refer to them."""

from collections.abc import Sequence
from typing import Any

from yahtzee_solver.errors import quote, suggest
from yahtzee_solver.rules.language.phrases import (
    PhraseError,
    parse_amount,
    parse_condition,
    parse_pattern,
)
from yahtzee_solver.rules.language.section import Section, as_number, as_text, is_number
from yahtzee_solver.rules.model import Amount, Box, Clause, Condition, Dice

MOST_BOXES = 60


def as_amount(value: Any) -> Amount:
    return parse_amount(value if is_number(value) else as_text(value))


def as_card_points(value: Any) -> Amount:
    amount = as_amount(value)
    if any(n < 0 or n != int(n) or of == "card points" for n, of in amount):
        raise PhraseError("card points are whole and not negative. Use [payoffs] for others.")
    return amount


class BoxNames:
    """The boxes of a card, in all its columns."""

    def __init__(self, top: Section, dice: Dice) -> None:
        self.dice = dice
        sections = dict(top.named("boxes", ("pattern", "score", "when", "joker", "title")))
        column = [self._read_box(name, section) for name, section in sections.items()]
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

        when = {name: self.before_scoring(each, "when") for name, each in sections.items()}
        self.boxes = tuple(box._replace(when=when[box.kind]) for box in self.boxes)

    def _read_box(self, name: str, section: Section) -> Box:
        words = [word if word in ("of", "a") else word.capitalize() for word in name.split("_")]
        return Box(
            id=name,
            title=section.text("title", " ".join(words)),
            kind=name,
            score=section.each("score", None, as_card_points),
            patterns=section.phrases("pattern", None, lambda text: parse_pattern(text, self.dice)),
            takes_joker=section.switch("joker"),
        )

    def suffix(self, column: int) -> str:
        return f"_{column + 1}" if len(self.weights) > 1 else ""

    def select(self, names: object, also: Sequence[str] = ()) -> int:
        """The boxes that a name, or a list of names, stands for. A slip may `also` suggest more."""
        known = self.groups | self.kinds
        selected = 0
        for item in names if isinstance(names, list) else [names]:
            name = "_".join(as_text(item).lower().split())
            if name not in known:
                raise PhraseError(
                    f"there is no box {quote(item)}. {suggest(name, [*also, *known])}"
                )
            selected |= known[name]
        return selected

    def boxes_at(self, section: Section, key: str) -> int:
        selected = 0
        for boxes in section.each(key, "all", self.select):
            selected |= boxes
        return selected

    def conditions(self, section: Section, key: str, default: str | None) -> tuple[Condition, ...]:
        return section.phrases(
            key, default, lambda text: parse_condition(text, self.dice, self.kinds)
        )

    def before_scoring(self, section: Section, key: str) -> tuple[Condition, ...]:
        """Any conditions that decide what a box scores, and so cannot ask about that."""
        conditions = self.conditions(section, key, None) if section.has(key) else ()
        if any(condition.test in ("made", "used dice") for condition in conditions):
            problem = "`made` and `used dice` depend on what a box scores, which this key decides."
            section.fail(key, problem + " Name a box, as in `yahtzee made`, or remove it.")
        return conditions

    def clause(self, name: str, section: Section, default_when: str | None) -> Clause:
        when = self.conditions(section, "when", default_when)
        return Clause(name, self.boxes_at(section, "boxes"), when)
