"""The parts that a game is made of. A set of boxes is a mask: bit `i` stands for box `i`."""

from typing import Literal, NamedTuple, TypeAlias

Joker: TypeAlias = Literal["forced", "free", "original", "none"]
JOKERS: tuple[Joker, ...] = ("forced", "free", "original", "none")

Measure: TypeAlias = Literal[
    "one", "sum", "used sum", "unused sum", "used dice", "unused dice", "card points"
]
Amount: TypeAlias = tuple[tuple[float, Measure], ...]
"""A sum of terms, each a factor times something measured on the dice."""

Tallied: TypeAlias = Literal["card points", "used dice", "zeros", "boxes made"]
TALLIES: tuple[Tallied, ...] = ("card points", "used dice", "zeros", "boxes made")


class Dice(NamedTuple):
    """The dice of a game. Painted dice give the colour of every face, die by die."""

    number: int
    sides: int
    colours: tuple[tuple[str, ...], ...] = ()

    @property
    def palette(self) -> tuple[str, ...]:
        """The colours in use, in the order in which they first appear."""
        return tuple(dict.fromkeys(colour for die in self.colours for colour in die))


class Pattern(NamedTuple):
    """Something that dice can show. `numbers` are faces, group sizes or a bound, by kind."""

    kind: Literal[
        "anything",
        "face",
        "colour",
        "alike",
        "same colour",
        "run",
        "faces",
        "sum at least",
        "sum at most",
    ]
    numbers: tuple[int, ...] = ()
    or_more: bool = False
    """Whether a group uses all the dice that match it, and not only as many as it needs."""


class Box(NamedTuple):
    """One box of the card. It scores when any of its patterns shows, and 0 otherwise."""

    id: str
    title: str
    kind: str
    """The id without the column: the boxes of one kind differ only in their column."""
    patterns: tuple[Pattern, ...]
    score: Amount
    takes_joker: bool
    column: int = 0
    weight: float = 1

    @property
    def face(self) -> int | None:
        """The face that an upper box counts; None for a lower box."""
        first = self.patterns[0]
        return first.numbers[0] if len(self.patterns) == 1 and first.kind == "face" else None


class Condition(NamedTuple):
    """One test on a box being written."""

    test: Literal[
        "made", "roll", "used dice", "pattern", "extra", "boxes made", "matching box filled"
    ]
    holds: bool = True
    """False negates the test."""
    bounds: tuple[int, int] = (0, 0)
    boxes: int = 0
    pattern: Pattern | None = None


class Clause(NamedTuple):
    """What is paid or allowed in some boxes when all its conditions hold."""

    name: str
    boxes: int
    when: tuple[Condition, ...]
    pays: tuple[Amount, ...] = ()
    """By roll; the last entry holds for all later rolls."""
    points: int = 0
    """What a bonus writes on the card each time."""


class Counter(NamedTuple):
    """A running total over some boxes, which matters only until it reaches `goal`.

    Reaching the goal pays a bonus, sets a flag that conditions test, or ends the game. The *bank*
    of spare rolls is a counter too: it counts no boxes, can fall, and never passes its goal.
    """

    name: str
    role: Literal["bonus", "flag", "lives", "bank"]
    boxes: int
    tally: Tallied | Literal["rolls"]
    goal: int
    pays: float = 0
    points: int = 0
    """What a bonus writes on the card."""


class Order(NamedTuple):
    """Groups of boxes that take turns, the boxes left until the end, and the exceptions."""

    groups: tuple[int, ...]
    last: int
    exceptions: tuple[Clause, ...]
    deducts: bool = False
    """Whether a box of the wrong group may stay filled, with its payoff subtracted."""
