"""The page in Chromium, Firefox and WebKit, with real pointer events at a phone's width.

With YAHTZEE_SCREENSHOTS=FOLDER, each scene is photographed there, upright and sideways.
"""

import io
import os
import random
import re
from collections import Counter
from pathlib import Path

import pytest

import yahtzee_solver as ys
from tests.support.browsers import SIDEWAYS, UPRIGHT
from tests.support.browsing import wait_for
from tests.support.random_taps import RandomTapper
from tests.support.scenes import FAMILY, SCENES, Stage
from tests.support.shown_cards import assert_cards_match_record
from yahtzee_solver.web.files import STATIC

pytestmark = pytest.mark.timeout(1200)


def test_a_whole_game_of_double_taps_with_real_dice_goes_on_offline(tab, server, solver_for):
    tab.tame(1).start({"Ann": "advised", "Bob": "scored"})
    is_kept = "Boolean(navigator.serviceWorker.controller)"
    wait_for(lambda: tab.driver.evaluate(is_kept), "the copy for offline use")
    server.files.clear()
    tab.reload()

    solver = solver_for()
    dice = random.Random(1)
    ann = bob = ys.Position.start(solver.rules)
    while not bob.is_over:
        kept = []
        for roll in (1, 2, 3):
            *first, last = (dice.randint(1, 6) for _ in range(5 - len(kept)))
            tab.roll(first).double_tap(f"key-{last}")
            advice = solver.advise([*kept, *first, last], ann, roll=roll)
            kept = advice.best.dice
            if kept is None:
                break
        tab.double_tap("score")
        ann = ann.score(advice.best.box, advice.dice, roll=roll)
        # Bob has the same dice, but gives only his box and its points.
        box = advice.best.box
        tab.double_tap(f"box-{box}", f"points-{ann.card[box]}")
        bob = ann
    tab.prompts(f"Ann and Bob tie on {ann.total:g}!")
    assert_cards_match_record(tab)

    tab.tap("review").sees("no mistakes").tap("save-file")
    review = ys.review(io.StringIO(tab.until("takeSavedFile")))
    assert [game.score for game in review.games] == [ann.total, ann.total]


def test_a_whole_game_for_the_win_against_the_computer(tab):
    tab.tame(2).start({"Ann": "advised", "Hal": "computer"}, dice="page", aim="win")
    tab.sees("%", ".seats")
    buttons = ".dock :is(a, button)[data-next]"
    while (hook := tab.until("data", buttons, "do")[0]) != "review":
        tab.tap(hook)
        if hook == "urge":
            tab.until("data", f"{buttons}:not([data-do=urge])", "do")
    assert assert_cards_match_record(tab).is_over
    tab.tap("review").sees("no mistakes").sees("The chance to win")


def test_every_screen_and_sheet_has_a_scene():
    source = "".join(path.read_text(encoding="utf-8") for path in STATIC.glob("*/*.js"))
    screens = re.findall(r'"data-screen": "(.+?)"', source)
    sheets = re.findall(r'sheets\.open\(\{\s*name: "(.+?)"', source)
    editors = re.findall(r'name(?::| =) "(edit-.+?)"', source)
    assert {*screens, *sheets, *editors} == {scene.name for scene in SCENES.values()}


def test_each_control_gets_its_own_tap_and_suits_a_thumb(tab, request):
    faults = []
    tab.tame(3)
    for title, scene in SCENES.items():
        Stage(tab, scene).show()
        for way, size in {"upright": UPRIGHT, "sideways": SIDEWAYS}.items():
            tab.resize(*size)
            if folder := os.environ.get("YAHTZEE_SCREENSHOTS"):
                name = f"{request.node.callspec.id} {way} {title}.png"
                tab.ask("painted")
                Path(folder, name).write_bytes(tab.driver.screenshot())
            faults += [f"{title}, {way}: {fault}" for fault in tab.ask("faults")]
        tab.resize(*UPRIGHT)
    assert not faults, "\n".join(faults)


def test_a_box_that_covers_others_is_noticed(tab):
    Stage(tab, SCENES["joker"]).show()
    tab.driver.evaluate("""[...document.styleSheets].at(-1).insertRule(
        '[data-row=chance] .box { position: fixed; inset: 0 }')""")
    assert "box-fours lies under box-chance" in tab.ask("faults")
    with pytest.raises(AssertionError, match="went to box-chance"):
        tab.tap("box-fours")


def test_a_second_tap_counts_after_half_a_second_and_is_noticed(tab):
    Stage(tab, SCENES["scores only"]).show()
    tab.tap("seat-0").until("echo")
    tab.echo()
    tab.is_at("edit-seat")
    assert tab.ask("echoes") == ["seat-0"]


def kind_of(control):
    """Controls of one kind differ only in the box, the die or the number that they stand for."""
    hook = re.sub(r"^(box|why|language|open(?!-file)|manage)-.*|\d+", r"\1", control["name"])
    return hook, control["look"]


@pytest.mark.parametrize("reach", ["each kind", pytest.param("all", marks=pytest.mark.slow)])
def test_a_double_tap_does_no_more_than_a_single_one(reach, tab):
    faults = []
    tried = Counter()
    tab.tame(4)
    for title, scene in SCENES.items():
        stage = Stage(tab, scene)
        stage.show()
        for control in tab.ask("controls"):
            kind = kind_of(control)
            is_due = reach == "all" or not tried[kind]
            # A reload takes the probe away with it.
            if not (is_due and control["is_enabled"]) or control["name"] == "reload":
                continue
            tried[kind] += 1
            tab.double_tap(control["place"])
            faults += [f"{title}: {control['name']}, then {name}" for name in tab.ask("echoes")]
            stage.show()
    assert not faults, "\n".join(faults)
    assert len(tried) > 60


def test_a_double_tap_is_known_by_the_browsers_own_clock(tab):
    """A busy machine may part two taps too far, and then they are tried again."""
    stage = Stage(tab, SCENES["scores only"])
    tab.ask("useRealClock")

    def double_tap():
        stage.show()
        x, y = wait_for(lambda: tab.ask("hasRested") and tab.ask("aim", "seat-0"), "a pause")
        tab.driver.touch(x, y)
        tab.driver.touch(x, y)
        first, second = wait_for(lambda: tab.ask("releases"), "two", lambda all: len(all) == 2)
        return second - first

    wait_for(double_tap, "two quick taps", lambda gap: gap < 380)
    assert tab.ask("outcome") == "hit"
    assert tab.ask("echoes") == []


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 9))]
)
def test_after_any_taps_the_card_is_pythons_replay_of_the_saved_record(seed, tab, request):
    tapper = RandomTapper(tab, f"{request.node.callspec.id}")
    tapper.begin(FAMILY if seed % 2 == 0 else None)
    while len(tapper.steps) < 100 or not tapper.has_tried_everything:
        tapper.step()
        assert_cards_match_record(tab)
