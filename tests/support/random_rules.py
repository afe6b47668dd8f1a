"""Small random rule files that use the whole rule language, and mangled copies of rule files."""

import copy
import datetime

COLOURS = ["red", "blue", "green"]
TALLIES = ["card points", "used dice", "zeros", "boxes made"]
SCORES = ["sum of all dice", "sum of used dice", "2 per used die", "sum of unused dice", 4, 7, 0]
SCORES += ["2 times sum of used dice + 1", "3 per unused die + 1"]
AMOUNTS = [
    *SCORES,
    "card points",
    "-1 per used die",
    "0.5 times card points - 2",
    "9 - sum of all dice",
    -3,
    2.5,
]


class RuleWriter:
    """Writes one valid rule file, as a dict."""

    def __init__(self, random):
        self.random = random
        self.painted = self.sometimes(0.25)
        self.dice = random.randint(2, 3) if self.painted else random.choice([1, 2, 2, 3, 3, 4])
        self.sides = random.randint(2, 3 if self.painted or self.dice == 4 else 5)
        self.rolls = random.choice([1, 2, 2, 3, 3, 4])
        self.columns = random.choice([[1], [1], [1], [1], [1], [2], [1, 3], [1, 0.5]])
        self.colours = [random.choices(COLOURS, k=self.sides) for _ in range(self.dice)]
        self.palette = sorted({colour for die in self.colours for colour in die})
        self.boxes = self.write_boxes()

    def sometimes(self, chance):
        return self.random.random() < chance

    def some(self, write, most):
        return [write() for _ in range(self.random.randint(1, most))]

    def document(self):
        random = self.random
        file = {"dice": self.dice, "sides": self.sides, "rolls": self.rolls, "boxes": self.boxes}
        file["columns"] = self.columns
        if self.painted:
            file["colours"] = [" ".join(die) for die in self.colours]
        if self.sometimes(0.3):
            file["order"] = self.order()
        if "yahtzee" in self.boxes:
            jokers = ["forced", "free", "none"] + ["original"] * ("order" not in file)
            file["joker"] = random.choice(jokers)
        if self.sometimes(0.2):
            file["lives"] = random.randint(1, 2)
        if self.sometimes(0.1) and "order" not in file:
            bonus = {"reach": random.randint(1, 12), "points": 9}
            return file | {"zero_by_choice": True, "bonuses": {"sum": bonus}}
        if self.sometimes(0.2):
            file["times"] = "turn number"
        if self.sometimes(0.3):
            file["wins"] = "lowest"
        if self.sometimes(0.5):
            file["payoffs"] = named("payoff", self.some(self.payoff, 3))
        if self.sometimes(0.8):
            file["bonuses"] = named("bonus", self.some(self.bonus, 2))
        return file

    def write_boxes(self):
        random = self.random
        count = random.randint(2, 3) if len(self.columns) > 1 else random.randint(2, 5)
        faces = random.sample(range(1, self.sides + 1), random.randint(0, min(2, count - 1)))
        boxes = {f"face_{n}": {"pattern": f"{n}s", "score": "sum of used dice"} for n in faces}
        if self.sometimes(0.7):
            boxes["yahtzee"] = {"pattern": "all alike", "score": random.randint(5, 20)}
        for name in ["first", "second", "third", "fourth", "fifth"][: count - len(boxes)]:
            boxes[name] = {
                "pattern": self.some(self.pattern, 2),
                "score": random.choice(SCORES),
                "joker": self.sometimes(0.6),
            }
        return dict(random.sample(list(boxes.items()), len(boxes)))

    def pattern(self):
        random = self.random
        size, face = random.randint(1, self.dice), random.randint(1, self.sides)
        patterns = [
            "anything",
            f"{face}s",
            f"{size} alike",
            f"{size} or more alike",
            f"run of {min(size, self.sides)}",
            " ".join(str(random.randint(1, self.sides)) for _ in range(size)),
            f"sum at least {face * self.dice}",
            f"sum at most {face * self.dice}",
        ]
        if size < self.dice:
            patterns += [f"{size} alike + {random.randint(1, self.dice - size)} alike"] * 2
        if self.painted:
            patterns += [f"{random.choice(self.palette)} dice"] * 3
            patterns += [f"{size} of a colour", f"{size} or more of a colour"] * 2
            patterns += [f"{min(size, len(self.palette))} colours"] * 2
            if size < self.dice and len(self.palette) > 1:
                patterns += [f"{size} of a colour + 1 of a colour"] * 3
        return random.choice(patterns)

    def condition(self, *, of_legality=False):
        random = self.random
        box = random.choice(list(self.boxes)[:2] + ["yahtzee"] * ("yahtzee" in self.boxes))
        conditions = [
            "always",
            "made",
            f"roll {random.randint(1, self.rolls)}",
            f"{random.randint(0, self.dice)} used dice",
            f"{random.randint(1, self.dice)} or more used dice",
            f"extra {box}",
            "matching box filled",
            self.pattern(),
            *[f"{box} made"] * (0 if of_legality else 2),
        ]
        condition = random.choice(conditions)
        return f"not {condition}" if self.sometimes(0.25) else condition

    def selection(self):
        return self.some(lambda: self.random.choice([*self.boxes, "all", "upper", "lower"]), 2)

    def payoff(self):
        payoff = {"pays": self.some(lambda: self.random.choice(AMOUNTS), self.rolls)}
        if self.sometimes(0.7):
            payoff["boxes"] = self.selection()
        if self.sometimes(0.7):
            payoff["when"] = self.some(self.condition, 2)
        return payoff

    def bonus(self):
        random = self.random
        if self.sometimes(0.5):
            return {"when": self.condition(), "points": 10} | self.payoff()
        counts = random.choice(TALLIES)
        reach = random.randint(1, {"card points": 10, "used dice": 5}.get(counts, 2))
        bonus = {"boxes": self.selection(), "counts": counts, "reach": reach, "points": 6}
        return bonus | random.choice([{}, {}, {"pays": -4}, {"pays": 1.5}, {"pays": False}])

    def order(self):
        random = self.random
        names = random.sample(list(self.boxes), len(self.boxes))
        order = {"last": names.pop()} if self.sometimes(0.3) else {}
        cuts = sorted({0, len(names), *random.choices(range(len(names)), k=2)})
        order["boxes"] = [names[cuts[i] : cuts[i + 1]] for i in range(len(cuts) - 1)]
        if self.sometimes(0.7):
            order["except"] = named("jump", self.some(self.exception, 2))
        return order

    def exception(self):
        when = self.some(lambda: self.condition(of_legality=True), 2)
        return {"boxes": self.selection(), "when": when}


class HouseRuleWriter(RuleWriter):
    """Adds a Joker of its own, tiers, limits and card points that vary. Some contradict others."""

    def __init__(self, random):
        self.by_number = []
        super().__init__(random)
        if not self.painted and self.dice > 1 and self.sometimes(0.4):
            self.by_number = random.choices(COLOURS[:2], k=self.sides)
        self.boxes = self.write_boxes()
        self.boxes.setdefault("yahtzee", {"pattern": "all alike", "score": 9})
        for box in self.boxes.values():
            if self.sometimes(0.25):
                box["score"] = [random.choice(SCORES), box["score"]]
            if self.sometimes(0.2):
                box["when"] = self.early_condition()

    def document(self):
        file = super().document()
        file.pop("zero_by_choice", None)
        if self.by_number:
            file["colours"] = " ".join(self.by_number)
        if self.sometimes(0.8):
            file["joker"] = self.joker(has_order="order" in file)
        return file

    def pattern(self):
        if not (self.painted or self.by_number) or self.sometimes(0.6):
            return super().pattern()
        size, colour = self.random.randint(1, self.dice), (self.by_number or self.palette)[0]
        patterns = [f"{colour} dice", f"{size} of a colour", f"{size} or more alike of one colour"]
        if self.by_number.count(colour) > 1 and size < self.dice:
            patterns += [f"{size} alike + 1 alike of one colour"] * 3
        return self.random.choice(patterns)

    def early_condition(self):
        """One that does not ask what the box scores."""
        while (text := self.condition()).removeprefix("not ") == "made" or "used" in text:
            pass
        return "yahtzee made" if self.sometimes(0.3) else text

    def joker(self, *, has_order):
        random, joker = self.random, {}
        if self.sometimes(0.7):
            joker["when"] = self.some(self.early_condition, 2)
        if self.sometimes(0.7) and any(box.get("joker") for box in self.boxes.values()):
            joker["values"] = self.early_condition()
        if self.sometimes(0.8) and not has_order:
            places = [*self.boxes, "matching", "matching", "lower"]
            joker["goes"] = [
                *self.some(lambda: random.sample(places, random.randint(1, 2)), 2),
                "all",
            ]
        if self.sometimes(0.4):
            joker["scores"] = {name: random.choice(SCORES) for name in self.selection()}
        return joker

    def bonus(self):
        bonus = super().bonus()
        if "when" in bonus:
            return bonus | {"limit": self.random.choice([0, 1, 1, 1, 2])}
        reach = [bonus["reach"] + more for more in (0, 1, 3)]
        return bonus | {"reach": reach, "points": self.some(lambda: self.random.randint(0, 9), 3)}

    def exception(self):
        return {"boxes": self.selection(), "when": self.some(self.condition, 2)}


def named(prefix, tables):
    return {f"{prefix}_{index}": table for index, table in enumerate(tables)}


JUNK = [0, 1, -1, 7, 2.5, 10**6, 10**18, float("inf"), float("nan"), True, False]
JUNK += [
    "",
    " ",
    "+",
    "not",
    "made",
    "all",
    "0s",
    "0 alike",
    "99 alike",
    "run of 0",
    "²s",
    "\x1b[2J",
]
JUNK += ["extra", "extra upper", "roll 0", "1e9 per used die", "9" * 400, "red dice", "yahtzee"]
JUNK += [[], [[]], [1, "a"], [["ones"]], [{}], {}, {"a": {}}, datetime.date(2020, 1, 2)]
KEYS = ["extends", "format", "colours", "columns", "order", "lives", "joker", "when", "reach"]
KEYS += ["pays", "points", "boxes", "last", "except", "upper_bonus", "", "a.b", "Ones", "\n"]


def mangle(document, random):
    """A copy with one key removed, renamed, added, or given another value."""
    document = copy.deepcopy(document)
    places = list(_places(document))
    table, key = random.choice(places if random.random() < 0.7 else places[: len(document)])
    other_table, other_key = random.choice(places)
    value = copy.deepcopy(random.choice([random.choice(JUNK), other_table[other_key]]))
    match random.randrange(5):
        case 0:
            del table[key]
        case 1:
            table[random.choice([key[1:], key.upper(), *KEYS])] = table.pop(key)
        case 2:
            table[random.choice(KEYS)] = value
        case _:
            table[key] = value
    return document


def _places(table):
    yield from ((table, key) for key in table)
    for value in table.values():
        if isinstance(value, dict):
            yield from _places(value)
