"""Every screen and sheet of the page, and how a person gets there."""

from pathlib import Path
from typing import NamedTuple

from tests.support.browsing import Tab


class Scene(NamedTuple):
    name: str
    """The `data-sheet` of its sheet, or else the `data-screen` of its screen."""
    start: str
    """A record to open, or a link."""
    taps: str = ""
    """The hooks of the controls that lead from there to the scene."""
    shows: str = ""
    """Words to wait for, where a worker has a part in drawing the scene."""
    script: str = ""
    """What happens there without a tap."""


class Stage:
    """Shows a scene in a tab, as often as it is asked to."""

    def __init__(self, tab: Tab, scene: Scene):
        self._tab = tab
        self._scene = scene
        self._link = scene.start
        self._stored = {}
        if not scene.start.startswith("#/"):
            tab.ask("restore", {}, "#/")
            tab.open_file(scene.start).is_at("table")
            self._link = tab.link
            self._stored = tab.stored()

    def show(self):
        """An earlier tap may still be on its way to another screen, and so gets one more try."""
        try:
            self._set_up()
        except AssertionError:
            self._set_up()

    def _set_up(self):
        tab = self._tab
        scene = self._scene
        tab.ask("restore", self._stored, self._link)
        tab.tap(*scene.taps.split()).rest()
        if scene.script:
            tab.driver.evaluate(scene.script)
        if scene.shows:
            tab.sees(scene.shows)
        tab.is_at(scene.name)


FAMILY = """players: Ann, Bob
seat: Bob=scored
Ann: 11666 keep 666 26666 keep 6666 66666 yahtzee
Bob: yahtzee 50
Ann: chance 22
Bob: threes 9
"""
BOBS_TURN = FAMILY + "Ann: ones 3\n"
SIX = f"players: Grandma, Grandpa, {'W' * 40}, Christopher, Ed, Flo\naim: win\nGrandma: 23446"
TUTORED = "players: Ann\nseat: Ann=trained\nAnn: 11666"
COMPUTERS_TURN = "players: Ann, Hal\nseat: Hal=computer\nAnn: chance 20"
FINISHED = (Path(__file__).parents[2] / "data/records/game.txt").read_text(encoding="utf-8")
DELETE_IN_ANOTHER_TAB = "[localStorage.clear(), dispatchEvent(new Event('storage'))]"

SCENES = {
    "first visit": Scene("home", "#/"),
    "new game": Scene("home", FAMILY, "tab-play add-player add-computer aim-target"),
    "saved game": Scene("manage", FAMILY, "tab-play manage-*"),
    "deleting": Scene("delete", FAMILY, "tab-play manage-* delete"),
    "dice awaited": Scene("table", FAMILY, "key-3"),
    "advice": Scene("table", FAMILY + "Ann: 23446", "more-moves"),
    "joker": Scene("table", FAMILY + "Ann: 44444"),
    "six players": Scene("table", SIX, shows="to win"),
    "scores only": Scene("table", BOBS_TURN),
    "computer": Scene("table", COMPUTERS_TURN),
    "result": Scene("table", FINISHED),
    "tutor": Scene("tutor", TUTORED, "box-ones"),
    "why not": Scene("why-not", FAMILY + "Ann: 44444", "box-ones"),
    "points": Scene("points", BOBS_TURN, "box-three_of_a_kind"),
    "another yahtzee": Scene("another-yahtzee", BOBS_TURN, "another-yahtzee"),
    "menu": Scene("menu", FAMILY, "menu"),
    "link": Scene("link", FAMILY, "menu link"),
    "settings": Scene("edit-settings", FAMILY, "menu edit-settings aim-target"),
    "dice of a turn": Scene("edit-turn", FAMILY, "box-yahtzee roll-0-die-0 key-2"),
    "points of a turn": Scene("edit-turn", FAMILY, "box-chance points-23"),
    "seat": Scene("edit-seat", FAMILY, "seat-0 start-card"),
    "empty position": Scene("position", "#/advise/new"),
    "position in doubt": Scene("position", "#/advise?open=chance&total=200&against=open=ones"),
    "review": Scene("review", FINISHED, "review"),
    "second try": Scene("quiz", FINISHED, "review retry-0"),
    "practice": Scene("quiz", "#/practise", "show-me"),
    "bad link": Scene("trouble", "#/nowhere"),
    "deleted": Scene("deleted", FAMILY, script=DELETE_IN_ANOTHER_TAB),
    # This comes last, since a tap in it changes the words that other scenes wait for.
    "languages": Scene("language", "#/", "language"),
}
