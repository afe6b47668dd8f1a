"""Slips on the page: double taps, Undo, and the editor."""

from playwright.sync_api import expect

import yahtzee_solver as ys


def test_a_double_tap_makes_one_move(phone):
    tab = phone().start({"Ann": "trained", "Bob": "scored"})
    tab.roll("1166").double_tap("key-6")
    assert tab.dice() == "11666"
    tab.prompts("Tap dice to keep").double_tap("die-2").tap("die-3", "die-4")
    tab.double_tap("reroll").prompts("Tap in the 2 new dice")
    assert tab.dice() == "666"
    tab.double_tap("key-6").double_tap("box-yahtzee").prompts("Ann scored 50")
    tab.tap("box-chance").double_tap("points-5").prompts("Bob scored 5")
    tab.double_tap("undo").prompts("Ann scored 50")


def test_a_double_tap_on_a_rolls_last_key_gives_no_die_of_the_next(phone):
    tab = phone().start({"Ann": "advised"})
    tab.roll("1166").double_tap("key-6").prompts("Keep 6 6 6")
    assert tab.dice() == "11666"


def test_a_double_tap_on_roll_or_next_position_does_no_more(phone):
    tab = phone().start({"Ann": "advised"}, dice="page")
    tab.double_tap("roll").prompts("Roll 1 of 3")
    tab.tap("tab-practise", "show-me").double_tap("next-position")
    tab.sees("What is the best move?").sees("0 of 1 right")


def test_undo_names_each_step_and_takes_back_one(phone):
    tab = phone().start({"Ann": "advised"})
    tab.roll("11666").roll("66").tap("score")
    for step, dice in [("50 in Yahtzee", "66666"), ("the die 6", "6666"), ("the die 6", "11666")]:
        tab.sees(step, ".undo").tap("undo")
        assert tab.dice() == dice


def test_the_computers_turn_is_undone_alone(phone):
    tab = phone().start({"Ann": "scored", "Hal": "computer"})
    tab.write("chance", 20).tap("urge").prompts("Hal scored")
    played = tab.page.locator(".prompt").inner_text()
    tab.sees("Hal's turn", ".undo").tap("undo").sees("Let Hal play", ".dock")
    tab.shows(chance=20).shows(seat=1, total=0)
    tab.tap("urge", "urge").prompts("Hal scored")
    assert tab.page.locator(".prompt").inner_text() == played


def test_one_mistyped_die_is_changed_in_every_roll_that_it_lay_through(phone):
    tab = phone().start({"Ann": "advised"})
    tab.roll("116").tap("die-2", "key-5").foretells("Roll 1: 1 1 6 → 1 1 5").tap("apply")
    tab.roll("55").prompts("Keep 5 5 5").roll("25").tap("box-fives", "box-fives")
    tab.tap("roll-1-die-2", "key-4")
    tab.foretells("Roll 1: 1 1 5 5 5 → 1 1 4 5 5", "Kept from roll 1: 5 5 5 → 4 5 5", "20 → 15")
    tab.tap("apply", "menu")
    assert "11455 keep 455 24555 fives 15" in tab.saved_file().read_text()


def test_new_points_say_that_they_cost_the_dice_and_a_new_die_keeps_the_spare_roll(phone):
    tab = phone().open_file(f"rules: yacht\nset: spare_rolls=1\n{'12666 keep 666 ' * 3}12666 sixes")
    tab.shows(sixes=18, spare=0).tap("box-sixes", "drop-dice", "points-24")
    tab.foretells("The dice of this turn are forgotten", "Spare rolls: 0 → 1")
    tab.tap("cancel", "box-sixes", "roll-3-die-1", "key-6", "apply").shows(sixes=24, spare=0)


def test_the_box_the_points_and_the_bonus_that_are_chosen_are_the_ones_written(phone):
    tab = phone().start({"Ann": "scored"})
    tab.write("yahtzee", 50).write("fives", 15).write("chance", 25)
    tab.tap("box-chance", "points-25-pays-125").foretells("Yahtzee bonus: 0 → 100")
    tab.tap("apply").shows(total=190)
    tab.tap("box-chance", "points-25", "apply").shows(total=90)
    tab.tap("box-chance").choose("turn-box", "three_of_a_kind").tap("add-roll").roll("44466")
    tab.tap("apply").shows(chance="", three_of_a_kind=24, total=89)


def test_two_boxes_are_swapped(phone):
    tab = phone().start({"Ann": "scored"})
    tab.write("three_of_a_kind", 20).write("four_of_a_kind", 24).write("ones", 3)
    tab.tap("box-four_of_a_kind").choose("turn-box", "three_of_a_kind")
    tab.foretells("Turns 2 and 1 swap", "Three of a Kind: 20 → 24").tap("apply")
    tab.shows(three_of_a_kind=24, four_of_a_kind=20)
    tab.tap("box-ones").choose("turn-box", "four_of_a_kind").foretells("Pick the points in Ones")
    tab.tap("other-points-2", "points-0", "apply").shows(ones=2, four_of_a_kind=0, total=26)
    tab.sees("the correction", ".undo").tap("undo").shows(ones=3, four_of_a_kind=20)


def test_a_wrong_fifty_can_go_after_a_joker(phone):
    tab = phone().start({"Ann": "scored"})
    tab.write("sixes", 30).write("yahtzee", 50).tap("another-yahtzee", "key-6")
    tab.sees("+100", '[data-row="large_straight"]').tap("box-large_straight").shows(total=220)
    tab.write("small_straight", "30-pays-130").shows(total=350).tap("box-yahtzee", "points-0")
    tab.foretells("Yahtzee: 50 → 0", "Yahtzee bonus: 200 → 0", "Total: 350 → 100")
    tab.tap("apply", "menu")
    assert ys.review(tab.saved_file()).games[0].points == 100


def test_a_refusal_is_in_view_and_closing_the_editor_says_that_nothing_changed(phone):
    tab = phone(viewport={"width": 360, "height": 480}).start({"Ann": "scored"})
    tab.write("yahtzee", 50).tap("another-yahtzee", "key-6", "box-sixes").write("chance", 9)
    tab.tap("box-sixes").choose("turn-box", "ones").foretells("The Joker rule sends")
    expect(tab.page.locator(".changes")).to_be_in_viewport(ratio=1)
    expect(tab.control("apply")).to_be_disabled()
    tab.tap("close").sees("Nothing was changed", "#notice").shows(sixes=30)


def test_players_are_renamed_come_move_and_leave(phone):
    tab = phone().start({"Ann": "scored", "Bbo": "scored"})
    tab.write("ones", 3).write("twos", 6).tap("seat-1", "seat-1")
    tab.fill("name", "ann").foretells("Two players are called")
    tab.fill("name", "Bob").foretells("Name: Bbo → Bob").tap("apply")
    tab.tap("menu", "add-player").fill("name", "Cy").choose("help", "scored").tap("place-0")
    tab.foretells("Cy joins", "The next turn goes to Cy").tap("apply").write("fours", 12)
    tab.has_totals("Cy 12Ann 3Bob 6").tap("seat-1", "leave")
    tab.foretells("Ann leaves, and 1 turn goes too").tap("apply").has_totals("Cy 12Bob 6")
    tab.reload().tap("undo").has_totals("Cy 12Ann 3Bob 6")


def test_a_link_opens_although_a_player_is_catching_up(phone):
    tab = phone().open_file("players: Ann, Bob\nAnn: ones 3\nAnn: twos 6\nBob: 11666")
    tab.prompts("Keep 6 6 6")
    tab.go(tab.position_link()).prompts("Keep 6 6 6")


def test_a_turn_goes_to_the_player_who_rolled_it_or_off_the_card(phone):
    tab = phone().start({"Ann": "scored", "Bob": "scored"})
    tab.write("sixes", 18).tap("seat-0", "box-sixes").choose("turn-seat", 1)
    tab.foretells("Ann · Sixes: 18 → open", "Bob · Sixes: open → 18").tap("apply")
    tab.prompts("Ann to score").tap("seat-1", "box-sixes", "remove-turn", "apply")
    tab.has_totals("Ann 0Bob 0")


def test_the_game_its_joker_the_whole_pay_and_why_not_are_in_view(phone):
    tab = phone().start({"Ann": "advised"})
    tab.sees("Yahtzee, forced Joker", "h1").write("yahtzee", 50).roll("44444")
    tab.sees("Score 20, worth 120", ".dock").tap("box-chance")
    tab.sees("The Joker rule sends 4 4 4 4 4 to Fours", "dialog").tap("ok", "menu")
    tab.sees("must go in the upper box of its number", "dialog")


def test_back_closes_a_sheet_and_then_leaves_the_game(phone):
    tab = phone().start({"Ann": "advised"})
    game = tab.link
    tab.tap("menu").page.evaluate("history.back()")
    expect(tab.page.locator("dialog")).to_be_hidden()
    assert tab.link == game
    tab.tap("menu", "close").page.evaluate("history.back()")
    tab.sees("New game")


def test_names_are_whole_and_a_tie_is_a_list(phone):
    names = ["Grandma", "Grandpa", "Christopher", "Christina", "Ed", "Flo"]
    lines = [f"{name}: total={200 if name < 'E' or name == 'Ed' else 150}" for name in names]
    tab = phone().open_file("\n".join(lines))
    tab.prompts("Christopher, Christina, and Ed tie on 200!")
    is_cut = "name => name.scrollWidth > name.clientWidth || name.offsetHeight > 20"
    assert not tab.page.locator(".seats bdi").evaluate_all(f"all => all.some({is_cut})")
