"""A player who taps the table at random, and often reloads, undoes and corrects."""

import random
from collections import Counter

from tests.support.browsing import Tab

NEVER = ("tab-", "home", "new-position", "review", "play-again", "copy", "reload", "language")
"""The controls that leave the game, or that a driver cannot follow."""
WEIGHTS = {"apply": 12, "undo": 0.7, "close": 0.3, "cancel": 0.3, "menu": 0.3, "key": 3, "box": 2}
"""By the first word of a hook. Any other kind of control weighs 1."""
TEXTS = ("Zoë", "O'Neil, Jr.", "ann", "total", "", "3", "35", "120")
MOST_STEPS = 600


class RandomTapper:
    def __init__(self, tab: Tab, seed: str):
        self._tab = tab
        self._random = random.Random(seed)
        self.steps: list[str] = []
        tab.tame(self._random.randrange(1000))

    def begin(self, record: str | None = None):
        """Take up a record, or else begin a game with any rules, dice and players."""
        if record:
            self._tab.open_file(record).is_at("table")
            return
        helps = ["advised", "trained", "scored", "computer"]
        names = ["Ann", "Bob", "Cy"][: self._random.randint(1, 3)]
        seats = {name: self._random.choice(helps) for name in names}
        game = self._random.choice(["yahtzee", "yacht-spare-rolls-1"])
        self._tab.start(seats, game, dice=self._random.choice(["real", "page"]))

    @property
    def has_tried_everything(self) -> bool:
        assert len(self.steps) < MOST_STEPS, "The taps lead nowhere."
        return {"reload", "undo", "apply"} <= set(self.steps)

    def step(self):
        if self._random.random() < 0.03:
            self._tab.reload()
            self._note("reload")
            return
        control = self._pick_control()
        hook = control["name"]
        if control["options"]:
            value = self._random.choice(control["options"])
            self._tab.choose(hook, value)
            self._note(f"{hook}={value}")
        elif control["takes_text"]:
            text = self._random.choice(TEXTS)
            self._tab.fill(hook, text)
            self._note(f"{hook}={text}")
        elif self._tab.try_tap(hook):
            self._note(hook)
            if self._random.random() < 0.2:
                self._tab.echo()
                self._note("again")

    def _pick_control(self):
        """Each kind has its weight, however many controls it has."""
        controls = [
            control
            for control in self._tab.rest().ask("controls")
            if control["is_enabled"] and not control["name"].startswith(NEVER)
        ]
        kinds = [control["name"].split("-")[0] for control in controls]
        counts = Counter(kinds)
        weights = [WEIGHTS.get(kind, 1) / counts[kind] for kind in kinds]
        return self._random.choices(controls, weights)[0]

    def _note(self, step):
        """pytest shows what was printed if the test fails."""
        self.steps.append(step)
        print(step, end=" ")
