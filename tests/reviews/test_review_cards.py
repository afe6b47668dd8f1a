"""Finished cards in a table: its layouts, its checks and the comparison with best play."""

import csv
import io
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import yahtzee_solver as ys
from tests.plain import GAMES
from tests.support import casual
from yahtzee_solver.reviews.cards import review_sheets

DATA = Path(__file__).parents[2] / "data"
BOXES = list(ys.load_rules().box_ids)
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def row(seed):
    played = casual.play(GAMES["yahtzee"](), seed)
    points = [played.card[box] for box in BOXES]
    bonus = 35 * (sum(points[:6]) >= 63)
    extra = int(played.score) - sum(points) - bonus
    return [seed + 1, ("Ann", "Bob")[seed % 2], *points, bonus, extra, int(played.score)]


HEAD = ["Game", "Player", *BOXES, "Bonus", "Yahtzee bonus", "Total"]
ROWS = [row(seed) for seed in range(6)]
FOUND = [(str(each[0]), each[1], each[-1]) for each in ROWS]
GOOD = [1, "Ann", 3, 6, 9, 12, 15, 18, 20, 20, 25, 30, 40, 50, 20, 35, 100, 403]


def as_csv(rows, **style):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **style).writerows(rows)
    return text.getvalue()


def entries(rows):
    cells = [[*each[:2], *pair] for each in rows for pair in list(zip(HEAD, each, strict=True))[2:]]
    return [["Game", "Player", "Box", "Points"], *cells]


LAYOUTS = {
    "a row a game": lambda rows: [HEAD, *rows],
    "a column a game": lambda rows: list(zip(HEAD, *rows, strict=True)),
    "a row an entry": entries,
    "tables one under another": lambda rows: [
        *zip(HEAD, *rows[:2], strict=True),
        [],
        *zip(HEAD, *rows[2:], strict=True),
    ],
}


@pytest.fixture(scope="module")
def check(solver_for):
    return lambda rows, **style: review_sheets([("f.csv", as_csv(rows, **style))], solver_for())


def games(review):
    return [(card.game, card.player, card.position.total) for card in review.cards]


@SEEDED
@given(
    layout=st.sampled_from(sorted(LAYOUTS)),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    spell=st.sampled_from([str, " {} ".format, lambda n: f"{n}.0" if isinstance(n, int) else n]),
    title=st.sampled_from([[], [["Yahtzee"], []], [["Our games of 2024"]]]),
)
def test_every_layout_and_dialect_gives_the_same(check, layout, delimiter, quoting, spell, title):
    rows = [[spell(cell) for cell in each] for each in LAYOUTS[layout](ROWS)]
    review = check(title + rows, delimiter=delimiter, quoting=quoting)
    assert (games(review), review.problems) == (FOUND, ())


@settings(SEEDED, max_examples=120)
@given(
    layout=st.sampled_from(sorted(LAYOUTS)),
    place=st.tuples(st.integers(0, 99), st.integers(0, 99)),
    cell=st.text(max_size=4) | st.sampled_from(["-", "7", "ones", "Total", "#REF!", "1e+99", "ls"]),
)
def test_one_damaged_cell_never_changes_a_score(check, layout, place, cell):
    rows = [list(each) for each in LAYOUTS[layout](ROWS[:3]) if each]
    damaged = rows[place[0] % len(rows)]
    damaged[place[1] % len(damaged)] = cell
    try:
        review = check(rows)
    except ys.RecordError as error:
        assert str(error).startswith("f.csv")
    else:
        assert {total for *_, total in games(review)} <= {total for *_, total in FOUND[:3]}
        assert all(str(problem).isprintable() for problem in review.problems)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_impossible_entries_are_each_named_and_the_rest_reviewed(check, layout):
    rows = [list(each) for each in ROWS]
    rows[1][HEAD.index("fives")] = 12
    rows[1][HEAD.index("yahtzee")] = rows[4][HEAD.index("yahtzee")] = 20
    review = check(LAYOUTS[layout](rows))
    assert sorted(problem.message.partition(" (")[0] for problem in review.problems) == [
        "Game 2, Bob: No roll gives 12 in Fives",
        "Game 2, Bob: No roll gives 20 in Yahtzee",
        "Game 5, Ann: No roll gives 20 in Yahtzee",
    ]
    assert games(review) == [FOUND[n] for n in (0, 2, 3, 5)]


@pytest.mark.parametrize(
    ("column", "cell", "words"),
    [
        ("Total", 410, "total is given as 410"),
        ("Bonus", 0, "the boxes earn 35"),
        ("Yahtzee bonus", 50, "each is worth 100"),
        ("yahtzee", 0, "impossible while Yahtzee holds 0"),
        ("ones", "", "Ones is blank"),
        ("ones", "-", "open to some and zero to others"),
    ],
)
def test_a_wrong_sum_or_a_missing_entry(check, column, cell, words):
    wrong = [cell if name == column else each for name, each in zip(HEAD, GOOD, strict=True)]
    review = check([HEAD, GOOD, wrong])
    (problem,) = review.problems
    assert (problem.line, len(review.cards)) == (3, 1)
    assert words in problem.message


def test_a_total_can_show_a_yahtzee_bonus_that_has_no_column(check):
    review = check([[*HEAD[:-2], "Total"], *([*GOOD[:-2], total] for total in (303, 403, 310))])
    assert [card.bonuses["yahtzee"] for card in review.cards] == [False, True]
    assert [problem.line for problem in review.problems] == [4]


def test_a_missing_box_refuses_the_file(check):
    with pytest.raises(ys.RecordError, match=r"lacks sixes\. yahtzee has no box 'sixs'"):
        check([[name.replace("sixes", "sixs") for name in HEAD], GOOD])


def test_averages_stand_beside_those_of_best_play(check):
    result = check([HEAD, *ROWS, GOOD]).to_json()
    own = [each for each in [*ROWS, GOOD] if each[1] == "Ann"]
    ann, best = result["players"][0], result["best_play"]
    assert ann["mean"] == fmean(each[-1] for each in own)
    assert ann["boxes"] == {box: fmean(each[HEAD.index(box)] for each in own) for box in BOXES}
    assert ann["bonus_rates"]["upper"] == fmean(each[-3] > 0 for each in own)
    assert best["boxes"]["sixes"] == pytest.approx(19.19, abs=0.01)
    assert best["bonus_rates"]["upper"] == pytest.approx(0.6812, abs=0.001)


def test_the_two_samples_agree(solver_for):
    family, pad = (
        ys.review_cards(solver_for(), DATA / "cards" / n) for n in ("family.csv", "score-pad.csv")
    )
    assert (len(family.cards), family.problems) == (12, ())
    assert games(pad) == [game for game in games(family) if game[1] == "Ann"]


ONE_CARD = {
    **LAYOUTS,
    "lines of text": lambda rows: [[f"{a}: {b}"] for a, b in zip(HEAD, rows[0], strict=True)],
    "the names on the right": lambda rows: list(zip(rows[0], HEAD, strict=True))[2:],
}
del ONE_CARD["tables one under another"]


@pytest.mark.parametrize("layout", ONE_CARD)
def test_a_card_file_and_a_review_read_a_card_alike(check, tmp_path, layout):
    rows = [["Yahtzee"], *ONE_CARD[layout]([GOOD])]
    (path := tmp_path / "card.csv").write_text(as_csv(rows))
    (card,) = check(rows).cards
    assert card.position == ys.Position.from_file(ys.load_rules(), path)
    assert (card.position.total, list(card.position.card.values())) == (403, GOOD[2:15])


def test_a_player_whose_initial_is_short_for_a_box(check):
    assert games(check(entries([[1, "Y", *GOOD[2:]]]))) == [("1", "Y", 403)]


def test_pads_with_numbered_boxes_one_under_another(check):
    head = [*HEAD[:2], *range(1, 7), *HEAD[8:]]
    pads = [line for each in ROWS[:2] for line in zip(head, each, strict=True)]
    assert games(check(pads)) == FOUND[:2]
