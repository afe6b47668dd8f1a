"""Using the page as a person does: by what its controls are called."""

import re

from playwright.sync_api import expect

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update"]
PATIENCE = 25_000
expect.set_options(timeout=PATIENCE)


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site
        page.set_default_timeout(PATIENCE)

    def go(self, link=""):
        self.page.goto(self.site + link)
        expect(self.page.locator(".loading")).to_have_count(0)
        return self

    def another(self):
        """A second tab at the same address."""
        return Tab(self.page.context.new_page(), self.site).go(self.link)

    @property
    def link(self):
        return self.page.url.removeprefix(self.site)

    def tap(self, *names):
        """Tap the buttons or links whose names begin so, one after another."""
        for name in names:
            start = re.compile(re.escape(name).join(["^", r"(?!\w)"]))
            within = self.page.locator("dialog[open], body:not(:has(dialog[open])) > *")
            button, link = (within.get_by_role(role, name=start) for role in ("button", "link"))
            button.or_(link).first.click()

    def type(self, dice):
        self.page.keyboard.type("".join(map(str, dice)))

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(str(text))

    def choose(self, label):
        self.page.get_by_role("radio", name=label, exact=True).check()

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text)

    def prompts(self, text):
        self.sees(text, ".prompt")

    def start(self, seats, game=None, dice="Real dice", aim="Average"):
        """Begin a game from the first screen. `seats` gives each name its help."""
        if game:
            self.page.get_by_role("combobox", name="Game").select_option(game)
        for number, (name, help) in enumerate(seats.items(), start=1):
            if number > 1:
                self.tap("+ Player")
            self.fill(f"Name of player {number}", name)
            self.page.get_by_label(f"Help for player {number}").select_option(label=help)
        self.choose(dice)
        self.choose(aim)
        self.tap("Start")
        self.prompts("Turn 1 of")
        return self

    def open_file(self, content, name="game.txt"):
        data = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "text/plain", "buffer": data}
        self.page.get_by_label("Open a file").set_input_files(file)

    def saved_file(self):
        with self.page.expect_download() as download:
            self.tap("Save as a file")
        return download.value.path()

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
