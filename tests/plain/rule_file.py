"""A plain reading of a complete rule file, such as `Rules.to_toml()` writes. It checks nothing."""

import re
import tomllib
from fractions import Fraction
from typing import NamedTuple

from tests.plain.game import Dice, Face, Game, Move
from tests.plain.joker import joker_boxes, joker_table
from tests.plain.words import amount, numbers, tidy, used_dice


class Box(NamedTuple):
    id: str
    name: str
    """The id without its column."""
    column: int
    patterns: tuple[str, ...]
    score: list
    """By roll."""
    when: list
    takes_joker: bool
    face: int | None
    """What an upper box counts."""


class Total(NamedTuple):
    """A bonus with `reach`, in one column."""

    boxes: frozenset
    counts: str
    tiers: dict
    """By total: all that has been paid on reaching it."""

    def paid(self, total):
        return [0, *(pays for reach, pays in self.tiers.items() if reach <= total)][-1]


class State(NamedTuple):
    filled: frozenset
    made: frozenset
    """Those of the boxes that a condition asks about."""
    zeros: int
    """Counted only in a game with lives."""
    totals: tuple[int, ...]
    times: tuple[int, ...]
    """How often each bonus with `when` has been paid, if it has a limit."""


class Entry(NamedTuple):
    """A hand as it would be written in a box."""

    state: State
    hand: tuple
    roll: int
    box: Box
    used: list
    points: int


def listed(value):
    return value if isinstance(value, list) else [value]


def without_false(table):
    """`false` removes a key, except that `pays = false` is a payoff of nothing."""
    return {
        key: without_false(value) if isinstance(value, dict) else 0 if value is False else value
        for key, value in table.items()
        if value is not False or key == "pays"
    }


class RuleFile(Game):
    def __init__(self, document):
        """`document` is TOML, as text or as a dict."""
        text = isinstance(document, str)
        self.file = file = without_false(tomllib.loads(document) if text else document)
        colours = tuple(tuple(die.lower().split()) for die in listed(file.get("colours", [])))
        self.by_number = colours[0] if len(colours) == 1 < file.get("dice", 5) else ()
        self.dice = Dice(
            file.get("dice", 5), file.get("sides", 6), () if self.by_number else colours
        )
        self.rolls = file.get("rolls", 3)
        self.lowest_wins = file.get("wins") == "lowest"
        self.weights = [Fraction(str(weight)) for weight in listed(file.get("columns", 1))]
        self.card = [
            self._box(name, table, column)
            for column in range(len(self.weights))
            for name, table in file["boxes"].items()
        ]
        self.boxes = tuple(box.id for box in self.card)
        self.groups = self._groups()

        alike = ("all alike", f"{self.dice.number} alike", f"{self.dice.number} or more alike")
        names = [box.name for box in self.card if box.patterns in [(each,) for each in alike]]
        self.joker = joker_table(file.get("joker", "none"), names[0] if names else None)

        bonuses = [
            {"pays": bonus.get("points"), **bonus} for bonus in file.get("bonuses", {}).values()
        ]
        self.payoffs = [{"when": "made", **each} for each in file.get("payoffs", {}).values()]
        self.bonuses = [bonus for bonus in bonuses if "when" in bonus]
        self.totals = [
            self._total(bonus, column)
            for bonus in bonuses
            if "reach" in bonus and any(listed(bonus["pays"]))
            for column in range(len(self.weights))
        ]
        conditions = [box.when for box in self.card]
        conditions += [self.joker.get(key, []) for key in ("when", "values")]
        exceptions = file.get("order", {}).get("except", {}).values()
        conditions += [each["when"] for each in (*self.payoffs, *self.bonuses, *exceptions)]
        asked = [
            re.fullmatch(r"(.*?) ?(not )?made", tidy(condition).removeprefix("not "))
            for some in conditions
            for condition in listed(some)
        ]
        self.asked_about = self.select([found[1] for found in asked if found and found[1]])
        self.start = self.state_of({})

    def _box(self, name, table, column):
        patterns = tuple(tidy(pattern) for pattern in listed(table["pattern"]))
        upper = re.fullmatch(r"(\d+)s", " or ".join(patterns))
        box_id = f"{name}_{column + 1}" if len(self.weights) > 1 else name
        score, when = listed(table["score"]), listed(table.get("when", []))
        face = upper and int(upper[1])
        return Box(box_id, name, column, patterns, score, when, "joker" in table, face)

    def _groups(self):
        groups = {"all": set(), "upper": set(), "lower": set(), "colours": set()}
        for box in self.card:
            names = [box.name, "all", "upper" if box.face else "lower"]
            for name in names + ["colours"] * box.patterns[0].endswith(" dice"):
                groups.setdefault(name, set()).add(box.id)
        return groups

    def _total(self, bonus, column):
        in_column = {box.id for box in self.card if box.column == column}
        boxes = self.select(bonus.get("boxes", "all")) & in_column
        tiers = {
            reach: Fraction(str(listed(bonus["pays"])[:number][-1])) * self.weights[column]
            for number, reach in enumerate(listed(bonus["reach"]), start=1)
        }
        return Total(boxes, bonus.get("counts", "card points"), tiers)

    def select(self, names):
        """The ids that a name, or a list of names, stands for."""
        if isinstance(names, list):
            return frozenset().union(*map(self.select, names))
        return frozenset(self.groups["_".join(names.lower().split())])

    def state_of(self, card):
        """Card points tell how many dice were used only where an upper box scores their sum."""
        state = State(
            frozenset(), frozenset(), 0, (0,) * len(self.totals), (0,) * len(self.bonuses)
        )
        for box in self.card:
            if box.id in card:
                used = card[box.id] // box.face if box.face else None
                state = self._write(state, box, card[box.id], used)
        return state

    def _write(self, state, box, points, used):
        steps = {"card points": points, "used dice": used, "zeros": not points}
        steps["boxes made"] = points > 0
        totals = tuple(
            min(so_far + steps[total.counts], max(total.tiers)) if box.id in total.boxes else so_far
            for so_far, total in zip(state.totals, self.totals, strict=True)
        )
        made = state.made | {box.id} if points and box.id in self.asked_about else state.made
        zeros = state.zeros + (points == 0 and self.file.get("lives", 0) > 0)
        return State(state.filled | {box.id}, made, zeros, totals, state.times)

    def is_over(self, state):
        return len(state.filled) == len(self.card) or 0 < self.file.get("lives", 0) <= state.zeros

    def moves(self, state, hand, roll):
        unfilled = [box for box in self.card if box.id not in state.filled]
        entries = self._legal([self._entry(state, hand, roll, box) for box in unfilled])
        if "zero_by_choice" in self.file:
            entries += [entry._replace(used=[], points=0) for entry in entries if entry.points]
        return [self._move(entry) for entry in entries]

    def _used(self, patterns, hand):
        if self.by_number:
            hand = tuple(Face(die, n, self.by_number[n - 1]) for die, n in enumerate(hand))
        return used_dice(patterns, hand)

    def _is_extra(self, name, state, hand):
        """Whether the dice fit a box that is filled in every column."""
        boxes = self.select(name)
        if not boxes <= state.filled:
            return False
        return bool(self._used(next(box.patterns for box in self.card if box.id in boxes), hand))

    def _matching_filled(self, state, hand):
        face, *others = set(numbers(hand))
        return not others and all(box.id in state.filled for box in self.card if box.face == face)

    def _is_joker(self, entry):
        is_alike = len(set(numbers(entry.hand))) == 1
        return is_alike and "when" in self.joker and self._all_hold(self.joker["when"], entry)

    def _entry(self, state, hand, roll, box):
        blank, shown = Entry(state, hand, roll, box, [], 0), numbers(hand)
        used, score = self._used(box.patterns, hand), box.score[:roll][-1]
        is_joker, values = self._is_joker(blank), self.joker.get("values", "not always")
        if is_joker and box.takes_joker and not used and self._all_hold(values, blank):
            used = shown
        if not self._all_hold(box.when, blank):
            used = []
        for names, own in self.joker.get("scores", {}).items():
            if is_joker and box.id in self.select(names):
                used, score = shown if amount(own, shown, shown) else [], own
        return blank._replace(used=used, points=int(amount(score, shown, used)) if used else 0)

    def _legal(self, entries):
        state, hand = entries[0].state, entries[0].hand
        if order := self.file.get("order"):
            waiting = [
                each for each in map(self.select, listed(order["boxes"])) if each - state.filled
            ]
            due = min(waiting, key=lambda group: len(group & state.filled), default=self.boxes)
            exceptions = order.get("except", {}).values()
            return [
                entry
                for entry in entries
                if entry.box.id in due or any(self._applies(each, entry) for each in exceptions)
            ]
        if not self._is_joker(entries[0]):
            return entries
        own = {box.id for box in self.card if box.face == numbers(hand)[0]}
        allowed = joker_boxes(self.joker, self.select, own, state.filled)
        return [entry for entry in entries if entry.box.id in allowed]

    def _move(self, entry):
        state, box = entry.state, entry.box
        after = self._write(state, box, entry.points, len(entry.used))
        payoff = entry.points
        for clause in self.payoffs:
            if self._applies(clause, entry):
                payoff = self._pays(clause, entry)
        times = list(state.times)
        for number, bonus in enumerate(self.bonuses):
            if self._applies(bonus, entry) and times[number] < bonus.get("limit", 1):
                payoff += self._pays(bonus, entry)
                times[number] += "limit" in bonus
        after = after._replace(times=tuple(times))
        payoff *= self.weights[box.column]
        for total, old, new in zip(self.totals, state.totals, after.totals, strict=True):
            payoff += total.paid(new) - total.paid(old)
        if self.file.get("times") == "turn number":
            payoff *= len(after.filled)
        return Move(box.id, entry.points, payoff, after)

    def _pays(self, clause, entry):
        value = listed(clause["pays"])[: entry.roll][-1]
        return amount(value, numbers(entry.hand), entry.used, entry.points)

    def _applies(self, clause, entry):
        if entry.box.id not in self.select(clause.get("boxes", "all")):
            return False
        return self._all_hold(clause["when"], entry)

    def _all_hold(self, conditions, entry):
        return all(self._holds(tidy(condition), entry) for condition in listed(conditions))

    def _holds(self, condition, entry):
        if "not" in condition.split():
            return not self._holds(condition.replace("not ", "", 1), entry)
        if condition == "always":
            return True
        if condition == "made":
            return entry.points > 0
        if condition == "matching box filled":
            return self._matching_filled(entry.state, entry.hand)
        if found := re.fullmatch(r"roll (\d+)", condition):
            return entry.roll == int(found[1])
        if found := re.fullmatch(r"(\d+) used (die|dice)", condition):
            return len(entry.used) == int(found[1])
        if found := re.fullmatch(r"(\d+) or more used dice", condition):
            return len(entry.used) >= int(found[1])
        if found := re.fullmatch(r"extra (.+)", condition):
            return self._is_extra(found[1], entry.state, entry.hand)
        if found := re.fullmatch(r"(.+) made", condition):
            return self.select(found[1]) <= entry.state.made
        return bool(self._used((condition,), entry.hand))
