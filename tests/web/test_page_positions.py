"""Advise: the table of Play, begun from a position that is copied in or linked to."""

import random

import pytest
from playwright.sync_api import expect

import yahtzee_solver as ys
from tests.support.page_advice import assert_shows
from yahtzee_solver.web.files import STATIC

MANUAL = (
    "#/advise?rules=yahtzee&open=fours,chance&yahtzee_made=1&upper_total=51&total=190"
    "&dice=23446&roll=2&against=open=;total=245"
)


def copy_in(tab):
    tab.tap("fill-all", "box-fours", "box-chance", "box-large_straight", "counter-yahtzee-1")
    return tab.fill("counter-upper", 51).fill("total", 180)


def test_a_position_is_copied_in_played_on_and_is_a_link(phone, solver_for):
    solver = solver_for()
    tab = phone("#/advise").tap("box-sixes").prompts("The advice depends on “Upper sum”")
    copy_in(tab).tap("roll-2", "begin").roll("23446")
    ours = ys.Position.from_open(solver.rules, "4s,hs,chance", upper=51, yahtzee=50, total=180)
    assert_shows(tab, solver.advise("23446", ours, roll=2))

    tab.tap("menu", "add-player", "start-card", "fill-all").fill("total", 250).tap("apply")
    tab.prompts("to win (exact)")
    done = ys.Position(solver.rules, solver.rules.full_card, (0, 0), 250)
    assert_shows(phone(tab.position_link()), solver.advise("23446", ours, roll=2, against=[done]))

    tab.tap("box-chance").shows(chance=19, total=199).tap("undo").prompts("Roll 2 of 3")
    tab.tap("box-chance").write("fours", 16).shows(upper_sum=67, upper_bonus=35, total=250)
    tab.write("large_straight", 0).prompts("Player and Player 2 tie on 250!").tap("review")
    record = tab.saved_file()
    assert ys.review(record).games[0].points == 250
    # Nobody saw the first roll of the first turn, so the record makes none up.
    assert '"Player": chance 19' in record.read_text()


def test_the_manuals_link_opens_and_is_saved_only_once_it_is_played_on(phone, solver_for):
    solver = solver_for()
    tab = phone(MANUAL)
    ours = ys.Position.from_open(solver.rules, "4s,chance", upper=51, yahtzee=50, total=190)
    done = ys.Position(solver.rules, solver.rules.full_card, (0, 0), 245)
    assert_shows(tab, solver.advise("23446", ours, roll=2, against=[done]))
    assert not tab.stored_games()
    tab.tap("box-chance").reload().shows(total=209)
    tab.tap("tab-play", "tab-advise").shows(total=209)


def test_a_rivals_turn_is_asked_for(phone):
    card = "open=fours,chance&yahtzee_made=0&upper_total=40&total=150"
    tab = phone(f"#/advise?{card}&dice=66655&roll=3&against={card.replace('&', ';')}")
    tab.tap("box-chance").prompts("Rival 1 to score").write("fours", 8).prompts("Player, tap in")
    tab.has_totals("Player 178Rival 1 158")


def test_nothing_entered_is_lost_by_another_aim_tab_or_game(phone):
    tab = copy_in(phone("#/advise"))
    tab.choose("aim", "win").tap("seat-1", "fill-all").fill("total", 201).tap(
        "add-rival", "fill-all"
    ).fill("total", 202)
    tab.tap("add-rival", "fill-all").fill("total", 203).tap("seat-2", "remove-rival")
    tab.choose("aim", "target").fill("target", 300).fill("target", "").prompts("Give a target")
    tab.choose("game", "yacht-spare-rolls-1").sees("Little Straight")
    tab.tap("tab-practise", "tab-advise").choose("game", "yahtzee").sees("Small Straight")
    tab.choose("aim", "win").has_totals("Player 180Rival 1 201Rival 2 203")
    tab.tap("begin").shows(upper_sum=51, total=180)


def test_none_leaves_no_total_behind(phone):
    copy_in(phone("#/advise")).tap("fill-none", "begin").prompts("254.6 expected")


def test_a_card_may_be_given_box_by_box(phone):
    tab = phone("#/advise").tap("box-sixes", "box-yahtzee", "box-points")
    tab.choose("points-of-sixes", 30).choose("points-of-yahtzee", 50).fill("bonus-yahtzee", 100)
    tab.tap("begin").shows(sixes=30, total=180).tap("box-sixes", "box-points")
    tab.fill("bonus-yahtzee", 0).choose("points-of-sixes", 24).foretells("Total: 180 → 74")


def test_impossible_positions_get_no_advice(phone):
    tab = phone()
    card = "open=fours,chance&yahtzee_made=0&upper_total=40&total=150"
    for link, problem in {
        "open=ones&upper_total=510&yahtzee_made=0": "cannot stand at 510",
        "open=ones&upper_total=1&yahtzee_made=0": "cannot stand at 1",
        "open=ones,chance&yahtzee_made=0": "The advice depends on",
        f"{card}&against=open=1,2,3,4,5;upper_total=6;yahtzee_made=0;total=90": "has 5 of the",
        f"{card}&against=open=;total=4": "No game ends on",
        "rules=yacht-spare-rolls-1&open=yahtzee&spare=3": "0 to 1 spare rolls, not 3",
        "rules=yacht-spare-rolls-1&open=yahtzee&spare=0&roll=4": "only 3 rolls",
    }.items():
        tab.go(f"#/advise?dice=12345&{link}").prompts(problem)
        assert tab.control("begin").count() == 0


def test_a_problem_leads_to_the_field_of_the_player_whose_it_is(phone):
    tab = phone(
        "#/advise?open=chance&yahtzee_made=0&total=200&against=open=;total=210&against=open="
    )
    tab.prompts("Rival 2").tap("show-problem")
    expect(tab.control("total")).to_be_in_viewport(ratio=1)
    tab.fill("total", 220).has_totals("Player 200Rival 1 210Rival 2 220")


def test_damaged_links_get_a_message(phone):
    tab = phone("#/advise?dice=64432")
    tab.sees("tap them in", ".dock")
    whole = tab.position_link()
    for link, message in {
        whole[:-1]: "cut short or changed",
        "#/nowhere": "no part of the page",
        "#/game/gone": "not saved on this device",
        "#/advise?rules=chess": "does not offer the game “chess”",
        "#/advise?dice=123456": "not a roll of 5 dice",
        "#/advise?dice=%E0%A4%A": "not a roll of 5 dice",
        "#/advise?roll=9": "roll cannot be “9”",
        "#/advise?total=477": "no box is filled",
        "#/advise?open=ones&upper_tot": "“upper_tot” means nothing",
    }.items():
        tab.go(link).sees(message)


def test_a_spare_roll_is_offered_while_there_is_one(phone, solver_for):
    link = "#/advise?rules=yacht-spare-rolls-1&open=yahtzee&dice=16666&roll=3"
    tab = phone(link)
    solver = solver_for("yacht", spare_rolls=1)
    last = ys.Position.from_open(solver.rules, "yahtzee", spare=1)
    assert_shows(tab, solver.advise("16666", last, roll=3))
    tab.sees("spare roll", ".dock")
    tab.go(f"{link}&spare=0").prompts("0 in Yacht")


def test_following_a_game_takes_under_eleven_taps_a_turn(phone, solver_for):
    solver = solver_for()
    dice = random.Random(1)
    tab = phone("#/advise").tap("begin")
    position = ys.Position.start(solver.rules)
    rerolls = 0
    while not position.is_over:
        kept = []
        for roll in (1, 2, 3):
            new = [dice.randint(1, 6) for _ in range(5 - len(kept))]
            tab.roll(new)
            advice = solver.advise([*kept, *new], position, roll=roll)
            kept = advice.best.dice
            if kept is None:
                break
            rerolls += 1
        tab.tap("score")
        position = position.score(advice.best.box, advice.dice, roll=roll)
    tab.prompts(f"Final score: {position.total:g}")
    assert tab.taps / 13 < 11
    # The game is no easy one: with a tap to confirm each hold, it would take more than 12.
    assert (tab.taps + rerolls) / 13 > 12


@pytest.mark.parametrize("game", ["yahtzee", "yacht-spare-rolls-1"])
def test_a_link_that_is_cut_anywhere_is_refused(game, node, files, tmp_path):
    (pack := tmp_path / "pack.bin").write_bytes(files[f"games/{game}.bin"])
    code = """
        const { readFileSync } = await import("node:fs");
        const { Table } = await import(`${given.static}/engine/table.js`);
        const { checkLink, readLink, writeLink } = await import(`${given.static}/game/links.js`);
        const { rules } = await Table.read(new Blob([readFileSync(given.pack)]));
        const opens = (link) => {
            const [address, query] = link.split("?");
            try {
                checkLink(address.split("/")[2], new URLSearchParams(query));
                return true;
            } catch (error) {
                if (error.key !== "refusal.linkCut") throw error;
                return false;
            }
        };
        return given.queries.map((query) => {
            const sketch = readLink(rules, given.game, new URLSearchParams(query));
            const link = writeLink(rules, sketch);
            const again = readLink(rules, given.game, new URLSearchParams(link.split("?")[1]));
            return {
                isSame: JSON.stringify(again) === JSON.stringify(sketch),
                opens: [link, link.replaceAll(",", "%2C").replaceAll(";", "%3B")].map(opens),
                cutsThatOpen: [...link].map((_, end) => link.slice(0, end)).filter(opens),
            };
        });
    """
    queries = [
        "",
        "dice=11666&roll=2&target=250",
        "open=fours,chance&total=190&dice=23446&against=open=;total=245&against=open=ones;total=99",
    ]
    given = {"static": STATIC.as_uri(), "pack": str(pack), "game": game, "queries": queries}
    assert node(code, given) == [{"isSame": True, "opens": [True, True], "cutsThatOpen": []}] * 3
