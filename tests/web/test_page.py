"""The page in Chromium, on a screen 360 px wide."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys

ROOT = Path(__file__).parents[2]
CASUAL_GAME = (ROOT / "data/records/game.txt").read_text(encoding="utf-8")
SHELF = "yahtzee /family/dice/ "


def words(rules, option):
    if option.box:
        title = rules.boxes[rules.box_ids.index(option.box)].title
        whole_pay = "" if option.payoff == option.points else f", worth {option.payoff:g}"
        return f"{option.points} in {title}{whole_pay}"
    return "Keep " + " ".join(map(str, option.dice)) if option.dice else "Reroll all"


def assert_shows(tab, advice):
    rules, total = advice.position.rules, advice.position.total
    tab.prompts(words(rules, advice.best))
    scale, shift = (1, total or 0) if advice.objective == "mean" else (100, 0)
    assert [(move, float(value.strip("<>%"))) for move, value in tab.moves()] == [
        (words(rules, each), pytest.approx(each.value * scale + shift, abs=0.1))
        for each in advice.options
    ]


def test_a_whole_game_offline_has_pythons_advice_and_review(phone, server, solver_for):
    tab = phone(service_workers="allow")
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    tab.start({"Ann": "Advice"}, aim="A target")
    server.files.clear()
    tab.page.context.set_offline(True)
    link = tab.link
    tab.page.close()
    tab.page = tab.page.context.new_page()
    tab.go(link)

    solver, dice = solver_for(), random.Random(3)
    position = ys.Position.start(solver.rules)
    while not position.is_over:
        kept, target = [], 250 if len(position.open_boxes) <= 5 else None
        for roll in (1, 2, 3):
            new = [dice.randint(1, 6) for _ in range(5 - len(kept))]
            tab.type(new)
            advice = solver.advise([*kept, *new], position, roll=roll, target=target)
            assert_shows(tab, advice)
            tab.page.keyboard.press("Enter")
            if (kept := advice.best.dice) is None:
                position = position.score(advice.best.box, advice.dice, roll=roll)
                break
    tab.prompts(f"Final score: {position.total:g}")
    tab.tap("Review")
    (game,) = ys.review(tab.saved_file()).games
    assert game.score == position.total
    ledger = f"Luck{game.luck:+.1f}Given up by moves{-game.mistakes:+.2f}"
    tab.sees(ledger.replace("-", "\u2212"), ".ledger")
    tab.sees("no mistakes")
    assert game.mistakes > 0.1


def test_a_whole_game_against_the_computer_with_the_pages_dice(phone):
    tab = phone()
    tab.start({"Ann": "Advice", "Hal": "Computer"}, "yacht-spare-rolls-1", "On the screen")
    tab.tap("Game menu")
    tab.choose("The win")
    tab.tap("Close", "Roll")
    rolled = tab.page.locator(".tray").inner_html()
    tab.tap("Undo", "Roll")
    assert tab.page.locator(".tray").inner_html() == rolled
    tab.page.evaluate("setInterval(() => document.querySelector('button[data-next]')?.click(), 25)")
    tab.prompts("The review tells")
    tab.tap("Game menu")
    ann, hal = ys.review(tab.saved_file()).games
    assert ann.finished and hal.finished
    tab.sees(f"Ann {ann.score:g}Hal {hal.score:g}", ".seats")
    assert not [step for step in hal.costliest if step.turn < 8]
    tab.tap("Review so far")
    tab.sees("no mistakes")


def test_the_tutor_speaks_only_before_a_costly_move(phone):
    tab = phone().start({"Ann": "Tutor"})
    tab.tap(*(f"Rolled {die}" for die in "11666"))
    assert tab.moves() == []
    tab.tap("Score 25 in Full House")
    tab.sees("gives up 11.2 points", "dialog")
    tab.tap("Think again")
    tab.type("666")
    tab.tap("Reroll 2 dice")
    tab.prompts("Tap in the 2 new dice")
    tab.type("26")
    tab.tap("Score 2 in Twos", "Show me")
    tab.prompts("Keep 6 6 6 6")
    tab.tap("Undo", "Undo", "Undo", "Score 20 in Chance", "Play on")
    tab.prompts("Ann scored 20 in Chance")


def test_scoring_alone_with_bonuses_corrections_and_undo(phone):
    tab = phone().start({"Ann": "Score only"})
    for box, points in [("Sixes", 30), ("Fives", 20), ("Yahtzee", 50), ("Fours", "20 +100")]:
        tab.tap(f"Write points in {box}", str(points))
    tab.sees("Upper sum70Against par+25Bonus at 6335", ".card")
    tab.sees("Yahtzee bonus100Total255", ".card")
    tab.tap("Write points in Large Straight", "40 +100", "Ann has 50 in Yahtzee", "0")
    tab.sees("Nothing was changed. Ann, turn 5", "dialog")
    tab.tap("Close", "Undo", "Ann has 50 in Yahtzee", "0")
    tab.sees("Yahtzee bonusTotal105", ".card")
    tab.tap("Undo", "Ann has 30 in Sixes")
    tab.page.get_by_role("combobox", name="Box").select_option("chance")
    tab.tap("28")
    tab.sees("Total218", ".card")
    tab.page.reload()
    tab.tap("Undo", "Ann has 20 in Fives")
    tab.page.get_by_text("Retype the dice").click()
    tab.fill("Rolls, holds and the box", "12555 keep 555 34555 fives")
    tab.tap("Correct the turn", "Game menu")
    assert ys.review(tab.saved_file()).games[0].points == 250
    tab.tap("Review so far")
    tab.sees("Turns without dice", ".ledger")


def test_a_reload_and_a_second_tab_lose_nothing(phone):
    first = phone().start({"Ann": "Advice", "Bob": "Advice"})
    first.type("116")
    first.page.reload()
    second = first.another()
    second.type("66")
    first.prompts("Keep 6 6 6")
    first.tap("Die 1")
    second.prompts("gives up 3.8")
    second.tap("Score 25")
    first.prompts("Bob, tap in your roll")
    first.tap("Undo")
    second.prompts("gives up 3.8")


def test_a_position_is_copied_in_and_is_a_link(phone, solver_for):
    tab, solver = phone("#/advise"), solver_for()
    tab.tap("All", "Fours, filled", "Chance, filled", "Large Straight, filled")
    tab.choose("Scored")
    tab.prompts("Fill in “Upper sum”")
    tab.fill("Upper sum", 51)
    tab.fill("Score so far", 180)
    tab.choose("2")
    tab.type("23446")
    ours = ys.Position.from_open(solver.rules, "4s,hs,chance", upper=51, yahtzee=50, total=180)
    assert_shows(tab, solver.advise("23446", ours, roll=2))
    made = solver.explain("23446", ours, roll=2).details["explain"][0]["made"]
    tab.sees(re.compile(rf"Fours about \d+{made['fours']:.0%}"), ".chances")
    tab.choose("The win")
    tab.fill("Score so far", 250)
    tab.prompts("to win (exact)")
    done = ys.Position(solver.rules, solver.rules.full_card, (0, 0), 250)
    assert_shows(phone(tab.link), solver.advise("23446", ours, roll=2, against=[done]))
    tab.tap("Chance, filled")
    tab.fill("Upper sum", 40)
    tab.choose("Zero")
    tab.prompts("to win (estimate)")
    tab.sees("percentage points on average, and by up to")


def test_a_spare_roll_is_offered_while_there_is_one(phone, solver_for):
    tab = phone("#/advise?rules=yacht-spare-rolls-1&open=yahtzee&dice=16666&roll=3")
    solver = solver_for("yacht", spare_rolls=1)
    last = ys.Position.from_open(solver.rules, "yahtzee", spare=1)
    assert_shows(tab, solver.advise("16666", last, roll=3))
    tab.sees("Spare roll: 1 die", ".dock")
    tab.fill("Spare rolls at turn's start", 0)
    tab.prompts("0 in Yacht")


def test_a_costly_move_is_tried_again_with_its_answer_hidden(phone):
    tab = phone()
    tab.open_file(CASUAL_GAME)
    tab.tap("Review")
    tab.sees("21 in Three of a Kind \u221226.9")
    tab.tap("Try again")
    tab.prompts("Tap dice to keep, or a box")
    expect(tab.page.locator(".best, .reasons")).to_have_count(0)
    tab.type("5555")
    tab.tap("Reroll 1 die")
    tab.prompts("Right!")


def test_it_opens_files_as_windows_saves_them(phone):
    tab = phone()
    for name, encoding in [("Zoë", "utf-16"), ("René", "cp1252"), ("Åsa", "utf-8-sig")]:
        tab.go("#/").open_file(f"{name}: 12345 large straight\r\n".encode(encoding))
        tab.prompts(f"{name} scored 40")


def test_practice_remembers_results(phone):
    tab = phone("#/practise")
    tab.tap("Show me")
    tab.sees("comes back")
    tab.page.reload()
    tab.sees("0 of 1 right")
    tab.sees("What is the best move?")


def test_names_links_and_files_stay_text(phone):
    name = "<img src=x onerror=alert(1)>"
    tab = phone().start({name: "Advice", "Bob": "Advice"})
    tab.prompts(name)
    tab.go("#/").open_file(f"12345 {name}", f"{name}.txt")
    tab.sees(f"“{name}.txt” was not opened. Line 1", "#notice")
    tab.sees(name, ".saved")
    tab.go(f"#/advise?open={name}").sees("There is no box “<img")
    assert tab.page.locator("img").count() == 1


def test_damaged_links_get_a_message(phone):
    tab = phone()
    for link, message in {
        "#/nowhere": "no part of the page",
        "#/game/gone": "not saved on this device",
        "#/advise?rules=chess": "does not offer the game “chess”",
        "#/advise?dice=123456": "not a roll of 5 dice",
        "#/advise?dice=%E0%A4%A": "not a roll of 5 dice",
        "#/advise?roll=9": "roll cannot be “9”",
        "#/advise?open=ones&upper_tot": "“upper_tot” means nothing",
        "#/advise?open=ones&upper_total=1&yahtzee_made=0": "No game gets here",
    }.items():
        tab.go(link).sees(message)


def test_a_saved_game_of_version_1_opens_and_damaged_ones_are_left_alone(phone):
    sample = (ROOT / "tests/samples/page-game-version-1.json").read_text(encoding="utf-8")
    games = {
        "sample": sample,
        "cut": sample[:100],
        "newer": json.dumps({"version": 2}),
        "illegal": sample.replace('"sixes"', '"sevens"'),
    }
    tab = phone()
    stored = {f"{SHELF}game {id}": text for id, text in games.items()} | {f"{SHELF}setup": "[]"}
    tab.page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
    tab.page.reload()
    tab.sees("saved game is damaged", ".saved")
    tab.sees("newer version", ".saved")
    tab.go("#/game/illegal").sees("Ann, turn 1: There is no box “sevens”")
    assert tab.stored() == stored
    tab.go("#/game/sample").prompts("Tap in the 2 new dice")
    tab.sees("Ann 24Bob 50", ".seats")
    tab.tap("Undo", "Undo")
    tab.prompts("Roll 1 of 3")


def test_with_full_storage_the_game_goes_on_and_can_be_saved(phone):
    tab = phone().start({"Ann": "Advice"})
    tab.page.evaluate("""() => {
        for (let size = 1 << 22; size; size >>= 1) {
            try { localStorage.ballast = (localStorage.ballast ?? "") + "x".repeat(size); } catch {}
        }
    }""")
    before = tab.stored()
    tab.type("12345")
    tab.sees("storage is full", "#notice")
    tab.tap("Score 40", "Game menu")
    assert ys.review(tab.saved_file()).games[0].points == 40
    assert tab.stored() == before


def test_a_damaged_pack_is_reported_and_not_kept(phone, server, files):
    server.content["games/yahtzee.bin"] = files["games/yahtzee.bin"][:-5]
    tab = phone("#/advise?dice=11666")
    tab.sees("pack is damaged")
    server.content.update(files)
    tab.tap("Try again")
    tab.prompts("Keep 6 6 6")


def test_a_new_version_replaces_the_cached_one_and_keeps_games(phone, server):
    tab = phone(service_workers="allow").start({"Ann": "Advice"})
    tab.type("11666")
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")["errors"] == []
    for name, old, new in [
        ("index.html", b">Practise<", b">Train<"),
        ("service-worker.js", b'"version": "', b'"version": "new'),
    ]:
        server.content[name] = server.content[name].replace(old, new)
    tab.page.reload()
    tab.tap("Reload")
    tab.sees("Train", "nav")
    tab.prompts("Keep 6 6 6")
    assert len(tab.page.evaluate("caches.keys()")) == 2  # One version of the page, and the packs.


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1280, "dark")])
def test_every_screen_passes_axe_and_fits(width, scheme, phone, axe):
    tab = phone(viewport={"width": width, "height": 800}, color_scheme=scheme)
    tab.page.evaluate(axe)

    def check(text):
        tab.sees(text)
        found = tab.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in found] == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width

    names = ["Ann", "W" * 40, "Cy", "Di", "Ed", "Flo"]
    tab.start(dict(zip(names, ["Advice", "Tutor", *["Score only"] * 4], strict=True)))
    check("tap in your roll")
    tab.type("11666")
    check("Going for")
    tab.tap("Score 25")
    tab.type("12345")
    tab.tap("Score 1 in Ones")
    check("There is a better move")
    tab.tap("Play on", "Write points in Chance")
    check("29")
    tab.tap("Close", "Ann 25", "Ann has 25")
    check("Retype the dice")
    tab.tap("Close", "Game menu")
    check("Review so far")
    tab.go("#/")
    check("in play")
    tab.open_file(CASUAL_GAME)
    tab.tap("Review")
    check("How it went")
    tab.tap("Practise", "Show me")
    check("Next position")
    tab.go("#/advise?open=chance&upper_total=9&yahtzee_made=0&total=90&against=open=;total=99")
    check("to win")
