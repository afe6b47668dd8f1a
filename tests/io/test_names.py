from pathlib import Path

import pytest

from tests.support.card_games import game
from yahtzee_solver.errors import PositionError
from yahtzee_solver.io import box_aliases as aliases
from yahtzee_solver.io.boxes import find_box, find_boxes, plain
from yahtzee_solver.position import Position
from yahtzee_solver.rules.loader import game_names

CARDS = [
    "Aces,2s,3's,4,FIVES,six,3oak,4-of-a-kind,FH,low straight,high straight,Yahtzee!,choice",
    "1s,twos,treys,4s,5s,6s,3k,4ok,full house,ss,hs,five of a kind,Chance",
    "Einser,Zweier,Dreier,Vierer,Fünfer,Sechser,Dreierpasch,Viererpasch,Full-House,"
    "Kleine Straße,GROSSE STRASSE,Kniffel,Chance",
    "Ettor,Tvåor,Treor,Fyror,Femmor,Sexor,Tretal,Fyrtal,Kåk,Liten stege,Stor stege,Yatzy,Chans",
    "Enen,Tweeën,Drieën,Vieren,Vijven,Zessen,Drie gelijke,Carré,Full house,"
    "Kleine straat,Grote straat,Topscore,Kans",
    "As,Deux,Trois,Quatre,Cinq,Six,Brelan,Carré,Full,Petite suite,Grande suite,Yam's,Chance",
    "Enere,Toere,Treere,Firere,Femmere,Seksere,Tre like,Fire like,Hus,"
    "Liten straight,Stor straight,Yatzy,Sjanse",
    "Ettere,2ere,3ere,4ere,5ere,6ere,Tre ens,Fire ens,Fuldt hus,Lav,Høj,Yatzy,Chancen",
    "Ykköset,Kakkoset,Kolmoset,Neloset,Viitoset,Kuutoset,Kolme samaa,Neljä samaa,Täyskäsi,"
    "Pieni suora,Iso suora,Yatzy,Sattuma",
    "Unos,Doses,Treses,Cuatros,Cincos,Seises,Trío,Póker,Full,"
    "Escalera corta,Escalera larga,Yahtzee,Azar",
    "1,2,3,4,5,6,Triple,Quad,House,S. Straight,L. Straight,Y,C",
]


@pytest.mark.parametrize("card", CARDS)
def test_cards_in_each_language(card):
    assert [find_box(game(), name) for name in card.split(",")] == list(range(13))


@pytest.mark.parametrize("name", [*game_names(), "columns", "colours"])
def test_every_id_and_title_names_its_box(name):
    for index, box in enumerate(game(name).boxes):
        assert find_box(game(name), box.id) == find_box(game(name), box.title) == index


def test_aliases_are_plain_and_have_one_meaning():
    tables = (aliases.FACES, aliases.KINDS, aliases.SUMS)
    names = [name for table in tables for names in table.values() for name in names.split()]
    assert [name for name in names if name != plain(name) or names.count(name) > 1] == []


@pytest.mark.parametrize(
    ("name", "typed", "box"),
    [
        ("yatzy", "Två par", "two_pairs"),
        ("yatzy", "5k", "yahtzee"),
        ("maxi-yatzy", "5k", "five_of_a_kind"),
        ("maxi-yatzy", "villa", "castle"),
        ("maxi-yatzy", "Torn", "tower"),
        ("yahtzee", "Full House (25 points)", "full_house"),
        ("colours", "Reds", "red"),
        ("columns", "six2", "sixes_2"),
        ("columns", "1s x3", "ones_3"),
        *(("columns", typed, "full_house_2") for typed in ("fh x2", "fh_2", "fh@2", "FH \xd72")),
    ],
)
def test_names_in_other_games(name, typed, box):
    assert game(name).box_ids[find_box(game(name), typed)] == box


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("yahtzee", "ful hose", "Did you mean 'full_house'"),
        ("yahtzee", "Dreierpash", "Did you mean 'three_of_a_kind'"),
        ("yahtzee", "two pairs", "yahtzee has no box 'two pairs'. Choose from: ones,"),
        ("yacht-dice", "3k", "no box '3k'"),
        ("yahtzee", "", "no box"),
        ("yahtzee", 7, "no box 7"),
        ("yahtzee", "ls", "low straight to some"),
        ("columns", "fh", "Add the column: full_house_1 or full_house_2 or full_house_3"),
        ("columns", "fh x4", "columns are 1 to 3"),
    ],
)
def test_unknown_names(name, typed, message):
    with pytest.raises(PositionError, match=message):
        find_box(game(name), typed)


@pytest.mark.parametrize(
    ("name", "names", "points", "box"),
    [
        ("yahtzee", ["ls"], [30], "small_straight"),
        ("yahtzee", ["LS"], [40], "large_straight"),
        ("yatzy", ["ls"], [20], "large_straight"),
        ("yacht-dice", ["ls"], [30], "large_straight"),
        ("yahtzee", ["ls", "ss"], None, "large_straight"),
        ("yahtzee", ["ls", "hs"], [0, 40], "small_straight"),
        ("columns", ["ls x1", "ss x2"], None, "large_straight_1"),
    ],
)
def test_ls_is_settled_by_its_points_or_its_neighbour(name, names, points, box):
    assert game(name).box_ids[find_boxes(game(name), names, points)[0]] == box


@pytest.mark.parametrize(("names", "points"), [(["ls"], [0]), (["ls", "chance"], None)])
def test_ls_is_never_guessed(names, points):
    with pytest.raises(PositionError, match="small_straight or large_straight"):
        find_boxes(game(), names, points)


def test_the_documented_names():
    page = (Path(__file__).parents[2] / "docs/reference/positions.md").read_text(encoding="utf-8")
    rules = game("maxi-yatzy")
    rows = [line.strip("|").split("|") for line in page.splitlines() if line.count("|") == 7][2:]
    assert len(rows) == len(rules.boxes)
    for box, *cells in rows:
        names = filter(str.strip, ",".join(cells).split(","))
        assert {rules.box_ids[find_box(rules, name)] for name in names} == {box.strip(" `")}


def test_the_names_on_a_yacht_card():
    card = {"B. Straight": 30, "Four Dice": 20, "S. Straight": 15}
    position = Position.from_card(game("yacht-dice"), card)
    assert position.card == {"four_of_a_kind": 20, "small_straight": 15, "large_straight": 30}
    assert Position.from_card(game("yacht"), "L. Straight = 30").card == {"small_straight": 30}
