"""`move=`: a move that the user names, and why it is worse, for every aim and format."""

import json

import pytest

import yahtzee_solver as ys
from tests.support.contests import SMALL


@pytest.mark.parametrize(
    ("typed", "dice", "box"),
    [
        ("keep 66", (6, 6), None),
        ("hold two sixes", (6, 6), None),
        ("reroll all", (), None),
        ("sixes", None, "sixes"),
        ("Full House 25", None, "full_house"),
        ("scratch yahtzee", None, "yahtzee"),
    ],
)
def test_the_answer_is_as_before_and_has_the_move(typed, dice, box, solver_for, yahtzee):
    advice = solver_for().advise("11666", move=typed)
    assert (advice.played.dice, advice.played.box) == (dice, box)
    assert advice.played.loss == pytest.approx(advice.value - advice.played.value)
    answer = yahtzee.json(f"advise 11666 --move '{typed}'")
    line = yahtzee.text("advise --batch", json.dumps({"dice": "11666", "move": typed}))
    assert json.loads(line) == answer
    assert answer.pop("played")["loss"] == advice.played.loss
    assert answer == yahtzee.json("advise 11666")


def test_the_text_the_batch_and_python_give_the_same_sentences(solver_for, yahtzee):
    position = ys.Position.from_open(solver_for().rules, "sixes,chance", upper=45, yahtzee=0)
    text = solver_for().explain("11666", position, move="chance").details["why"]["text"]
    asked = {"dice": "11666", "open": "sixes,chance", "upper": 45, "yahtzee": 0, "move": "chance"}
    line = yahtzee.text("advise --batch --explain", json.dumps(asked))
    assert json.loads(line)["why"]["text"] == text
    flags = "--open sixes,chance --upper 45 --yahtzee 0 --move chance --explain"
    assert " ".join(yahtzee.text(f"advise 11666 {flags}").split()).endswith(" ".join(text))
    assert "better than Chance for 20" in text[0]


def test_the_best_move_is_set_beside_the_next_best(yahtzee):
    text = " ".join(yahtzee.text("advise 11666 --move 666").split())
    assert "Keep 6 6 6 loses nothing." in text
    assert "better than Keep 1 6 6 6" in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("11666 --move 'keep 55'", "55"),
        ("11666 --roll 3 --move 'keep 66'", "roll"),
        ("11666 --move 'keep all'", "Name the box"),
        ("11666 --move 'sixes 24'", "score 18 in Sixes, not 24"),
        ("11666 --card sixes=18 --move sixes", "Sixes is already filled"),
        ("66666 --card yahtzee=50 --move chance", "Joker rule forbids Chance"),
        ("11666 --move sevens", "sevens"),
        ("11666 --move ''", "not a move"),
        ("--move sixes", "--move needs the dice"),
        ("11666 --move sixes --strategy greedy", "both give a move"),
        ("334 --rules small.toml --format copycat --call run --move chance", "do not allow"),
    ],
)
def test_an_impossible_move_is_refused_with_the_cause(line, cause, yahtzee, small):
    assert cause in yahtzee.error(f"advise {line}")


def test_a_move_is_text(solver_for):
    with pytest.raises(ys.PositionError, match="Give a text"):
        solver_for().advise("11666", move=66)


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.toml").write_text(SMALL)


@pytest.mark.parametrize(
    "format", ["standard", "over-or-out", "leader", "mega", "wager", "copycat", "volleyball"]
)
def test_a_format_is_explained_in_its_own_terms(format, yahtzee, small):
    line = f"advise --rules small.toml --format {format} --explain"
    for move in ("keep 4", "run"):
        answer = yahtzee.json(f"{line} 334 --move '{move}' {'--call run' * (format == 'copycat')}")
        why = answer["why"]
        loss = why["moves"][1]["loss"]
        assert sum(part["size"] for part in why["parts"]) == pytest.approx(loss, abs=1e-9)
        assert answer["meaning"].lower() in " ".join(why["text"]).lower()
    assert yahtzee.json(line)["why"]["text"]


def test_why_in_a_wager_weighs_the_bets_and_counts_dollars(yahtzee, small):
    typed = "why\n\nwhy 50\nwhy 51\n\n334\nwhy\n"
    shown = yahtzee("play game.txt --rules small.toml --format wager --players A,B", typed).output
    shown = " ".join(shown.split())
    assert "The advice is" not in shown.replace("The advice is an estimate", "")
    assert "with Bet 50 on the" in shown
    assert "has weighed only" in shown
    assert "dollars on average. It wins dollars" in shown
