"""Using the page as a person does: with a finger, on the controls that `data-do` names."""

import re
import time

from playwright.sync_api import expect

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update"]
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
PATIENCE = 25_000
ECHO_TIME = 0.43
"""Seconds after which a tap in the same place is a new one, and not half of a double tap."""
expect.set_options(timeout=PATIENCE)

AIM = """control => {
    control.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const spot = { x: x + width / 2, y: y + height / 2, control, run: control.dataset.repeats };
    const last = window.lastSpot;
    window.lastSpot = spot;
    if (!last) return [spot.x, spot.y, true];
    const isNear = last.control === control || Math.hypot(last.x - spot.x, last.y - spot.y) < 44;
    return [spot.x, spot.y, isNear && !(spot.run && spot.run === last.run)];
}"""


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.taps = 0
        self._tapped = 0.0
        page.set_default_timeout(PATIENCE)

    def go(self, link=""):
        self.page.goto(self.site + link)
        expect(self.page.locator(".loading")).to_have_count(0)
        return self

    def reload(self):
        self.page.reload()
        expect(self.page.locator(".loading")).to_have_count(0)
        return self

    def another(self):
        """A second tab at the same address."""
        return Tab(self.page.context.new_page(), self.site).go(self.link)

    @property
    def link(self):
        return self.page.evaluate("location.hash")

    def control(self, hook):
        """The control with a hook, in the sheet if one is open, and on the card that is shown."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open])) > *")
        return within.locator(f'[data-do="{hook}"]:visible:not(.other *)').first

    def tap(self, *hooks):
        """Touch the screen where each control is. Whatever lies on top there gets the tap."""
        for hook in hooks:
            self._touch(*self._aim(hook))
        return self

    def double_tap(self, hook):
        spot = self._aim(hook)
        self._touch(*spot)
        self._touch(*spot)
        return self

    def _aim(self, hook):
        control = self.control(hook).and_(self.page.locator(":not(:disabled)"))
        x, y, would_be_echo = control.evaluate(AIM)
        if would_be_echo:
            time.sleep(max(0, self._tapped + ECHO_TIME - time.monotonic()))
        return x, y

    def _touch(self, x, y):
        self.page.touchscreen.tap(x, y)
        self._tapped = time.monotonic()
        self.taps += 1

    def roll(self, dice):
        """Tap in some dice."""
        return self.tap(*(f"key-{die}" for die in dice))

    def write(self, box, points):
        """Take a turn that is only a box and its points."""
        return self.tap(f"box-{box}", f"points-{points}")

    def type(self, dice):
        self.page.keyboard.type("".join(map(str, dice)))

    def fill(self, hook, text):
        self.control(hook).fill(str(text))
        return self

    def choose(self, hook, value):
        self.control(hook).select_option(str(value))
        return self

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text)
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
            cell = self.page.locator(f'main :is({hooks}) [data-seat="{seat}"]')
            expect(cell.locator(".value").or_(cell).last).to_have_text(str(text))
        return self

    def dice(self):
        """The dice on the table."""
        return "".join(
            self.page.locator(".tray .die").evaluate_all(
                "all => all.map(die => die.dataset.number)"
            )
        )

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
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.control("open-file").set_input_files(file)
        return self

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
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        if (more := self.page.locator("#more-moves:not([open]) summary")).count():
            more.dispatch_event("click")
            self.page.locator("#more-moves table").wait_for()
        return [tuple(row) for row in self.page.locator(".moves tbody tr").evaluate_all(read)]

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def stored_games(self):
        return {key: text for key, text in self.stored().items() if " game " in key}
