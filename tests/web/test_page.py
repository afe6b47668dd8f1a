"""The page in Chromium, on a screen 360 px wide: whole games, the tutor, and every screen."""

import random
import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from tests.support.coach import coachs_adviser
from tests.support.page_advice import assert_shows
from yahtzee_solver.io.dice import parse_hand

CASUAL_GAME = (Path(__file__).parents[2] / "data/records/game.txt").read_text(encoding="utf-8")
SMALL_CONTROLS = """() => [...document.querySelectorAll("button, a, input, select, summary")]
    .map((control) => [control.outerHTML.slice(0, 90), control.getBoundingClientRect()])
    .filter(([, { width, height }]) => width && Math.min(width, height) < 43.9)"""


def test_a_whole_game_offline_has_pythons_advice_and_review(phone, server, solver_for):
    tab = phone(service_workers="allow")
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    tab.start({"Ann": "advised"}, target=250).sees("54%", ".seats")
    server.files.clear()
    tab.page.context.set_offline(True)
    link = tab.link
    tab.page.close()
    tab.page = tab.page.context.new_page()
    tab.go(link)

    solver, dice = solver_for(), random.Random(3)
    position = ys.Position.start(solver.rules)
    while not position.is_over:
        kept = []
        adviser = coachs_adviser(solver, position, target=250)
        for roll in (1, 2, 3):
            new = [dice.randint(1, 6) for _ in range(5 - len(kept))]
            tab.type(new)
            advice = adviser.advise(parse_hand(solver.rules, [*kept, *new]), roll)
            assert_shows(tab, advice)
            tab.page.keyboard.press("Enter")
            if (kept := advice.best.dice) is None:
                position = position.score(advice.best.box, advice.dice, roll=roll)
                break
    tab.prompts(f"Final score: {position.total:g}")
    tab.tap("review")
    (game,) = ys.review(tab.saved_file()).games
    assert game.score == position.total
    ledger = f"Luck{game.luck:+.1f}Given up by moves{-game.mistakes:+.2f}"
    tab.sees(ledger.replace("-", "\u2212"), ".ledger")
    tab.sees("no mistakes")
    assert game.mistakes > 0.1


def test_a_whole_game_against_the_computer_with_the_pages_dice(phone):
    tab = phone().start({"Ann": "advised", "Hal": "computer"}, "yacht-spare-rolls-1", "page")
    tab.tap("menu", "edit-settings", "aim-win").foretells("Average → The win").tap("apply")
    rolled = tab.tap("roll").dice()
    assert tab.tap("undo", "roll").dice() == rolled
    tab.page.evaluate("setInterval(() => document.querySelector('button[data-next]')?.click(), 25)")
    tab.prompts("The review tells").tap("menu")
    ann, hal = ys.review(tab.saved_file()).games
    assert ann.finished and hal.finished
    tab.has_totals(f"Ann {ann.score:g}Hal {hal.score:g}")
    assert ann.aim.lost == hal.aim.lost == 0
    assert not ann.aim.unjudged and not hal.aim.unjudged
    tab.tap("review").sees("no mistakes").sees("The chance to win")


def test_only_a_game_with_a_chance_fetches_the_model(phone, server):
    name = next(name for name in server.files if name.endswith("yahtzee.chances.bin"))
    model = server.files.pop(name)
    tab = phone()
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.start({"Ann": "advised"}).roll("11666").prompts("Keep 6 6 6")
    assert not [url for url in asked if "chances.bin" in url]

    tab.go().start({"Ann": "advised", "Bob": "scored"}, aim="win").roll("11666")
    tab.prompts("expected").sees("not on this device yet")
    server.files[name] = model
    tab.reload().prompts("to win (estimate)").sees("off by")
    tab.sees(re.compile(r"Ann 0 5\d% *Bob 0 4\d%"), ".seats")


def test_a_move_is_tried_again_for_the_win_with_the_rivals_score_in_view(phone):
    card = (
        "card ones=3 twos=6 threes=9 fours=12 fives=15 sixes=18 three_of_a_kind=20 "
        "four_of_a_kind=0 full_house=25 small_straight=30 large_straight=40 yahtzee=0"
    )
    turns = ["Bob: 12555 keep 555 45555 chance 24", "Mia: 12555 keep 555 44555 chance 23"]
    tab = phone().open_file("\n".join([f"Bob: {card}", f"Mia: {card}", *turns]))
    tab.tap("review", "seat-1").sees("mistakes cost 25.0 percentage points")
    tab.tap("retry-0").sees("Play to win, with 213 so far, against Bob (finished on 237).")
    tab.tap("box-chance").prompts("gives up 25.0 percentage points")


def test_the_tutor_speaks_only_before_a_costly_move(phone):
    tab = phone().start({"Ann": "trained"}).roll("11666")
    assert tab.moves() == []
    tab.tap("box-full_house").sees("gives up 11.2 points", "dialog").tap("think-again")
    tab.type("666")
    tab.tap("reroll").prompts("Tap in the 2 new dice").type("26")
    tab.tap("box-twos", "show-me").prompts("Keep 6 6 6 6")
    tab.tap("undo", "undo", "undo", "box-chance", "play-on").prompts("Ann scored 20 in Chance")


def test_a_move_waits_for_the_tutors_chances(phone, server):
    model = "/family/dice/games/yahtzee.chances.bin"
    send, may_send = server.files[model], threading.Event()
    server.files[model] = lambda: may_send.wait() and send()
    tab = phone().start({"Ann": "trained", "Bob": "scored"}, aim="win").roll("11666")
    tab.tap("box-ones").prompts("Working out the chances")
    may_send.set()
    tab.sees("2 in Ones gives up", "dialog").sees("of your chance", "dialog")


def test_scoring_alone_with_bonuses(phone):
    tab = phone().start({"Ann": "scored"})
    tab.write("sixes", 30).write("fives", 20).write("yahtzee", 50).write("fours", "20-pays-120")
    tab.shows(upper_sum=70, upper_par="+25", upper_bonus=35, yahtzee_bonus=100, total=255)
    assert ys.review(tab.tap("menu").saved_file()).games[0].points == 255
    tab.tap("review").sees("Turns without dice", ".ledger")


def test_a_costly_move_is_tried_again_with_its_answer_hidden(phone):
    tab = phone().open_file(CASUAL_GAME).tap("review").sees("21 in Three of a Kind")
    tab.tap("retry-0").prompts("Tap dice to keep, or a box")
    expect(tab.page.locator(".best, .reasons")).to_have_count(0)
    tab.type("5555")
    tab.tap("reroll").prompts("Right!")


def test_the_review_keeps_its_player(phone):
    tab = phone().open_file("Ann: 12345 hs\nBob: 11666 fh\n").tap("menu", "review", "seat-1")
    tab.reload().sees("25 in Full House")


def test_practice_remembers_its_results_and_its_game(phone):
    tab = phone("#/practise").choose("game", "yacht-spare-rolls-1").sees("Little Straight")
    tab.tap("show-me").sees("comes back").tap("tab-play", "tab-practise").reload()
    tab.sees("0 of 1 right").sees("What is the best move?").sees("Little Straight")


def test_names_links_and_files_stay_text(phone):
    name = "<img src=x onerror=alert(1)>"
    tab = phone().start({name: "advised", "Bob": "advised"}).prompts(name)
    tab.go("#/").open_file(f"12345 {name}", f"{name}.txt")
    tab.sees(f"“{name}.txt” was not opened. Line 1", "#notice").sees(name, ".saved")
    tab.go(f"#/advise?open={name}").sees("There is no box “<img")
    assert tab.page.locator("img").count() == 1


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_every_screen_passes_axe_fits_and_suits_a_thumb(width, scheme, phone, axe):
    tab = phone(viewport={"width": width, "height": 800}, color_scheme=scheme)
    tab.page.evaluate(axe)

    def check(text):
        tab.sees(text)
        found = tab.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in found] == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
        assert tab.page.evaluate(SMALL_CONTROLS) == []

    names = ["Ann", "W" * 40, "Cy", "Di", "Ed", "Flo"]
    tab.start(dict(zip(names, ["advised", "trained", *["scored"] * 4], strict=True)))
    check("tap in your roll")
    tab.type("11666")
    check("exact averages")
    tab.tap("box-full_house").type("12345")
    tab.tap("box-ones")
    check("There is a better move")
    tab.tap("play-on", "box-chance")
    check("29")
    tab.tap("close", "seat-0", "box-full_house", "roll-0-die-0", "key-6")
    check("Total: 25 → 0")
    tab.tap("cancel", "seat-0", "start-card")
    check("Tap the filled boxes")
    tab.tap("close", "menu")
    check("Review so far")
    tab.go("#/")
    check("in play")
    tab.open_file(CASUAL_GAME).tap("review")
    check("The costliest moves")
    tab.tap("tab-practise", "show-me")
    check("Next position")
    tab.go("#/advise?open=chance&total=90&against=open=ones,twos;total=99")
    check("One more thing")


def test_a_player_with_a_turn_that_has_no_box_gets_no_advice_and_plays_on(phone):
    tab = phone().open_file("Ann: scored 30\nBob: 12345 large_straight\nAnn: 22333")
    tab.prompts("Tap dice to keep, or a box")
    expect(tab.page.locator("#reasons")).to_have_count(0)
    tab.tap("box-full_house").has_totals("Ann 55Bob 40")
