"""One verdict on a move, whoever gives it: the coach, the tutor or the review."""

import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL
from yahtzee_solver.advice.verdict import TIED, Scale, thresholds
from yahtzee_solver.game.replay import read_records
from yahtzee_solver.objectives.target import Target
from yahtzee_solver.play.session import Session
from yahtzee_solver.tables.table import PACK_STEP

CARD = "card 1s=3 2s=6 3s=9 4s=12 5s=15 6s=18 3k=20 4k=0 fh=25 ss=30 hs=40 yahtzee=0"
LAST_ROUND = f"players: Bob, Mia\nBob: {CARD}\nMia: {CARD}\nBob: 12555 keep 555 45555 chance\n"
"""Bob has ended on 24 more, so 23 loses for Mia, and a reroll of one 4 has 25%."""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.toml").write_text(SMALL)
    return tmp_path / "game.txt"


def losses(file, text):
    """What each move of the last player has lost, and whether that is a chance."""
    file.write_text(text)
    return [(round(each.loss, 6), each.is_chance) for each in ys.review(file).games[-1].verdicts]


def test_a_tie_covers_the_rounding_of_a_pack():
    """Each of two values is off by half a step, and the page's adviser ties within one more."""
    assert Scale().loss(2 * PACK_STEP) == 0
    assert Scale().loss(2 * TIED) == 2 * TIED
    assert Scale(error=0.5).loss(0.4) == 0
    assert Scale(error=0.5).loss(0.6) == 0.6


def test_the_costly_loss_is_in_the_games_own_unit():
    assert thresholds(ys.load_rules())["costly"] == 1
    assert thresholds(ys.load_rules("golf"))["costly"] == 0.1


@pytest.mark.parametrize("heading", ["", "format: standard\n", "aim: win in the endgame\n"])
def test_a_move_that_is_best_for_the_mean_can_throw_the_game_away(file, heading):
    text = heading + LAST_ROUND + "Mia: 12555 keep 555 44555 chance"
    assert losses(file, text) == [(0, True), (0.25, True)]


@pytest.mark.parametrize(
    ("flags", "speaks"),
    [
        ("", True),
        ("--seat Mia=trained", True),
        ("--train", True),
        ("--train 24", True),
        ("--train 26", False),
        ("--seat Mia=scored", False),
    ],
)
def test_the_tutor_names_the_loss_that_the_review_finds(yahtzee, file, flags, speaks):
    file.write_text(LAST_ROUND + "Mia: 12555 keep 555 44555\n")
    shown = yahtzee.text(f"play game.txt --resume {flags}", "chance\n")
    assert ("That loses 25.00% of the chance to win." in shown) == speaks
    assert ys.review(file).games[-1].aim.lost == pytest.approx(0.25)


@pytest.mark.parametrize("heading", ["", "format: standard\n", "format: standard\naim: mean\n"])
def test_advice_for_a_record_is_the_coachs(yahtzee, file, heading):
    """Once one of three has resigned, the coach solves the duel of the other two."""
    card = "open sixes chance upper=45 yahtzee=0 total=150"
    lines = f"Bob: {card}\nMia: {card}\nAl: resigns\nBob: 12555\n"
    file.write_text(f"{heading}players: Al, Bob, Mia\n{lines}")
    session = Session(read_records(file.read_text()), ys.Solver)
    coachs = session.counsel(session.now).advise(session.now.turn.hands[0], 1)
    answer = yahtzee.json("advise --record game.txt")
    assert (answer["objective"], answer["exact"]) == (coachs.objective, True)
    assert [each["value"] for each in answer["options"]] == [each.value for each in coachs.options]
    assert ("format" in answer) == bool(heading)


@pytest.mark.parametrize(("error", "lost"), [(0.09, 20 / 216), (0.1, 0)])
def test_a_loss_within_an_estimates_error_is_no_mistake(yahtzee, file, monkeypatch, error, lost):
    monkeypatch.setattr(Target, "error", error)
    file.write_text("target: 126\nopen: chance yahtzee=0 total=100\n44456 keep all 44456\n")
    shown = yahtzee.text("play game.txt --resume", "chance\n")
    assert ("That loses" in shown) == bool(lost)
    assert ys.review(file).games[0].verdicts[-1].loss == pytest.approx(lost)


def test_a_turn_that_the_aim_cannot_judge_is_advised_and_judged_by_the_mean(yahtzee, file):
    start = "players: Bob, Mia\nBob: scored 20\nMia: 11666"
    file.write_text(start + "\n")
    shown = " ".join(yahtzee.text("play game.txt --resume", "full house\n").split())
    assert "This advice is for the best mean, not to win. Some turns of another" in shown
    assert "That loses 11.20 points." in shown
    ((loss, is_chance),) = losses(file, start + " full house")
    assert (round(loss, 2), is_chance) == (11.20, False)


def test_an_old_record_excuses_the_early_moves_that_were_best_for_the_mean(file):
    six_open = "target: 130\nopen: ones,twos,threes,ss,hs,yahtzee upper=0 total=0\n"
    timid = six_open + "34445 keep 345"
    assert losses(file, "aim: mean\n" + timid) == [(0, False)]
    assert losses(file, timid) == [(0.012024, True)]
    assert losses(file, "aim: target in the endgame\n" + timid) == [(0, True)]
    ((careless, _),) = losses(file, f"aim: target in the endgame\n{six_open}34445 keep 5")
    assert careless > 0.01


def test_an_old_record_excuses_what_a_rougher_estimate_of_a_win_may_have_advised(file):
    card = "open threes,chance upper=40 yahtzee=0 total=100"
    text = f"players: A, B\nA: {card}\nB: {card}\nA: 13456 keep 36"
    ((loss, _),) = losses(file, text)
    assert 0 < loss < 0.01
    assert losses(file, "aim: win in the endgame\n" + text) == [(0, True)]


def test_a_box_that_the_format_forbids_loses_the_whole_chance(file):
    start = "rules: short.toml\nformat: copycat\nplayers: A, B\nA: call=chance 123 chance\nB: 444"
    file.write_text(start + " fours")
    (verdict,) = ys.review(file).games[-1].verdicts
    assert verdict.loss == verdict.best.value > 0.5


def test_a_match_that_the_referee_refuses_is_still_reviewed_by_the_mean(file):
    game = "game:\nA: 123 chance\nB: 444 fours\n"
    head = "rules: short.toml\nformat: leader\nplayers: A, B\n"
    file.write_text(head + game.replace("444 fours", "total=40") + game + game)
    refused, _, *others = ys.review(file).games
    assert refused.aim.unjudged == (1,)
    assert "needs the points of every turn" in refused.aim.obstacle
    assert [len(each.aim.moves) for each in others] == [1] * 4


def test_turns_after_an_exit_are_graded_by_the_mean(file):
    file.write_text("players: A, B, C\nA: resigns\nA: 11666 fh")
    (game,) = ys.review(file).games
    assert (game.aim.unjudged, round(game.mistakes, 2)) == ((1,), 11.20)
