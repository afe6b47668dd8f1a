"""Using the page as a person does: with a finger, on the controls that `data-do` names.

Nothing here waits for a time. The clock by which the page tells a double tap from two taps is set
by probe.js, so a test means the same on a fast machine and a busy one.
"""

import json
import re
import time
from functools import partial
from pathlib import Path

from tests.support.browsers import PATIENCE, Chromium, Driver

PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8").strip().rstrip(";")
_NO_PROBE = "no probe"
_SLIP = 4
"""Pixels by which the second half of a double tap misses the first."""


def wait_for(look, what, is_right=bool):
    """Look until the answer is right, and return it."""
    deadline = time.monotonic() + PATIENCE
    pause = 0.01
    while not is_right(seen := look()):
        assert time.monotonic() < deadline, f"Waited for {what}, but saw {seen!r}."
        time.sleep(pause)
        pause = min(2 * pause, 0.25)
    return seen


class Tab:
    """The page in any browser."""

    def __init__(self, driver: Driver, site: str):
        self.driver = driver
        self.site = site
        self.taps = 0
        self._seed = None
        self._spot = None
        self._errors = []

    def ask(self, name, *arguments):
        """Call a function of probe.js, which is put into the page if that is new."""
        call = f"probe.{name}(...{json.dumps(arguments)})"
        answer = self.driver.evaluate(f"window.probe ? {call} : '{_NO_PROBE}'")
        if answer != _NO_PROBE:
            return answer
        self.driver.evaluate(f"({PROBE})")
        if self._seed is not None:
            self.tame(self._seed + 1)
        return self.ask(name, *arguments)

    def until(self, name, *arguments):
        return wait_for(lambda: self.ask(name, *arguments), f"{name}{arguments}")

    def tame(self, seed):
        """Seed the dice, let the computer wait until it is urged, and keep files in the page."""
        self._seed = seed
        self.ask("tame", seed)
        return self

    def errors(self):
        """What the page's scripts have thrown."""
        return self._errors + self.driver.evaluate("window.probe?.errors ?? []")

    def go(self, link=""):
        self.driver.visit(self.site + link)
        return self.rest()

    def reload(self):
        self._errors = self.errors()
        self.driver.reload()
        return self.rest()

    def rest(self):
        """Wait until the screen is drawn whole."""
        wait_for(lambda: not self.ask("isBusy"), "the page to load")
        return self

    def resize(self, width, height):
        self.driver.resize(width, height)
        wait_for(lambda: self.ask("size"), "a new size", lambda size: size[1] == height)
        return self

    @property
    def link(self):
        return self.driver.evaluate("location.hash")

    def tap(self, *hooks):
        """Touch the screen where each control is. It must be that control which gets the tap."""
        for hook in hooks:
            try:
                wait_for(partial(self.try_tap, hook), f"the control {hook}")
            except AssertionError as error:
                words = self.ask("text", "#notice, .loading, .prompt, .narrow, dialog")
                error.add_note(f"The page says: {words}")
                raise
        return self

    def double_tap(self, *hooks):
        for hook in hooks:
            self.tap(hook).echo()
        return self

    def try_tap(self, hook):
        """Say whether the control was there, and stayed in its place until it was tapped."""
        self._spot = self.ask("aim", hook)
        if not self._spot:
            return False
        self.driver.touch(*self._spot)
        outcome = self.until("outcome")
        if outcome == "moved":
            return False
        assert outcome == "hit", f"The tap on {hook} {outcome}."
        self.taps += 1
        return True

    def echo(self):
        """Make a double tap of the last tap. The page has redrawn, which is the worst case."""
        x, y = self._spot
        self.until("echo")
        self.driver.touch(x + _SLIP, y - _SLIP)

    def roll(self, dice):
        """Tap in some dice."""
        return self.tap(*(f"key-{die}" for die in dice))

    def write(self, box, points):
        """Take a turn that is only a box and its points."""
        return self.tap(f"box-{box}", f"points-{points}")

    def fill(self, hook, text):
        self.until("fill", hook, str(text))
        return self

    def choose(self, hook, value):
        self.until("choose", hook, str(value))
        return self

    def sees(self, text, where="body"):
        """Some text, or a match of a pattern, appears in what a selector names."""
        pattern = re.compile(re.escape(text)) if isinstance(text, str) else text
        wait_for(lambda: self.ask("text", where), f"{text!r} in {where}", pattern.search)
        return self

    def is_at(self, scene):
        """The sheet, or else the screen, has this name."""
        wait_for(lambda: self.ask("scene"), scene, lambda name: name == scene)
        return self

    def has_totals(self, text):
        """The players' tabs have these names and totals, whatever their chances are."""
        chance = r"(?: [<>]?\\d+% *)?"
        return self.sees(re.compile(re.sub(r"(?<=\d)(?=[A-Z])", chance, text)), ".seats")

    def prompts(self, text):
        return self.sees(text, ".prompt")

    def foretells(self, *changes):
        """The editor says that these things will change."""
        for change in changes:
            self.sees(change, ".changes")
        return self

    def shows(self, seat=0, **rows):
        """The card has these texts, by the hook of each row."""
        for row, text in rows.items():
            hooks = f'[data-row="{row}"], [data-row="{row.replace("_", "-")}"]'
            cell = f'main :is({hooks}) [data-seat="{seat}"]'
            whole = re.compile(f"^{re.escape(str(text))}$")
            self.sees(whole, f"{cell} .value, {cell}:not(:has(.value))")
        return self

    def dice(self):
        """The dice on the table."""
        return "".join(self.ask("data", ".tray .die", "number"))

    def start(self, seats, game=None, dice="real", aim="mean", target=None):
        """Begin a game from the first screen. `seats` gives each name its help."""
        if game:
            self.choose("game", game)
        for seat, (name, help) in enumerate(seats.items()):
            if seat:
                self.tap("add-player")
            self.fill(f"name-{seat}", name).choose(f"help-{seat}", help)
        self.tap(f"dice-{dice}", f"aim-{'target' if target else aim}")
        if target:
            self.fill("target", target)
        return self.tap("start").prompts("Turn 1 of")

    def open_file(self, content, name="game.txt"):
        data = content.encode() if isinstance(content, str) else content
        self.until("openFile", name, list(data))
        return self

    def stored(self):
        return self.driver.evaluate("({ ...localStorage })")

    def stored_games(self):
        return {key: text for key, text in self.stored().items() if " game " in key}


class ChromiumTab(Tab):
    """With what only Playwright offers: its `page`, the keyboard, downloads and more tabs."""

    def __init__(self, page, site):
        super().__init__(Chromium(page), site)

    @property
    def page(self):
        return self.driver.page

    @page.setter
    def page(self, page):
        self.driver = Chromium(page)

    def another(self):
        """A second tab at the same address."""
        return ChromiumTab(self.page.context.new_page(), self.site).go(self.link)

    def control(self, hook):
        """The control with a hook, in the sheet if one is open, and on the card that is shown."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open])) > *")
        return within.locator(f'[data-do="{hook}"]:visible:not(.other *)').first

    def type(self, dice):
        self.page.keyboard.type("".join(map(str, dice)))

    def download(self):
        with self.page.expect_download() as download:
            self.tap("save-file")
        return download.value

    def saved_file(self):
        return self.download().path()

    def position_link(self):
        link = self.tap("menu", "link").control("link-text").input_value()
        self.tap("close")
        return link.removeprefix(self.site)

    def moves(self):
        """Each listed move, with its value as it is shown."""
        read = """rows => rows.map(({ cells: [move, value] }) => [
            move.textContent + (move.querySelector("[role=img]")?.ariaLabel ?? ""),
            value.textContent])"""
        self.rest()
        if (more := self.page.locator("#more-moves:not([open]) summary")).count():
            more.dispatch_event("click")
            self.page.locator("#more-moves table").wait_for()
        return [tuple(row) for row in self.page.locator(".moves tbody tr").evaluate_all(read)]
