from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.card_games import game
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io.sheets.delimited import text_page
from yahtzee_solver.position import Position

seeded = settings(derandomize=True, deadline=None, database=None)
SAMPLES = Path(__file__).parents[3] / "data" / "cards"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("cards") / "card.csv"

    def read(text, name="yahtzee", encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return Position.from_file(game(name), path)

    return read


@pytest.mark.parametrize(
    ("name", "total"),
    [("midgame.txt", 274), ("midgame.csv", 274), ("midgame-row.csv", 274), ("kniffel.csv", 175)],
)
def test_the_samples(name, total):
    assert Position.from_file(game(), SAMPLES / name).total == total


@pytest.mark.parametrize(
    "text",
    [
        "ones=3 full house=25 yahtzee=50",
        "ones=3, full house=25, yahtzee=50",
        "ones: 3,0\nfull house: 25,0\nyahtzee: 50,0\nchance:\n",
        "Yahtzee\nPlayer: North\nGame 3\n\nUpper section\nOnes 3\nTwos\nFull House 25\nYahtzee 50",
        "Yahtzee score card\n-----\n- ones - 3\n- fh ... 25\n- yahtzee 50 # at last\nGood game",
        "1s\t3\nFull House\t\t25\nYahtzee 50\n",
        "ones,3\nfh,25\nyahtzee,50\nchance,\nls,\n",
        "ones,3\nfh=25\nyahtzee 50\n",
        "ones,3\nfh=25, yahtzee=50\n",
        "ones,3,fh,25,yahtzee,50",
        "Game,Yahtzee\nOnes,3\nFull House,25\nYahtzee,50",
        "Upper Section,How to Score,Game #1,Game #2\nAces,Add only Aces,3,\nTOTAL SCORE,,3\n"
        "BONUS If total score is 63 or over,SCORE 35,\nLower Section,,Game #1\n"
        "Full House,SCORE 25,25\nYAHTZEE (5 of a kind),SCORE 50,50\nGRAND TOTAL,,78",
        'sep=;\n"Box";"Points"\n"Ones";"3,0"\n;\n"Full House";"25"\n"Yahtzee";5.0E+01',
        "Yahtzee,Score\nOnes,3\nFull House,25\nYahtzee,50",
        "Report 2024,\nDate,12\nBox,Game 1\nOnes,3\nFull House,25\nYahtzee,50\nExported by me,",
        "Box,1\n1,3\n2,\nFull House,25\nYahtzee,50",
        "#,Box,Points,Best\n1,Ones,3,5\n2,Full House,25,25\n3,Yahtzee,50,50\n4,Chance,,30",
        ",Box,How,North\n,Aces,Add the 1s,3\n,Full House,Score 25,25\n,Yahtzee,Score 50,50",
        "Points,Box\n3,Ones\n25,Full House\n50,Yahtzee",
        "Upper,,,Lower,\nOnes,3,,Full House,25\nTwos,,,Yahtzee,50\nTotal,3,,Chance,",
        "| Box | Points |\n|---|---|\n| Ones | 3 |\n| Full House | 25 |\n| Yahtzee | 50 |",
        "Ones,3\nTotal,3\nBonus,-\nTotal,3\nFH,25\nYahtzee,50\nTotal,75\nGrand total,78",
        "Ettor;3\nSumma;3\nBonus;0\nKåk;25\nYatzy;50\nSumma;78",
        "ones,twos,fh,yahtzee\n3,,25,50",
        "Our games\n,Game,Name,1,2,FH,Yahtzee,Total\n0,7,North,3,,25,50,78\n",
        "Player,ones,fh,yahtzee\n#1,3,25,50",
        '{\n  "ones": 3,\n  "fh": 25,\n  "yahtzee": 50\n}',
    ],
)
def test_layouts(read, text):
    position = read(text)
    assert (position.card, position.total) == ({"ones": 3, "full_house": 25, "yahtzee": 50}, 78)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(read, encoding):
    assert read("Fünfer;15\r\nGroße Straße;40\r\n", encoding=encoding).total == 55


@pytest.mark.parametrize(
    "text",
    [
        "Box,x1,x2,x3\nOnes,,3,\nFull House,,,25",
        "ones_2,3\nfh x3,25",
        "ones x2 3\nfh@3 = 25",
        "ones_2,fh_3\n3,25",
    ],
)
def test_a_card_with_columns(read, text):
    assert read(text, "columns").card == {"ones_2": 3, "full_house_3": 25}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (text, "open to some and zero to others")
            for text in (
                *("ones,3\ntwos,-", "ones 3\ntwos -", "ones: 3\ntwos: \u2013", "twos x\nones 3"),
                *("ones,twos\n3,\u2014", "ones,twos\n-,-", "ones;-", "yahtzee -\nones 3"),
            )
        ),
        *(
            (text, "Did you mean 'twos'")
            for text in ("twso,6\nones,3", "ones 3\ntwso 6", "twso=6\nones=3", "1s,3k,twso\n3,9,6")
        ),
        ("Two pairs,18\nones,3", "no box 'Two pairs'"),
        ("ones,3\ntwos,six", "not a score"),
        ("ones,three\ntwos,six", "not a score"),
        ("ones,twos\nthree,six", "not a score"),
        ("ones 3\ntwos six", "Line 2"),
        ("ones 3\ntwos (6)", "Line 2"),
        ("ones 3\n6", "Line 2"),
        ("ones,3\n,6", "Line 2, column \\d, has '6' but no box"),
        ("ones,3\nones,3", "twice"),
        ("Box,North,South\nones,3,2", "Columns 2 and 3"),
        ("Box,North,South\nones,3,\ntwos,,4", "Columns 2 and 3"),
        ("ones,twos\n3,6\n2,4", "Lines 2 and 3"),
        ("ones,twos\n3,0,6,0", "Line 2, column \\d, has '6' but no box"),
        ("player=North ones=3\ntwos=6", "Line 1"),
        ("ones,5\nyahtzee,50\nyahtzee bonus,x", "yahtzee bonus"),
        ("sixes,7", r"card\.csv: No roll gives 7 in Sixes"),
        ("", "No box"),
        ("shopping list", "No box"),
        ("ones=3\0" + " " * 40, "not a text file"),
        pytest.param("ones=3\n" * 20_000, "limit of 100,000 bytes", id="large"),
        pytest.param("a\n" * 3_000, "over 2,000", id="long"),
    ],
)
def test_nothing_doubtful_is_guessed(read, text, message):
    with pytest.raises(PositionError, match=message):
        read(text)


def test_a_missing_file(tmp_path):
    with pytest.raises(PositionError, match="Cannot read"):
        Position.from_file(game(), tmp_path / "none.csv")


def test_rows_keep_their_line_numbers():
    text = '# a, comment\nTitle\n\na;"b\nc";;\n1,5;2 # why; not\n'
    assert text_page(text).rows == [
        (2, ["Title"]),
        (4, ["a", "b c"]),
        (6, ["1,5", "2"]),
    ]


SCORES = {
    "Ones": [0, 1, 5],
    "Sixes": [0, 6, 30],
    "3 of a Kind": [0, 5, 22],
    "Full House": [0, 25],
    "Yahtzee": [0, 50],
    "Chance": [5, 30],
}


@seeded
@given(
    card=st.fixed_dictionaries({name: st.sampled_from([None, *SCORES[name]]) for name in SCORES}),
    order=st.permutations(list(SCORES)),
    title=st.sampled_from(["", "Yahtzee\n", "Our card, 2024\n\n", "# a; b\n"]),
    mark=st.sampled_from([",", ";", "\t", "=", ": ", " "]),
    number=st.sampled_from(["{}", "{}.0"]),
    across=st.booleans(),
)
def test_any_card_reads_back_from_any_layout(read, card, order, title, mark, number, across):
    rows = [(name, "" if card[name] is None else number.format(card[name])) for name in order]
    if across and mark in ",;\t":
        rows = zip(*rows, strict=True)
    text = title + "\n".join(mark.join(row) for row in rows)
    assert read(text) == Position.from_card(game(), card)


def test_a_yahtzee_bonus_that_only_the_total_shows(read, caplog):
    assert read("fives 25\nyahtzee 50\ntotal 175").total == 175
    assert "taken to include 100 as the yahtzee bonus" in caplog.text
    for more in ("total 275", "total 170", "yahtzee bonus 0\ntotal 175"):
        with pytest.raises(PositionError, match="the card makes 75 points"):
            read(f"fives 25\nyahtzee 50\n{more}")


PIECES = ["ones", "fh", "ls", "Total", "Points", "Name", *',;\t\n\n"=:-# \x1b', "3", "25", "0"]


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_file_is_a_card_or_one_printable_message(read, text):
    try:
        position = read(text)
    except PositionError as error:
        assert str(error).isprintable()
    else:
        assert position.total == sum(position.card.values())
