"""The coach at a family's table: seats, results, corrections, reasons, and the review by aim."""

import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL, end_game_late
from yahtzee_solver.io.dice import parse_hand
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.turn_text import show_hold, split_words
from yahtzee_solver.records.typed_moves import MoveReader

RULES = ys.load_rules()


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text(SMALL)
    return tmp_path / "game.txt"


@pytest.fixture
def play(yahtzee, file):
    """Types lines that are given with `/` between them, and returns what is shown, unwrapped."""

    def run(lines, flags=""):
        result = yahtzee(f"play game.txt {flags}", lines.replace("/", "\n") + "\n")
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    return run


def turns(file):
    lines = file.read_text(encoding="utf-8").partition("game:\n")[2].splitlines()
    return [line for line in lines if not line.startswith(("aim:", "seed:"))]


def hold(dice, text):
    kept = MoveReader(RULES).read_hold(parse_hand(RULES, dice), split_words(text), may_reroll=True)
    return None if kept is None else show_hold(RULES, kept)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("hold 3s", "333"),
        ("keep the threes", "333"),
        ("Keep all the 3's", "333"),
        ("keep two threes and the six", "336"),
        ("keep 2 3s", "33"),
        ("keep a pair of threes", "33"),
        ("keep threes and 6", "3336"),
        ("keep a 3", "3"),
        ("reroll the aces", "3336"),
        ("reroll everything", "none"),
        ("keep them all", "13336"),
        ("threes", None),
        ("3s", None),
    ],
)
def test_holds_as_people_say_them(text, kept):
    assert hold("13336", text) == kept


@pytest.mark.parametrize(
    ("text", "words"),
    [("keep fives", "with no 5s"), ("keep four 3s", "only three 3s"), ("keep 2 3s", "may mean")],
)
def test_a_spoken_hold_that_the_dice_do_not_fit(text, words):
    with pytest.raises(ys.PositionError, match=words):
        hold("23336", text)


def test_zeros_as_people_say_them(play, file):
    shown = play("23446/scratch yahtzee/23446/zero fours/zero ones/cross out sixes")
    assert "23446 scores 8 in Fours, not 0" in shown
    assert turns(file) == ["23446 yahtzee 0", "23446 ones 0", "sixes 0"]


def test_the_card_shows_bonuses_and_par(play):
    last = play("66666 yahtzee/55555 fives/sixes 30/fours 12").rpartition("Turn 5")[2]
    for row in ("Upper of 63 67", "Against par +22", "Upper bonus 35", "Yahtzee bonus 200"):
        assert row in last


def test_messages_name_the_dice_the_step_and_the_player(play):
    shown = play("11666/666/266/undo/undo/redo 2", "--players Ann,Bob")
    assert "You typed 3 dice ('266'), but you kept 666 and rolled 2 dice." in shown
    assert "Undid Ann's hold of 6 6 6." in shown
    assert "Undid Ann's roll of 1 1 6 6 6." in shown
    assert "Redid 2 steps, as far as Ann's hold of 6 6 6." in shown


def test_a_first_roll_that_is_short_or_missing_is_named(play):
    shown = play("266/keep 66")
    assert "A roll has 5 dice, and '266' is 3 dice." in shown
    assert "This turn has no dice yet." in shown


def test_why_sets_the_advice_beside_another_move(play):
    shown = play("11666/why/why fh/why not keep 66/sixes/why")
    second = ys.Solver().advise("11666", move="fh").played
    assert "better than Keep 1 6 6 6. " in shown
    assert f"In all, it is {second.loss:.2f} points better." in shown
    assert f"pays 25 now. The turns after it average {second.value - 25:.1f}" in shown
    assert "better than Keep 6 6. " in shown
    assert "better than Sixes for 18. " in shown


def test_why_before_the_roll_values_the_card_and_an_impossible_move_is_refused(play):
    shown = play("why/11666/why keep 55")
    assert "One more point in the upper section" in shown
    assert "Cannot keep 55" in shown


@pytest.mark.parametrize("seat", ["easy", "average=140"])
def test_a_fallible_seat_plays_by_its_strategy_and_is_kept(play, file, solver_for, seat):
    play("", f"--rules generala --seed 3 --seat {seat}")
    (record,) = parse_records(file.read_text(encoding="utf-8"))
    assert record.help_for(0) == seat
    solver = solver_for("generala")
    position = ys.Position.start(solver.rules)
    losses = []
    for turn in record.turns:
        for roll, hand in enumerate(turn.hands, start=1):
            dice = solver.rules.hands.show(hand)
            played = solver.advise(dice, position, roll=roll, strategy=seat).played
            if roll < len(turn.hands):
                assert played.dice == solver.rules.hands.show(turn.holds[roll - 1])
            losses.append(played.loss)
        assert played.box == solver.rules.box_ids[turn.box]
        position = position.score(played.box, dice, roll=roll)
    assert position.is_over
    assert max(losses) > 0


def test_a_fallible_seat_obeys_a_format(play):
    seats = "--players Ann,Bob --seat Ann=easy --seat Bob=average=200"
    shown = play("", f"--format copycat --seed 1 {seats}")
    assert "cannot move" not in shown
    assert shown.count("Ann rolled") == shown.count("Bob rolled") == 13


def test_each_seat_gets_its_own_kind_of_help(play, file):
    seats = "--players Ann,Bob,Cy,Max --seat bob=trained --seat Cy=scored --seat Max=computer"
    shown = play("11666/sixes/33356//356/12356/chance/33345 threes/undo", seats)
    assert shown.count("and reroll") == 1
    assert "That loses" in shown.partition("Turn 1 of 13: Bob")[2]
    assert "Cy scored 9 in Threes. Max rolled" in shown
    assert "Undid Cy's 9 in Threes." in shown
    assert "Max rolled" in play("33333 threes", "--resume")
    assert turns(file)[2] == "Cy: threes 15"
    assert turns(file)[3].startswith("Max: ")
    play("", "--resume --seat Ann=scored")
    assert "Box and points" in play("", "--resume")


def test_a_turn_typed_as_its_last_dice_is_offered_as_a_result(play, file):
    assert "type: fix threes 9" in play("33345 threes/fix threes 9")
    (game,) = ys.review(file).games
    assert (game.mistakes, game.ungraded_turns, game.points) == (0, [1], 9)


def test_a_correction_may_name_its_player_after_the_turn(play, file):
    file.write_text("Ann: sixes 24\nBob: fours 12\n")
    play("fix 1 Ann sixes 18", "--resume")
    assert file.read_text().splitlines() == ["Ann: sixes 18", "Bob: fours 12"]


def test_an_earlier_turn_is_corrected_and_the_later_ones_stay(play, file):
    file.write_text("Ann: Sixes 24  # hers\nBob: fours 12\nAnn: Chance 18\nBob: ones 3\nAnn: 12345")
    typed = file.read_text() + "\n"
    shown = play("fix Ann 1 chance 24/fix Bob 5 twos 6/fix/fix Bob 1 fours 16/undo", "--resume")
    assert "Nothing is changed, because of Ann's turn 2: Chance is already filled." in shown
    assert "Bob has no finished turn 5" in shown
    assert file.read_text() == typed
    assert "Ann 2 sixes 18" in play("fix ann 1 chance 24; 2 sixes 18/turns Ann", "--resume")
    assert file.read_text().splitlines() == [
        "Ann: chance 24",
        "Bob: fours 12",
        "Ann: sixes 18",
        "Bob: ones 3",
        "Ann: 12345",
    ]


def test_points_alone_and_a_total_keep_the_score_of_a_game(play):
    seats = "--rules short.toml --players Ann,Bob,Cy --seed 1 --seat Ann=computer"
    lines = "scored 9/total=3" + "/scored 30" * 4
    shown = play(lines, f"{seats} --seat Bob=scored --seat Cy=scored")
    assert "Bob wins with 129 points." in shown
    ann, bob, cy = ys.review("game.txt").games
    assert ann.aim.lost == 0
    assert bob.ungraded_turns == cy.ungraded_turns == [1, 2, 3, 4, 5]
    assert bob.score == pytest.approx(bob.expected + bob.ungraded)


def test_an_opponent_may_have_finished_before_the_game_begins(play, yahtzee, file):
    flags = "--rules short.toml --players Ann,Bob,Cy --against total=70 --against '' --seed 1"
    assert "There is no step to undo." in play("undo", flags)
    assert turns(file)[0] == "Bob: open none total=70"
    assert turns(file)[1].startswith("Ann: ")
    other = yahtzee(f"play game.txt --resume {flags.replace('70', '71')}")
    assert "--against disagrees" in other.output
    play("/" * 40, f"--resume {flags}")
    ann, cy = ys.review("game.txt").games
    assert (ann.aim.objective, ann.aim.lost, cy.aim.lost) == ("win", 0, 0)
    assert ann.finished and cy.finished


def test_an_old_file_has_a_finished_opponent_as_a_turn(play, yahtzee, file):
    file.write_text("version: 2\nrules: short.toml\nplayers: Ann, Bob\nseed: 1\nBob: total=70\n")
    other = yahtzee(
        "play game.txt --resume --rules short.toml --players Ann,Bob --against total=71"
    )
    assert "--against disagrees" in other.output
    shown = play("/" * 20, "--resume --rules short.toml --players Ann,Bob --against total=70")
    assert "The game is over" in shown
    assert file.read_text().startswith("version: 3\nrules: short.toml\n")
    ann, bob = ys.review("game.txt").games
    assert (ann.aim.lost, bob.score) == (0, 70)


@pytest.mark.parametrize("aim", ["--players Ann,Bob", "--players 3", "--target 60"])
def test_who_obeys_the_coach_loses_nothing(play, yahtzee, file, monkeypatch, aim):
    end_game_late(monkeypatch)
    assert "an estimate" in play("/" * 60, f"--rules short.toml --seed 5 {aim}")
    assert "aim:" not in file.read_text()
    for game in yahtzee.json("review game.txt")["games"]:
        assert game["finished"] and game["aim"]["objective"] != "mean"
        assert (game["aim"]["lost"], game["aim"]["unjudged_turns"]) == (0, [])


def test_a_match_is_judged_by_its_format(play, yahtzee):
    play("/" * 40, "--rules short.toml --seed 2 --players A,B --format standard")
    aims = [game["aim"] for game in yahtzee.json("review game.txt")["games"]]
    assert [(aim["objective"], aim["lost"], aim["unjudged_turns"]) for aim in aims] == [
        ("win", 0, [])
    ] * 2


def test_a_move_is_judged_by_the_target_with_the_mean_beside_it(yahtzee, file):
    start = "target: 126\nopen: chance yahtzee=0 total=100\n12346 keep none 44456 "
    file.write_text(start + "keep 56 11156 chance\n" + start + "chance")
    card = ys.Position.from_open(RULES, "chance", yahtzee=0, total=100)
    first = ys.Solver().advise("12346", card, target=126).options
    wasted = next(option.loss for option in first if option.dice == ())
    bold, meek = yahtzee.json("review game.txt")["games"]
    assert bold["aim"]["lost"] == pytest.approx(wasted)
    assert meek["aim"]["lost"] == pytest.approx(wasted + 20 / 216)
    assert bold["mistakes"] == pytest.approx(meek["mistakes"] + 1.5)
    assert "Played for a target of 126" in yahtzee.text("review game.txt")


def test_the_review_says_which_turns_it_could_not_grade(yahtzee, file):
    file.write_text("11666 sixes\nfours 12\nyahtzee 50\n12345 hs\nscored 9\n22346 4k\ntotal=240")
    (game,) = ys.review(file).games
    assert game.ungraded_turns == [2, 3, *range(5, 14)]
    assert game.mistakes == pytest.approx(game.aim.lost) and len(game.steps) == 2
    assert game.expected + game.luck - game.mistakes + game.ungraded == pytest.approx(240)
    assert "Turns 2, 3 and 5 to 13 are not graded" in yahtzee.text("review game.txt")
