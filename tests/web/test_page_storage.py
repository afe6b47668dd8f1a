"""What the page keeps: saved games, files, other tabs, and its own copy for offline use."""

import json
from pathlib import Path

import pytest

import yahtzee_solver as ys

SAMPLES = Path(__file__).parents[1] / "samples"
SHELF = "yahtzee /family/dice/ "
THREE_GAMES = "".join(f"game: Round {n}\nAnn: sixes {6 * n}\n" for n in (1, 2, 3))
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"


def store(tab, items):
    stored = {SHELF + key: text for key, text in items.items()}
    tab.page.evaluate("stored => Object.assign(localStorage, stored) && null", stored)
    return stored


def fill_storage(tab):
    tab.page.evaluate("""() => {
        for (let size = 1 << 22; size; size >>= 1) {
            try { localStorage.ballast = (localStorage.ballast ?? "") + "x".repeat(size); } catch {}
        }
    }""")


def test_a_reload_and_a_second_tab_lose_nothing(phone):
    first = phone().start({"Ann": "advised", "Bob": "advised"})
    first.roll("116").reload()
    second = first.another().roll("66")
    first.prompts("Keep 6 6 6").tap("die-0")
    second.prompts("gives up 3.8").tap("box-full_house")
    first.prompts("Bob, tap in your roll").tap("undo")
    second.prompts("gives up 3.8")


def test_an_editor_closes_when_another_tab_takes_its_turn_back(phone):
    editing = phone().start({"Ann": "scored"}).write("ones", 3).tap("box-ones", "points-4")
    editing.another().tap("undo")
    editing.sees("moved on in another tab", "#notice").shows(ones="")


def test_a_game_that_one_tab_deletes_does_not_return_from_another(phone):
    playing = phone().start({"Ann": "advised"}).roll("11")
    game = playing.link.split("/")[-1]
    playing.another().tap("tab-play", f"manage-{game}", "delete", "delete-for-good")
    playing.sees("deleted in another tab").type("6")
    assert not playing.stored_games()
    assert playing.tap("restore").dice() == "11"


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_game_of_each_version_opens_whole(version, phone):
    tab = phone()
    store(tab, {"game sample": (SAMPLES / f"page-game-version-{version}.json").read_text()})
    tab.go("#/game/sample").prompts("Tap in the 2 new dice").has_totals("Ann 24Bob 50")
    assert tab.dice() == "5554"
    tab.tap("undo", "undo").prompts("Roll 1 of 3").sees("Reroll 2 dice", ".dock")


def test_the_practice_and_the_setup_of_release_1_1_are_taken_up(phone):
    tab = phone()
    setup = {
        "rules": "yahtzee",
        "dice": "page",
        "aim": "win",
        "seats": [{"name": "Di", "help": "trained"}],
    }
    practice = {"seed": 4, "results": {"straight": {"right": 2, "wrong": 1, "owed": 1}}}
    notes = {"setup": setup, "practice yahtzee": practice}
    store(tab, {key: json.dumps({"version": 1, "value": value}) for key, value in notes.items()})
    tab.reload().tap("start").prompts("Di to roll").tap("tab-practise").sees("2 of 3 right")


def test_damaged_games_are_listed_and_left_alone(phone):
    sample = (SAMPLES / "page-game-version-1.json").read_text()
    games = {
        "game cut": sample[:100],
        "game newer": json.dumps({"version": 3}),
        "game illegal": sample.replace('"sixes"', '"sevens"'),
    }
    tab = phone()
    stored = store(tab, games | {"setup": "[]", "position": '{"version": 1, "value": 3}'})
    tab.reload().sees("saved game is damaged", ".saved").sees("newer version", ".saved")
    assert tab.tap("manage-cut").saved_file().read_text() == sample[:100]
    tab.go("#/game/illegal").sees("Ann, turn 1: There is no box “sevens”")
    tab.tap("tab-advise").sees("Tap the filled boxes")
    assert tab.stored() == stored


def test_with_full_storage_the_warning_stays_and_the_game_can_be_saved(phone):
    tab = phone().start({"Ann": "advised"})
    fill_storage(tab)
    before = tab.stored_games()
    tab.roll("12345").sees("storage is full", "#notice").tap("score", "menu")
    assert ys.review(tab.saved_file()).games[0].points == 40
    tab.tap("home").open_file(THREE_GAMES).sees("Opened 3 games", "#notice")
    tab.sees("storage is full", "#notice")
    assert tab.stored_games() == before


def test_a_file_that_is_opened_twice_adds_its_games_once(phone):
    tab = phone().open_file(THREE_GAMES).sees("Opened 3 games").sees("Round 2", ".saved")
    tab.open_file(THREE_GAMES).sees("3 games were here already")
    tab.start({"Bob": "advised"}).roll("116").tap("menu")
    record = tab.saved_file().read_text()
    tab.tap("home").open_file(record).prompts("Bob, tap in your roll")
    assert len(tab.stored_games()) == 4


def test_a_file_keeps_the_title_the_date_and_a_half_typed_roll(phone):
    tab = phone().open_file("game: Final\ndate: 2024-12-24\nAnn: sixes 18\n")
    record = tab.roll("116").tap("menu").saved_file().read_text()
    other = phone().open_file(record).prompts("tap in your roll")
    assert other.dice() == "116"
    other.tap("tab-play").sees("Final · Yahtzee, forced Joker · Dec 24, 2024", ".saved")


def test_a_half_typed_roll_out_of_turn_stays_its_players_in_a_file(phone):
    tab = phone().start({"Ann": "advised", "Bob": "advised"}).roll("25")
    tab.tap("edit-dice").choose("turn-seat", 1).tap("apply", "menu")
    other = phone().open_file(tab.saved_file().read_text()).prompts("Bob, tap in your roll")
    assert other.dice() == "25"


def test_the_files_of_one_day_have_names_of_their_own(phone):
    tab = phone()
    names = set()
    for _ in range(2):
        tab.start({"Ann": "advised"}).tap("menu")
        names.add(tab.download().suggested_filename)
        tab.tap("home")
    assert len(names) == 2


def test_it_opens_files_as_windows_saves_them(phone):
    tab = phone()
    for name, encoding in [("Zoë", "utf-16"), ("René", "cp1252"), ("Åsa", "utf-8-sig")]:
        tab.go("#/").open_file(f"{name}: 12345 large straight\r\n".encode(encoding))
        tab.prompts(f"{name} scored 40")


def test_a_damaged_pack_is_reported_and_not_kept(phone, server, files):
    server.content["games/yahtzee.bin"] = files["games/yahtzee.bin"][:-5]
    tab = phone("#/advise?dice=11666").sees("pack is damaged")
    server.content.update(files)
    tab.tap("reload").prompts("Keep 6 6 6")


def test_a_new_version_replaces_the_cached_one_and_keeps_games(phone, server):
    tab = phone(service_workers="allow").start({"Ann": "advised"}).roll("11666")
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    assert tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")["errors"] == []
    for name, old, new in [
        ("words/en.js", b'"Practise"', b'"Train"'),
        ("service-worker.js", b'"version": "', b'"version": "new'),
    ]:
        server.content[name] = server.content[name].replace(old, new)
    tab.reload().tap("reload").sees("Train", "nav").prompts("Keep 6 6 6")
    assert len(tab.page.evaluate("caches.keys()")) == 2  # One version of the page, and the packs.


def test_no_game_begins_under_rules_that_the_site_has_replaced(phone, server):
    tab = phone().start({"Ann": "advised"}).roll("11666")
    begun = tab.link
    tab.tap("tab-play").sees("in play")
    offered = server.content["games.json"].decode()
    left = json.dumps(json.loads(offered)[1:])
    server.content["games.json"] = left.encode()
    tab.tap("start").sees("has replaced these rules", "#notice").sees("Yacht, 1 spare roll")
    assert len(tab.stored_games()) == 1

    server.content["index.html"] = server.content["index.html"].replace(
        offered.encode(), left.encode()
    )
    del server.files["/family/dice/games/yahtzee.bin"]
    tab.reload().go(begun).prompts("Keep 6 6 6")


def test_the_browsers_copy_of_the_page_offers_the_sites_present_games(phone, server):
    tab = phone(service_workers="allow")
    tab.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    server.content["games.json"] = json.dumps(json.loads(server.content["games.json"])[1:]).encode()
    tab.reload().sees("Yacht, 1 spare roll").tap("start").sees("Yacht, 1 spare roll", "h1")
    tab.go("#/advise?rules=yahtzee").sees("does not offer the game “yahtzee”")


def test_the_browser_is_asked_to_keep_the_games_and_iphones_are_told_how(phone):
    tab = phone(user_agent=IPHONE)
    tab.tap("apple-advice").sees("after 7 days").sees("Before you play, tap Share")
    tab.page.evaluate("void (navigator.storage.persist = async () => (window.wasAsked = true))")
    assert tab.start({"Ann": "advised"}).page.evaluate("window.wasAsked")
    assert phone().control("apple-advice").count() == 0


def test_a_browser_that_is_too_old_is_told_so(phone):
    tab = phone()
    tab.page.add_init_script("delete window.DecompressionStream")
    tab.page.reload()
    tab.sees("This browser is too old for the page")
