"""The parts that a game is made of. A set of boxes is a mask: bit `i` stands for box `i`."""

from typing import Literal, NamedTuple, TypeAlias

JOKERS = ("forced", "free", "original", "none")
"""The named Jokers: those of `jokers.toml`, and none at all."""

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
    number_colours: tuple[str, ...] = ()
    """The colour of each number, where it is the same on every die. Such dice are not painted."""

    @property
    def palette(self) -> tuple[str, ...]:
        """The colours in use, in the order in which they first appear."""
        return tuple(dict.fromkeys(self.face_colours))

    @property
    def face_colours(self) -> tuple[str, ...]:
        """The colour of each face that can be told from the others."""
        return self.number_colours or tuple(colour for die in self.colours for colour in die)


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
    one_colour: bool = False
    """Whether groups of dice alike must all have the same colour."""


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


class Box(NamedTuple):
    """One box of the card. It scores when any of its patterns shows, and 0 otherwise."""

    id: str
    title: str
    kind: str
    """The id without the column: the boxes of one kind differ only in their column."""
    patterns: tuple[Pattern, ...]
    score: tuple[Amount, ...]
    """By roll; the last entry holds for all later rolls."""
    takes_joker: bool
    column: int = 0
    weight: float = 1
    when: tuple[Condition, ...] = ()
    """What must also hold for it to score."""

    @property
    def face(self) -> int | None:
        """The face that an upper box counts; None for a lower box."""
        first = self.patterns[0]
        return first.numbers[0] if len(self.patterns) == 1 and first.kind == "face" else None


class Clause(NamedTuple):
    """What is paid or allowed in some boxes when all its conditions hold."""

    name: str
    boxes: int
    when: tuple[Condition, ...]
    pays: tuple[Amount, ...] = ()
    """By roll; the last entry holds for all later rolls."""
    points: int = 0
    """What a bonus writes on the card each time."""
    limit: int = 0
    """How many times a bonus is paid at most; 0 if there is no limit."""


class Place(NamedTuple):
    """Some boxes for a Joker to go in."""

    boxes: int
    matching: bool = False
    """Whether they include the upper box of the dice's own number."""


class Joker(NamedTuple):
    """What is special about dice that are all alike, `when` some conditions hold."""

    name: str
    """One of `JOKERS`; empty for a rule file's own."""
    when: tuple[Condition, ...]
    """They hold only for dice that are all alike."""
    goes: tuple[Place, ...]
    """The dice must go in the first of these that has an open box."""
    values: tuple[Condition, ...]
    """When they fit every box that `takes_joker`; empty if they never do."""
    scores: tuple[tuple[int, Amount], ...]
    """Boxes, and the card points that the dice get there in place of the box's own."""

    @property
    def title(self) -> str:
        """What a sentence that begins with it calls it."""
        return f"The {self.name} Joker rule" if self.name else "The Joker rule"


class Tier(NamedTuple):
    """A bonus that a running total earns. It comes on top of those of the lower tiers."""

    name: str
    reach: int
    pays: float
    points: int
    """What it writes on the card."""


class Counter(NamedTuple):
    """A running total over some boxes, which matters only until it reaches `goal`.

    Reaching the goal pays the last tier of a bonus, sets a flag that conditions test, ends a bonus
    that has a limit, or ends the game. The *bank* of spare rolls is a counter too: it counts no
    boxes, can fall, and never passes its goal.
    """

    name: str
    role: Literal["bonus", "flag", "limit", "lives", "bank"]
    boxes: int
    tally: Tallied | Literal["times", "rolls"]
    goal: int
    tiers: tuple[Tier, ...] = ()
    when: tuple[Condition, ...] = ()
    """What it counts the `times` of."""

    @property
    def is_flag(self) -> bool:
        """Whether payoffs depend on its having reached its goal."""
        return self.role in ("flag", "limit")

    @property
    def is_paid(self) -> bool:
        return any(tier.pays for tier in self.tiers)

    def paid_at(self, value: int) -> float:
        """All that it has paid once it stands at `value`."""
        return sum(tier.pays for tier in self.tiers if tier.reach <= value)

    def points_at(self, value: int) -> int:
        """All that it has written on the card by then."""
        return sum(tier.points for tier in self.tiers if tier.reach <= value)


class Order(NamedTuple):
    """Groups of boxes that take turns, the boxes left until the end, and the exceptions."""

    groups: tuple[int, ...]
    last: int
    exceptions: tuple[Clause, ...]
    deducts: bool = False
    """Whether a box of the wrong group may stay filled, with its payoff subtracted."""
