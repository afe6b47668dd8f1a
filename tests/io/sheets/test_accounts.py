"""Whatever is added to a sheet, it gives the right cards or a refusal that names the place."""

import io
import json
import random
import re

import pytest

import yahtzee_solver as ys
from tests.support.card_games import game
from tests.support.sheet_files import (
    ERROR,
    IDS,
    KINDS,
    TABLES,
    TITLES,
    UNSAVED,
    Played,
    Raw,
    as_csv,
    as_ods,
    as_xlsx,
    play,
    turned,
)
from yahtzee_solver.io.sheets.reader import read_card_file
from yahtzee_solver.records.card_checks import check_sheet

ANN = Played(1, "Ann", [3, 6, 9, 12, 15, 18, 22, 0, 25, 30, 40, 50, 21], 0)
BOB = Played(1, "Bob", [1, 4, 9, 8, 15, 12, 24, 13, 25, 30, 0, 0, 19], 0)
ROWS = [["Player", *TITLES], ["Ann", *ANN.points], ["Bob", *BOB.points]]
PAD = turned([["", *TITLES], *ROWS[1:]])
LIST = [["Player", "Box", "Points"]]
LIST += [[row[0], *entry] for row in ROWS[1:] for entry in zip(TITLES, row[1:], strict=True)]
PLAIN = {"Ann": 286, "Bob": 160}


def beside(rows, heading, *cells):
    """With one more column. Its cells repeat."""
    column = [heading, *cells * len(rows)]
    return [[*row, cell] for row, cell in zip(rows, column, strict=False)]


def finished(data):
    """The cards of a sheet, some text, or rows. Any problem is a refusal."""
    data = as_csv(data) if isinstance(data, list) else data
    is_text = isinstance(data, bytes) and not data.startswith(b"PK")
    checked = check_sheet(game(), data.decode() if is_text else data, "f")
    if checked.problems:
        raise ys.RecordError(checked.problems[0])
    return checked


def totals(data):
    return {card.player: card.position.total for card in finished(data).cards}


def in_play(data):
    data = data if isinstance(data, str | bytes) else json.dumps(data)
    source = io.StringIO(data) if isinstance(data, str) else io.BytesIO(data)
    return read_card_file(game(), source)[0].points


def lines(card, title=""):
    return title + "".join(f"{box}: {n}\n" for box, n in zip(TITLES, card.points, strict=True))


def objects(**more):
    return json.dumps([{"name": "Ann", **dict(zip(IDS, ANN.points, strict=True)), **more}])


BONUS_ROWS = [["Yahtzee bonus 1", 100], ["Yahtzee bonus 2", 100], ["Yahtzee bonus 3"]]
UNDERSTOOD = {
    "numbered bonus rows": ([*PAD, *BONUS_ROWS], 200),
    "numbered bonus columns": (turned([*PAD, *([*row, "", ""][:3] for row in BONUS_ROWS)]), 200),
    "bonuses with exponents": ([*PAD, *[["Yahtzee bonus", "1.00E+02"]] * 2], 200),
    "a bonus row twice": ([*PAD, ["Yahtzee bonus", 100], ["Yahtzee bonus", 100]], 200),
    "ticks and their points": ([*PAD, ["Extra Yahtzees", "✓ ✓"], ["Yahtzee bonus", 200]], 200),
    "bonuses added up in a cell": ([*PAD, ["Yahtzee bonus", "100+100", 0]], 200),
    "a bonus entry for each": ([*LIST, *[["Ann", "Yahtzee bonus", 100]] * 3], 300),
    "a bonus beside its turn": (beside(LIST, "Yahtzee bonus", 100, 0, 0, 100, *[0] * 22), 200),
    "a last column pts": (beside(ROWS, "pts", 386, 160), 100),
    "a last row Points": ([*PAD, ["Points", 386, 160]], 100),
    "a total for each player": (beside(LIST, "ann_total", 386), 100),
    "cards side by side": (
        [["Ann", "", "", "Bob"], *([box, ann, "", box, bob] for box, ann, bob in PAD[1:])],
        0,
    ),
    "two cards in a row, each after its total": (
        [["Name", "Total", *TITLES] * 2, ["Ann", 386, *ANN.points, "Bob", 160, *BOB.points]],
        100,
    ),
    "names in the corners": (
        [["Ann", "Score", "", "Bob", "Score"], *([n, a, "", n, b] for n, a, b in PAD[1:])],
        0,
    ),
    "a name on a line of entries": (
        "".join(f"Player: {c.player}, " + lines(c).replace("\n", ", ") + "\n" for c in (ANN, BOB)),
        0,
    ),
    "players listed beside their cards": (
        json.dumps(
            {
                "players": [*PLAIN],
                "cards": [dict(zip(IDS, c.points, strict=True)) for c in (ANN, BOB)],
            }
        ),
        0,
    ),
    "a turn log with its own words": (
        json.dumps([{"player": p, "finalCategory": b, "finalPoints": n} for p, b, n in LIST[1:]]),
        0,
    ),
}
NOT_USED = {
    "Par": [[row[0], par, *row[1:]] for row, par in zip(PAD, ["Par", *ANN.points], strict=True)],
    "Diff": [[*row, "Diff" if not row[0] else row[1] - row[2]] for row in PAD],
    "Average": beside(PAD, "Average", 2.5, ERROR),
    "How to score": beside(PAD, "How to score", "Add the dice", 25),
    "Notes": beside(ROWS, "Notes", "won 100 euros", "tired"),
    "Weather": beside(ROWS, "Weather", "sun", "rain"),
    "Rating": beside(ROWS, "Rating", 1512, 1488),
    "Rank": beside(ROWS, "Rank", 1, 2),
    "Rolls used": beside(LIST, "Rolls used", 1, 2, 3),
    "Dice": beside(LIST, "Dice", "1 2 3 4 5", 66612),
    "Games played": [*ROWS, [], ["Games played", 12]],
    "High score": [*ROWS, [], ["High score", 286]],
    "Expected": beside(PAD, "Expected", 2.11, 5.28, 8.57),
    "Temperature": [*PAD, ["Temperature", 21, 21]],
}
REFUSED = {
    "a bonus with an odd name": ([*PAD, ["Again!", 100]], "Line 15, column 2, .* yahtzee bonus"),
    "a bonus with no name": ([*PAD, ["", 100]], "Line 15, column 2, .* yahtzee bonus"),
    "a count of bonuses": (beside(ROWS, "Jokers", 2, 0), "'2' under 'Jokers'"),
    "a bonus that says only yes": (beside(ROWS, "Yahtzee bonus", "yes", "no"), "not a score"),
    "a bonus in a remark": (lines(ANN) + "and +100 for another\n", "Line 14 .* yahtzee bonus"),
    "a bonus under the table": ([*ROWS, ["Yahtzee bonus: 100"]], "Line 4 .* outside every card"),
    "a bonus beside its box": (beside(PAD, "", *[""] * 11, "+100", ""), "column 4|Ones is blank"),
    "a total with an odd name": (beside(ROWS, "Outcome", 386, 160), "Head it Total"),
    "a total with no name": ([*PAD, ["", 386, 160]], "Head it Total"),
    "a total in a list": (beside(LIST, "Outcome", *[386] * 13, *[160] * 13), "Head it Total"),
    "a penalty": ([*PAD, ["Penalty", 0, -10]], "'-10' under 'Penalty', which is no part"),
    "another game's box": (beside(ROWS, "Two pairs", 22, 0), "Choose the game"),
    "a flag in a list": (beside(LIST, "void", "no", "no", "yes"), "Line 4, column 4, .* a flag"),
    "players with an odd heading": ([["Wer", *TITLES], *ROWS[1:]], "'Ann' under 'Wer'.* Player"),
    "a card without its player": (
        [["Game", *ROWS[0]], [1, *ROWS[1]], [1, "", *BOB.points]],
        "Line 3, .* without a player",
    ),
    "a card with words in it": (beside(PAD, "Cy", *(f"{n} (ok)" for n in BOB.points)), "'Cy'"),
    "a card of errors": (beside(PAD, "Cy", ERROR), "Line 2, column 4, has '#REF!'"),
    "a card with only a total": (
        [*beside(PAD, "Cy", ""), ["Total", 286, 160, 231]],
        "'231' under 'Cy'",
    ),
    "a tab of cards with no boxes": (
        as_xlsx(Ours=ROWS, More=ROWS[1:]),
        "Cell B1 of tab 'More' .* could be a card",
    ),
    "bonuses in a list of objects": (objects(extras=[{"value": 100}]), "key 'extras'"),
}


@pytest.mark.parametrize("case", UNDERSTOOD)
def test_what_could_matter_is_understood(case):
    data, extra = UNDERSTOOD[case]
    assert totals(data) == {"Ann": 286 + extra, "Bob": 160}


@pytest.mark.parametrize("heading", NOT_USED)
def test_what_cannot_matter_is_named(heading):
    assert totals(NOT_USED[heading]) == PLAIN
    assert re.search(rf"Not used: \w+ \d+ \('{heading}'\)\.", finished(NOT_USED[heading]).notes[0])


@pytest.mark.parametrize("case", REFUSED)
def test_the_rest_is_refused_at_its_cell(case):
    data, message = REFUSED[case]
    with pytest.raises(ys.RecordError, match=message):
        finished(data)


def test_a_whole_card_is_a_player_whatever_else_the_name_means():
    assert totals([*ROWS, ["Delta", *BOB.points], ["Day", *ANN.points]]) == PLAIN | {
        "Delta": 160,
        "Day": 286,
    }


@pytest.mark.parametrize("name", ["Delta", "Win", "Day", "Max"])
def test_the_same_on_a_pad(name):
    assert totals([["Box", "Ann", name], *PAD[1:]]) == {"Ann": 286, name: 160}


def test_a_total_settles_what_would_be_in_doubt():
    assert totals(beside(beside(ROWS, "Total", 386, 160), "Jokers", 1, 0))["Ann"] == 386


def test_a_bonus_that_only_the_total_shows_is_said():
    (note,) = finished([*PAD, ["Total", 386, 160]]).notes
    assert note == "f: Game 1, Ann: The total is taken to include 100 as the yahtzee bonus."


def test_hidden_tabs_are_skipped_and_named():
    checked = finished(as_xlsx(Scores=PAD, Copy=PAD, hidden=["Copy"]))
    assert (len(checked.cards), checked.notes) == (2, ["f: Not used: hidden tab 'Copy'."])


@pytest.mark.parametrize("write", [as_xlsx, as_ods, as_csv])
@pytest.mark.parametrize(("cell", "message"), [(ERROR, "'#REF!'"), (UNSAVED, "no saved value")])
def test_a_cell_without_a_value_is_no_open_box(write, cell, message):
    with pytest.raises(ys.PositionError, match=f"(Cell B2|Line 2, column 2,) has .*{message}"):
        in_play(write([["Ones", 3], ["Fours", cell]]))


def test_a_formula_counts_as_what_was_saved():
    twelve = Raw("", "><f>3*4</f><v>12</v></c>", "")
    blank = Raw("", 't="str"><f>IF(A1,"")</f><v></v></c>', "")
    zero = Raw("", "><f>3*4</f><v>0</v></c>", "")
    unworked = '<calcPr fullCalcOnLoad="1"/>'
    rows = [["Fours", twelve], ["Fives", blank], ["Sixes", zero]]
    assert in_play(as_xlsx(rows, book=unworked)) == {"fours": 12, "sixes": 0}
    with pytest.raises(ys.PositionError, match=r"Cell B2 .* no saved value"):
        in_play(as_xlsx([["Ones", 3], ["Fours", zero]], book=unworked))


def test_points_that_are_struck_through():
    styles = '<fonts><font/><font><strike/></font></fonts><cellXfs><xf/><xf fontId="1"/></cellXfs>'
    book = as_xlsx([["Ones", 3], ["Yahtzee", Raw("", 's="1"><v>50</v></c>', "")]], styles=styles)
    for data in (book, "| Ones | 3 |\n| ~~Yahtzee~~ | |"):
        with pytest.raises(ys.PositionError, match="struck through"):
            in_play(data)


def ods_formula(value, text):
    cell = f'table:formula="of:=1/0" {value}><text:p>{text}</text:p></table:table-cell>'
    return as_ods([["Ones", 3], ["Fours", Raw("", "", cell)]])


@pytest.mark.parametrize("text", ["#DIV/0!", "Err:502"])
@pytest.mark.parametrize("value", ['"float" office:value="0"', '"string" office:string-value=""'])
def test_an_error_that_an_ods_file_shows_only_as_text(value, text):
    with pytest.raises(ys.PositionError, match=f"Cell B2 has '{text}'"):
        in_play(ods_formula(f"office:value-type={value}", text))
    saved = ods_formula('office:value-type="float" office:value="12"', "12")
    assert in_play(saved) == {"ones": 3, "fours": 12}


def test_an_ods_file_with_a_hidden_tab_or_a_struck_cell():
    style = '<style:style style:name="{}" style:family="{}"><style:{}/></style:style>'.format
    styles = style("line", "table-cell", 'text-properties style:text-line-through-style="solid"')
    styles += style("hidden", "table", 'table-properties table:display="false"')
    fifty = Raw("", "", 'table:style-name="line" office:value-type="float" office:value="50"/>')
    with pytest.raises(ys.PositionError, match=r"Cell B2 .* struck through"):
        in_play(as_ods([["Ones", 3], ["Yahtzee", fifty]], styles=styles))
    checked = finished(as_ods(PAD, styles=styles, copy="hidden"))
    assert (len(checked.cards), checked.notes) == (2, ["f: Not used: hidden tab 'Copy'."])


def test_a_cell_with_a_cross_drawn_over_it_is_no_open_box():
    styles = '<borders><border/><border diagonalUp="1" diagonalDown="1"/></borders>'
    styles += '<cellXfs><xf/><xf borderId="1"/></cellXfs>'

    def crossed(end):
        return as_xlsx([["Ones", 3], ["Yahtzee", Raw("", f's="1"{end}', "")]], styles=styles)

    assert in_play(crossed("><v>0</v></c>")) == {"ones": 3, "yahtzee": 0}
    with pytest.raises(ys.PositionError, match="open to some and zero to others"):
        in_play(crossed("/>"))


@pytest.mark.parametrize("title", ["Ann, Tuesday 4 June", "4 June 2024", "June 4th at the lake"])
def test_a_date_with_a_month_is_no_entry(title):
    assert in_play(f"{title}\nOnes: 3\nYahtzee: 0  # crossed out") == {"ones": 3, "yahtzee": 0}


STRUCK_OUT = {"twos": 6, "yahtzee": 0}


@pytest.mark.parametrize(
    "data",
    [
        "Box,Points,Used\nOnes,0,no\nTwos,6,yes\nYahtzee,0,yes",
        "Box,Points,is_open\nOnes,0,1\nTwos,6,0\nYahtzee,0,0",
        "Box,Filled,Points\nOnes,,0\nTwos,x,6\nYahtzee,x,0",
        "Box,Points,Crossed out\nOnes,,\nTwos,6,\nYahtzee,,✓",
        "Box,Points,Status\nOnes,0,open\nTwos,6,scored\nYahtzee,,scratched",
        "Box,Points,Notes\nOnes,,next time\nTwos,6,\nYahtzee,,crossed out",
        "Game,Box,Points,Used\n1,Ones,0,FALSE\n1,Twos,6,TRUE\n1,Yahtzee,0,TRUE",
        "1,n,u,0\n2,y,u,6\n3,n,u,0\nFH,n,l,0\nY,y,l,0",
        "ones,ones_used,twos,twos_used,yahtzee,yahtzee_used\n0,0,6,1,0,1",
        {
            "ones": {"value": None, "struck": False},
            "twos": {"value": 6, "struck": False},
            "yahtzee": {"value": None, "struck": True},
        },
        {
            "ones": {"scored": False, "points": 0},
            "twos": {"scored": True, "points": 6},
            "yahtzee": {"scored": True, "points": 0},
        },
        {
            "scores": {"ones": 0, "twos": 6, "yahtzee": 0},
            "filled": {"ones": False, "twos": True, "yahtzee": True},
        },
        {"scores": {"ones": 0, "twos": 6, "yahtzee": 0}, "used": ["twos", "yahtzee"]},
        {"ones": None, "twos": 6, "crossedOut": ["yahtzee"]},
        [
            {"category": "ones", "score": 0, "locked": False},
            {"category": "twos", "score": 6, "locked": True},
            {"category": "yahtzee", "score": 0, "locked": True},
        ],
    ],
    ids=range(15),
)
def test_flags_say_which_boxes_are_open(data):
    assert in_play(data) == STRUCK_OUT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Box,Points,Struck\nOnes,3,no\nYahtzee,50,yes", "is struck out, but it holds '50'"),
        ("Box,Points,Used\nOnes,3,no\nTwos,6,yes", "is open, but it holds '3'"),
        ("Box,Points,Used\nOnes,,yes\nTwos,6,yes", "is used, but it has no points"),
        ("Box,Points,ok\nOnes,0,no\nTwos,6,yes", "under 'ok', which could be a flag"),
        ("Ones,0,P\nTwos,6,D\nFours,0,P", "Line 1, column 3, .* a flag"),
        ("Ones,3\nYahtzee,,x", "could be a flag|open to some"),
        ("Ones,3,\nTwos,6,\nYahtzee,,x", "could be a flag|open to some"),
        ("Twos,4\n3 of a knid,22", "no box '3 of a knid'"),
        ("Twos,4\nOnes second try,3", "no box 'Ones second try'"),
        ("Twos,4\nYahtzee (crossed out),", "Line 2 has .* Drop the remark"),
        ("Twos,4\nYahtzee (crossed out in turn 5),", "Line 2 has .* Drop the remark"),
        ("- Twos: 4\n- ~~Yahtzee~~", "Line 2 has .* struck through"),
        ("Twos: 4\nYahtzee:  # struck", "Line 2"),
        ("Twos: 4\nF\u2116ur of a Kind: 0", "Line 2 .* no box"),
        ("Twos: 4\n4 June ones 3", "Line 2"),
        ("ones 3\ntwos 6\nI crossed out Yahtzee", "Line 3 .* a flag"),
        ("Box,Points,Extra\nFives,25,100\nYahtzee,50,", "under 'Extra', .* yahtzee bonus"),
        ("Yahtzee,50\nFives,25\nSixes,30\nYahtzee bonus,100,100", "column 3, .* yahtzee bonus"),
        ({"ones": {"value": 0, "v": False}, "twos": {"value": 6, "v": True}}, "key 'twos v'"),
    ],
)
def test_a_card_in_play_with_a_flag_or_a_name_that_is_not_understood(data, message):
    with pytest.raises(ys.PositionError, match=message):
        in_play(data)


@pytest.mark.parametrize(("head", "message"), [("", "no cards"), ("ones,twos\n", "000 lines")])
def test_a_huge_file_is_refused_unread(head, message):
    with pytest.raises(ys.RecordError, match=message):
        finished(head + "1,2\n" * 2_100_000)


WITHOUT_SUMS = {
    "rows": lambda cards: [
        ["Game", "Player", *IDS],
        *([c.game, c.player, *c.points] for c in cards),
    ],
    "a pad": lambda cards: turned([["", *TITLES], *([c.player, *c.points] for c in cards)]),
    "a list": lambda cards: [
        ["Game", "Player", "Box", "Points"],
        *([c.game, c.player, *each] for c in cards for each in zip(IDS, c.points, strict=True)),
    ],
}
"""With no total to check them against, these are the easiest to misread."""
HEADINGS = ["", "Weather", "Extra", "x", "Status", "Outcome", "Date", "Note", "Diff"]
FILLINGS = [["yes", "no"], ["✓", ""], [0, 1], ["sun", "rain"], ["2026-03-01"], [7, 64, 1512]]


def add_something(rows, pick):
    """The rows with one more column, row or flag, or with an error in one cell."""
    width = max(map(len, rows))
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    change = pick(["column", "row", "error"])
    if change == "error":
        row = pick(rows)
        row[pick(range(width))] = pick([ERROR, UNSAVED])
        return rows
    lines = turned(rows) if change == "column" else rows
    filling = pick(FILLINGS)
    added = [pick(HEADINGS), *(pick(filling) for _ in lines[0][1:])]
    lines.insert(pick(range(1, len(lines) + 1)), added)
    return turned(lines) if change == "column" else lines


def written_as(rows, pick):
    data = KINDS[pick(["csv", "markdown", "json", "xlsx", "ods"])](rows)
    return data if data.startswith(b"PK") else data.decode()


def check_additions(seeds):
    layouts = TABLES | WITHOUT_SUMS
    read = 0
    for seed in seeds:
        pick = random.Random(seed).choice
        layout = pick([*TABLES, *list(WITHOUT_SUMS) * 5])
        cards = play(2, seed)
        if layout in WITHOUT_SUMS:
            cards = [card._replace(extra=0) for card in cards]
        data = written_as(add_something(layouts[layout](cards), pick), pick)
        try:
            found = finished(data).cards
        except ys.RecordError as error:
            assert re.search(r"[Ll]ine \d|Cell [A-Z]+\d|has no cards", str(error)), (seed, layout)
            continue
        read += 1
        scores = [(c.player, c.position.total, [*c.position.card.values()]) for c in found]
        expected = [(c.player, c.total, c.points) for c in cards]
        if isinstance(data, str):  # A text has no formulas, so there it is a player's new name.
            owner_of = {tuple(c.points): c.player for c in cards}
            scores = [
                (owner_of[tuple(points)] if name == UNSAVED.text else name, total, points)
                for name, total, points in scores
            ]
        assert sorted(scores) == sorted(expected), (seed, layout)
    assert read > len(seeds) / 3


def test_any_addition_gives_the_right_cards_or_a_refusal():
    check_additions(range(300))


@pytest.mark.slow
def test_many_more_additions():
    check_additions(range(300, 6000))


@pytest.mark.parametrize("seed", range(60))
def test_a_bonus_or_a_total_under_any_heading_counts_or_is_refused(seed):
    pick = random.Random(seed).choice
    cards = [ANN._replace(extra=pick([100, 200])), *play(1, seed, ["Bob", "Cy"])]
    layout = pick(list(WITHOUT_SUMS))
    heading = pick(["", "Extra", "YB", "pts", "Outcome", "Bonus Yahtzee 1", "Jokers", "Erg."])
    shown = pick([lambda card: card.extra, lambda card: card.total, lambda card: card.extra or ""])
    cells = [shown(card) for card in cards for _ in range(13 if layout == "a list" else 1)]
    rows = WITHOUT_SUMS[layout](cards)
    rows = [*rows, [heading, *cells]] if layout == "a pad" else beside(rows, heading, *cells)
    try:
        found = totals(written_as(rows, pick))
    except ys.RecordError as error:
        assert re.search(r"[Ll]ine \d|Cell [A-Z]+\d", str(error))
    else:
        assert found == {card.player: card.total for card in cards}
