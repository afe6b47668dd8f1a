"""`yahtzee play`, from a pipe."""

import pytest

import yahtzee_solver as ys
from yahtzee_solver.play.file import RecordFile
from yahtzee_solver.play.session import Session
from yahtzee_solver.records.reader import parse_records
from yahtzee_solver.records.record import Record

UPPER = "ones=3 twos=6 threes=9 fours=12 fives=15 sixes=18 3k=20 4k=20 fh=25 ss=30 hs=40"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "game.txt"


@pytest.fixture
def play(yahtzee, file):
    """Types lines that are given with `/` between them, and returns all that is shown."""

    def run(lines, flags=""):
        result = yahtzee(f"play game.txt {flags}", lines.replace("/", "\n") + "\n")
        assert result.exit_code == 0, result.output
        return result.output

    return run


def turns(file):
    return file.read_text(encoding="utf-8").partition("game:\n")[2].splitlines()


def test_enter_takes_the_advice_and_only_new_dice_need_typing(play, file):
    assert "Keep 6 6 6 and reroll 1 1." in play("11666//26//36666/")
    assert turns(file) == ["11666 keep 666 26666 keep 6666 36666 sixes 24"]


@pytest.mark.parametrize("move", ["keep 166", "166", "k 6 1 6", "reroll 1 6", "HOLD 1,6,6"])
def test_any_hold(play, file, move):
    assert "That loses" in play(f"11666/{move}")
    assert turns(file) == ["11666 keep 166"]


def test_a_whole_turn_on_one_line(play, file):
    play("12246 keep none 33456 keep 3456 13456 ss/12345/keep 12345/high straight")
    assert turns(file) == [
        "12246 keep none 33456 keep 3456 13456 small_straight 30",
        "12345 large_straight 40",
    ]


def test_a_typo_asks_again_and_loses_nothing(play, file):
    shown = play("1166//11667/11666/keep 55/sixs/\x1b[A/666/2/12345/26/ones 3/undo x/sixes")
    for words in (
        "has 5 dice",
        "Cannot keep 55",
        "mean 'sixes'",
        "rolled 2 dice",
        "kept dice stay",
    ):
        assert words in shown
    assert "\x1b" not in shown
    assert turns(file) == ["11666 keep 666 26666 sixes 24"]


def test_an_undone_yahtzee_earns_no_bonus(play, file):
    play("44444/yahtzee/undo 2/33333/threes")
    assert turns(file) == ["33333 threes 15"]
    assert ys.review(file).games[0].points == 15
    assert "The turn pays 115." in play("44444/yahtzee/33333/threes", "--overwrite")


def test_undo_goes_back_any_number_of_steps_and_redo_returns(play, file):
    assert "Undid 6 steps" in play("11666//26//3//undo 99")
    assert turns(file) == []
    play("11666//26//3//undo 99/redo 3", "--overwrite")
    assert turns(file) == ["11666 keep 666 26666"]


def test_a_seeded_game_by_the_advice_has_no_mistakes(play, file):
    shown = play("/" * 45, "--seed 3")
    (game,) = ys.review(file).games
    assert (game.finished, game.mistakes) == (True, 0)
    assert f"Final score: {game.score:.0f} points." in shown
    assert max(map(len, shown.splitlines())) < 80


def test_neither_undo_nor_resuming_changes_seeded_dice(play, file):
    play("/" * 9, "--seed 3")
    straight = turns(file)
    play("/////undo 3/", "--seed 3 --overwrite")
    play("/" * 6, "--seed 3 --resume")
    assert turns(file) == straight


def test_starting_from_a_card_and_undoing_the_last_move(play, file):
    shown = play("12345/yahtzee/23456/chance/undo/23456", f"--card '{UPPER}'")
    assert "Turn 12 of 13" in shown
    assert "Final score: 253 points." in shown
    assert turns(file)[1:] == ["12345 yahtzee 0", "23456"]


def test_training_speaks_only_after_a_loss_over_the_amount(play):
    assert "Keep" not in play("33356//356", "--train 11")
    shown = play("33356/356", "--train 10 --overwrite")
    assert shown.count("Keep") == 1
    assert "That loses 10.65 points. The best move was: Keep 3 3 3." in shown


def test_advice_for_a_target(play):
    shown = play("12346/none/44456", "--open chance --upper 0 --yahtzee 0 --total 100 --target 126")
    assert "Keep 5 6 and reroll 4 4 4. Chance of the target 9.26%." in shown


def test_players_take_turns_and_get_advice_to_win(play, file):
    flags = f"--players 'Ann,=Bob\x1b[2J' --card '{UPPER} y=0' --against '{UPPER} y=0'"
    shown = play("66554/chance/12346/none/44456/chance", flags)
    assert "Chance to win" in shown
    assert "Ann wins with 259 points." in shown
    assert "Turn 13 of 13: =Bob\\x1b[2J" in shown
    assert [game.points for game in ys.review(file).games] == [259, 256]


def test_many_players_fit_the_screen(play):
    shown = play("quit", "--players 12 --rules maxi-yatzy").splitlines()
    assert "P12 0" in " ".join(shown)
    assert max(map(len, shown)) < 80
    assert len(shown) < 24


def test_a_game_with_no_table_is_still_kept_and_may_zero_by_choice(play, file):
    shown = play("666665/chance 0", "--rules maxi-yatzy --open chance --total 200")
    assert "Final score: 200 points." in shown
    shown = play("g3 y3 p3 r3 y5/keep g3 y3/undo/threes", "--rules painted-golf --overwrite")
    assert "yahtzee solve --rules painted-golf" in " ".join(shown.split())
    assert turns(file) == ["g3 y3 p3 r3 y5 threes 12"]


def test_an_existing_file_is_never_overwritten_unasked(yahtzee, file):
    file.write_text("Shopping list")
    assert "--resume to go on with it, or --overwrite" in yahtzee.error("play game.txt", "11666\n")
    assert "line 1" in yahtzee.error("play game.txt --resume", "11666\n")
    assert "no game" in yahtzee.error("play game.txt --overwrite --rules nope", "")
    assert file.read_text() == "Shopping list"


def test_resuming_keeps_what_was_typed(play, yahtzee, file):
    typed = "# Friday\n11111 y\n\ngame: two\n1 2 3 4 5 HS  # lucky\n"
    file.write_text(typed + "22333 FH\n11666 keep 666")
    play("26", "--resume")
    assert file.read_text() == typed + "22333 FH\n11666 keep 666 26666\n"
    play("undo 4/threes", "--resume")
    assert file.read_text() == typed + "22333 threes 9\n"
    assert "--rules disagrees" in yahtzee.error("play game.txt --resume --rules yatzy", "")


def test_without_a_name_each_game_gets_a_new_file(yahtzee, file):
    for lines in ("11666\n", "", "12345\n"):
        yahtzee.text("play", lines)
    assert sorted(turns(path) for path in file.parent.iterdir()) == [["11666"], ["12345"]]


def test_a_file_that_another_program_has_changed_is_left_alone(file):
    kept = RecordFile.create(file)
    file.write_text("theirs")
    with pytest.raises(ys.RecordError, match="Another program"):
        kept.save([Record(ys.load_rules())], 0)
    assert file.read_text() == "theirs"


def test_undo_passes_back_into_the_game_before():
    text = "format: fast-n-furious\nplayers: A, B\nA: total=260\nB: total=270"
    session = Session(parse_records(text), ys.Solver)
    assert (len(session.records), session.now.stage) == (2, "roll")
    assert session.undo().turn.total == 270
    assert (len(session.records), session.now.turn.player) == (1, 1)


def test_undo_passes_back_over_the_recorded_answers_to_a_referee():
    text = "format: wager\nplayers: A, B\nside=LHS stake=5 12345"
    wager = Session(parse_records(text), ys.Solver)
    assert wager.now.turn.notes == {"side": "left", "stake": "5"}
    assert [wager.undo().kind for _ in range(3)] == ["roll", "declare", "declare"]
    assert (wager.now.question.key, wager.undo()) == ("side", None)
