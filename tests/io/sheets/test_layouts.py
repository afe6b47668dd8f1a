"""Seeded cards read back whole from every layout, and nothing else in a sheet goes unmentioned."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import yahtzee_solver as ys
from tests.support.card_games import game
from tests.support.sheet_files import (
    IDS,
    KINDS,
    LINES,
    TABLES,
    TEXTS,
    as_csv,
    as_ods,
    as_xlsx,
    by_player,
    game_pad,
    long,
    play,
    player_pad,
    turned,
    wide,
)
from yahtzee_solver.io.sheets import workbook_xml

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=40)
CARDS = play(2, seed=4)


@pytest.fixture(scope="module")
def review(solver_for):
    return lambda data: ys.review_cards(solver_for(), io.BytesIO(data))


def scores(review):
    assert review.problems == ()
    return sorted((c.player, c.position.total, [*c.position.card.values()]) for c in review.cards)


def expected(cards):
    return sorted((card.player, card.total, card.points) for card in cards)


@pytest.mark.parametrize("layout", [*TABLES, *TEXTS])
def test_each_layout(review, layout):
    data = as_csv(TABLES[layout](CARDS)) if layout in TABLES else TEXTS[layout](CARDS).encode()
    assert scores(review(data)) == expected(CARDS)


@SEEDED
@given(
    layout=st.sampled_from(sorted(TABLES)),
    kind=st.sampled_from(sorted(KINDS)),
    seed=st.integers(0, 1000),
    games=st.integers(1, 3),
    title=st.sampled_from([[], [["Yahtzee"], []], [["Our games of 2024"]]]),
)
def test_any_cards_in_any_layout_and_kind_of_file(review, layout, kind, seed, games, title):
    cards = play(games, seed)
    assert scores(review(KINDS[kind](title + TABLES[layout](cards)))) == expected(cards)


@SEEDED
@given(layout=st.sampled_from([wide, long, game_pad]), place=st.integers(0, 20), cell=st.integers())
def test_an_added_column_is_named(review, layout, place, cell):
    columns = turned(layout(CARDS))
    heading = "Dice" if layout is game_pad else "Weather"
    columns.insert(max(place % len(columns), 1), [heading, *[cell] * (len(columns[0]) - 1)])
    found = review(as_csv(turned(columns)))
    assert scores(found) == expected(CARDS)
    assert f"('{heading}')" in found.to_json()["notes"][0]


@pytest.mark.parametrize("layout", [wide, long, game_pad])
def test_a_wrong_total_is_reported(review, layout):
    rows = [[cell + 10 * (cell == CARDS[0].total) if type(cell) is int else cell for cell in row]
        for row in layout(CARDS)]  # fmt: skip
    (problem,) = review(as_csv(rows)).problems
    assert f"given as {CARDS[0].total + 10}, but" in problem.message


@pytest.mark.parametrize("flip", [list, turned])
@pytest.mark.parametrize(("name", "pick"), [("Min", min), ("Max", max), ("Best", max)])
def test_the_numbers_tell_a_summary_from_a_player(review, flip, name, pick):
    rows = [row[1:] for row in wide(CARDS)]
    summary = review(as_csv(flip([*rows, [name, *(pick(each[1:]) for each in turned(rows)[1:])]])))
    assert (scores(summary), f"('{name}')" in summary.notes[0]) == (expected(CARDS), True)
    player = review(as_csv(flip([*rows, [name, *CARDS[0].cells]])))
    assert scores(player) == expected([*CARDS, CARDS[0]._replace(player=name)])


def test_a_list_with_slips_in_its_first_entries(review):
    rows = long(CARDS)
    rows[2][1] = rows[2][1].upper()
    assert scores(review(as_csv(rows))) == expected(CARDS)
    rows[1][2] = "Oens"
    found = review(as_csv(rows))
    assert ("no box 'Oens'" in found.problems[0].message, len(found.cards)) == (True, 5)


def test_ids_keep_apart_two_players_with_one_name(review):
    rows = [["user_id", "name", *LINES], *([n, "Ann", *CARDS[n].cells] for n in (1, 2))]
    assert [player.name for player in review(as_csv(rows)).players] == ["Ann (1)", "Ann (2)"]


def test_every_tab_is_read_or_named(review):
    tabs = {name: player_pad(own) for name, own in by_player(CARDS).items()}
    found = review(as_xlsx(**tabs, Shopping=[["Milk", "Eggs"]]))
    assert scores(found) == expected(CARDS)
    assert "Not used: tab 'Shopping'" in found.notes[0]


@pytest.mark.parametrize("layout", [*TABLES, *TEXTS])
def test_a_card_file_never_picks_one_of_several_players(layout):
    cards = CARDS[:3]
    data = as_csv(TABLES[layout](cards)) if layout in TABLES else TEXTS[layout](cards).encode()
    with pytest.raises(ys.PositionError, match="Keep one card"):
        ys.Position.from_file(game(), io.BytesIO(data))


def test_a_card_file_names_the_column_that_it_leaves(caplog):
    card = ys.Position.from_file(game(), io.StringIO("Box,Points,Last week\nOnes,3,2\nTwos,,4"))
    assert card.card == {"ones": 3}
    assert "Not used: column 3 ('Last week')" in caplog.text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (as_ods([[1] * 100], repeats=100_000), "spans 10,000,000 cells"),
        (as_xlsx([[1], *[[]] * 3000, [""] * 1000 + [1]]), "spans 3,005,002 cells"),
        (as_xlsx(wide(CARDS))[:-40], "not a whole xlsx or ods"),
        (b'{"ones": 3, "ones": 2}', "the key 'ones' twice"),
        (b'[{"ones": 3}, {"ones": 2},]', "JSON is broken at line 1"),
        (b"[" * 50_000, "nested too deeply"),
    ],
    ids=["repeats", "far apart", "cut short", "a key twice", "a comma", "deep"],
)
def test_files_past_a_limit_or_damaged(review, data, message):
    with pytest.raises(ys.RecordError, match=message):
        review(data)


def test_a_workbook_that_unpacks_to_too_much(review, monkeypatch):
    monkeypatch.setattr(workbook_xml, "LARGEST_UNPACKED", 100_000)
    data = io.BytesIO(as_xlsx(wide(CARDS)))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 200_000)
    with pytest.raises(ys.RecordError, match="the limit is 100 kB"):
        review(data.getvalue())


JSON = st.recursive(
    st.none() | st.integers(0, 6) | st.sampled_from([*IDS[:2], "Ann", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*IDS[:2], "player", "score", "Ann", ""]), inner)
    ),
)
CELLS = st.sampled_from([*IDS[:5], "", "0", "3", "-", "Player", "Game", "Points", "Total", "Al"])


@settings(SEEDED, max_examples=300)
@given(JSON.map(json.dumps).map(str.encode) | st.lists(st.lists(CELLS, max_size=7)).map(as_csv))
def test_any_file_is_read_or_refused_in_words(review, data):
    with pytest.raises(ys.RecordError, match=r"lacks|no cards|(Line|Entry) \d+"):
        review(data)
    try:
        card = ys.Position.from_file(game(), io.BytesIO(data))
    except ys.PositionError as error:
        assert str(error).isprintable()
    else:
        assert card.total == sum(card.card.values())
