"""Seeded finished cards, written in the layouts and the kinds of file that people keep."""

import csv
import io
import json
import random
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

TITLES = [
    *("Ones", "Twos", "Threes", "Fours", "Fives", "Sixes", "Three of a Kind", "Four of a Kind"),
    *("Full House", "Small Straight", "Large Straight", "Yahtzee", "Chance"),
]
IDS = [title.lower().replace(" ", "_") for title in TITLES]
PLAYERS = ("Ann", "Bob", "Zoë")


class Played(NamedTuple):
    game: int
    player: str
    points: list
    extra: int
    """The Yahtzee bonus."""

    @property
    def upper(self):
        return sum(self.points[:6])

    @property
    def bonus(self):
        return 35 * (self.upper >= 63)

    @property
    def total(self):
        return sum(self.points) + self.bonus + self.extra

    @property
    def cells(self):
        """What stands under `LINES`."""
        return [*self.points, self.extra, self.total]

    @property
    def printed(self):
        """What stands beside `PRINTED`."""
        upper, lower = self.upper + self.bonus, sum(self.points[6:]) + self.extra
        top = [*self.points[:6], self.upper, self.bonus, upper]
        return [*top, *self.points[6:], self.extra, lower, upper, self.total]


LINES = [*TITLES, "Yahtzee Bonus", "Total"]
PRINTED = [
    *TITLES[:6],
    *("Total", "Bonus", "Total"),
    *TITLES[6:],
    *("Yahtzee Bonus", "Total of lower section", "Total of upper section", "Grand Total"),
]


def play(games, seed=0, players=PLAYERS):
    """Cards that are possible, without rolling any dice."""
    pick, cards = random.Random(seed).choice, []
    for game in range(1, games + 1):
        for player in players:
            points = [face * pick([1, 2, 3, 3, 4]) for face in range(1, 7)]
            points += [pick([0, *range(12, 29)]) for _ in range(2)]
            points += [*(pick([0, most]) for most in (25, 30, 40, 50)), pick(range(9, 29))]
            cards.append(Played(game, player, points, pick([0, 100]) * (points[11] > 0)))
    return cards


def by_game(cards):
    return [cards[start : start + len(PLAYERS)] for start in range(0, len(cards), len(PLAYERS))]


def by_player(cards):
    return {player: [card for card in cards if card.player == player] for player in PLAYERS}


class Raw(NamedTuple):
    """A cell that only a workbook can have, as the end of its XML in xlsx and in ods."""

    text: str
    xlsx: str
    ods: str

    def __str__(self):
        return self.text


ERROR = Raw(
    "#REF!",
    't="e"><f>#REF!</f><v>#REF!</v></c>',
    'table:formula="of:=#REF!" office:value-type="string" office:string-value="" '
    'calcext:value-type="error"><text:p>#REF!</text:p></table:table-cell>',
)
UNSAVED = Raw("=3*4", "><f>3*4</f><v/></c>", 'table:formula="of:=3*4"/>')


def turned(rows):
    return [list(row) for row in zip(*rows, strict=True)]


def merged(cells):
    """A run of equal cells as a spreadsheet saves it once they are merged."""
    return [cell if n == 0 or cell != cells[n - 1] else "" for n, cell in enumerate(cells)]


def wide(cards, game="Game", player="Player", names=LINES):
    return [[game, player, *names], *([c.game, c.player, *c.cells] for c in cards)]


def entries(cards):
    return [(c, n, IDS[n], points) for c in cards for n, points in enumerate(c.points)]


def long(cards):
    rows = [[c.game, c.player, *pair] for c in cards for pair in zip(LINES, c.cells, strict=True)]
    return [["Game", "Player", "Box", "Points"], *rows]


def pad(cards, headings, names=LINES):
    return turned([["", *names], *([h, *c.cells] for h, c in zip(headings, cards, strict=True))])


def game_pad(cards, **names):
    return pad(cards, [card.player for card in cards], **names)


def player_pad(cards):
    return pad(cards, [f"Game {card.game}" for card in cards])


def stacked(tables):
    return [row for table in tables for row in (*table, [])]


def halves(game):
    head, *rows = turned([["Upper", *PRINTED], *([c.player, *c.printed] for c in game)])
    blank = [[""] * len(head)] * 2
    pairs = zip([head, *rows[:9], *blank], [["Lower", *head[1:]], *rows[9:]], strict=True)
    return [[*left, "", *right] for left, right in pairs]


def running(cards):
    rows = [["match_id", "user", "turn", "category", "points", "running_total"]]
    for c, n, box, points in entries(cards):
        so_far = c.total if n == 12 else sum(c.points[: n + 1])
        rows.append([c.game, c.player, n + 1, box, points, so_far])
    return rows


TABLES = {
    "a row a card": wide,
    "ids for headings": lambda cards: wide(
        cards, "gameId", "userName", [*IDS, "yahtzeeBonus", "finalScore"]
    ),
    "more in each heading": lambda cards: wide(
        cards, "game_no", "player_id", [*(f"{n}_score" for n in IDS), "yahtzee_bonus", "points"]
    ),
    "a total and no bonus": lambda cards: [
        ["recorded_total", *IDS, "name"],
        *([c.total, *c.points, c.player] for c in cards),
    ],
    "bonuses as counts and flags": lambda cards: [
        ["name", *IDS, "got bonus", "extra yahtzees"],
        *([c.player, *c.points, bool(c.bonus), c.extra // 100] for c in cards),
    ],
    "the bonus in its box": lambda cards: [
        ["name", *IDS],
        *([c.player, *c.points[:11], c.points[11] + c.extra, c.points[12]] for c in cards),
    ],
    "merged games": lambda cards: turned(
        [merged(column) if n == 0 else column for n, column in enumerate(turned(wide(cards)))]
    ),
    "headings before each game": lambda cards: stacked(map(wide, by_game(cards))),
    "a title for each player": lambda cards: stacked(
        [[name], LINES, *(c.cells for c in own)] for name, own in by_player(cards).items()
    ),
    "a row a game": lambda cards: [
        ["date", *["name", *LINES] * len(PLAYERS)],
        *(["2025-01-02", *(x for c in g for x in (c.player, *c.cells))] for g in by_game(cards)),
    ],
    "a row a game, with the players in the headings": lambda cards: [
        ["game", *(f"{player} {name}" for name in LINES for player in PLAYERS)],
        *([g[0].game, *(c.cells[n] for n in range(15) for c in g)] for g in by_game(cards)),
    ],
    "a row a game, with numbered players": lambda cards: [
        [f"p{n}_{name}" for n in (1, 2, 3) for name in ("name", *IDS, "yahtzee_bonus", "total")],
        *([x for c in game for x in (c.player, *c.cells)] for game in by_game(cards)),
    ],
    "a row a game, with the players above": lambda cards: [
        ["", *merged([player for player in PLAYERS for _ in LINES])],
        ["Game", *LINES * len(PLAYERS)],
        *([game[0].game, *(x for c in game for x in c.cells)] for game in by_game(cards)),
    ],
    "a column a card": lambda cards: turned(wide(cards)),
    "columns in reverse": lambda cards: [row[::-1] for row in turned(wide(cards))],
    "games above players": lambda cards: [
        ["", *merged([f"Game {card.game}" for card in cards])],
        *game_pad(cards),
    ],
    "players above games": lambda cards: [
        ["", *merged(sorted(card.player for card in cards))],
        *player_pad(sorted(cards, key=lambda card: card.player)),
    ],
    "a pad a game": lambda cards: stacked(map(game_pad, by_game(cards))),
    "a pad a player": lambda cards: stacked(
        [["Name:", name], *player_pad(own)] for name, own in by_player(cards).items()
    ),
    "a pad a player, in reverse": lambda cards: stacked(
        [[name, "Name"], *(row[::-1] for row in player_pad(own))]
        for name, own in by_player(cards).items()
    ),
    "a pad a card": lambda cards: stacked(pad([card], [card.player]) for card in cards),
    "pads side by side": lambda cards: [
        [cell for part in row for cell in (*part, "")]
        for row in zip(*map(game_pad, by_game(cards)), strict=True)
    ],
    "sections side by side": lambda cards: stacked(map(halves, by_game(cards))),
    "the printed pad": lambda cards: turned(
        [
            ["Upper Section", *PRINTED],
            ["How to score", *["Add the dice"] * 11, 25, "30 pts", 40, 50, *[""] * 5],
            *([f"{c.player} (game {c.game})", *c.printed] for c in cards),
        ]
    ),
    "described boxes": lambda cards: stacked(
        game_pad(game, names=[f"{n}. {name} - see the lid" for n, name in enumerate(LINES, 1)])
        for game in by_game(cards)
    ),
    "dice and points under each player": lambda cards: [
        ["", *(cell for card in cards for cell in (card.player, ""))],
        *turned(
            [["Box", *LINES]]
            + [each for c in cards for each in (["Dice", *[12345] * 15], ["Points", *c.cells])]
        ),
    ],
    "a column of games beside the boxes": lambda cards: [
        ["Game", "Box", *PLAYERS],
        *([game[0].game, *row] for game in by_game(cards) for row in game_pad(game)[1:]),
    ],
    "a row an entry": long,
    "entries by box": lambda cards: [long(cards)[0], *sorted(long(cards)[1:], key=lambda r: r[2])],
    "entries without games": lambda cards: [row[1:] for row in long(cards)],
    "entries without headings": lambda cards: long(cards)[1:],
    "odd headings": lambda cards: [
        ["Evening", "Ego", "Slot", "Pts"],
        *long(cards)[1:],
    ],
    "entries with merged keys": lambda cards: turned(
        [merged(column) if n < 2 else column for n, column in enumerate(turned(long(cards)))]
    ),
    "entries with the total in each": lambda cards: [
        ["score", "category", "round", "player", "total", "id"],
        *([p, box, n + 1, c.player, c.total, c.game] for c, n, box, p in entries(cards)),
    ],
    "entries with a running total": running,
}
"""Each gives the rows of a sheet."""


def as_csv(rows, **style):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **style}).writerows(rows)
    return text.getvalue().encode()


def as_markdown(rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" if row else "" for row in rows]
    lines.insert(1, "|:--|--:|")
    return "\n".join(["# Our games", "", *lines]).replace(" Total ", " **Total** ").encode()


def _zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def _letters(column):
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _xlsx_cell(place, cell):
    if type(cell) is Raw:
        return f'<c r="{place}" {cell.xlsx}'
    if type(cell) is int:
        return f'<c r="{place}"><v>{cell}</v></c>'
    return f'<c r="{place}" t="inlineStr"><is><t>{escape(str(cell))}</t></is></c>' * (cell != "")


def as_xlsx(rows=None, hidden=(), book="", styles="", **tabs):
    """`book` and `styles` are more XML for those parts."""
    tabs = tabs or {"Sheet1": rows}
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="r{{}}" Type="{kind}/{{}}" Target="{{}}"/>'.format
    states = {tab: "hidden" if tab in hidden else "visible" for tab in tabs}
    sheets = "".join(
        f'<sheet name="{tab}" state="{states[tab]}" r:id="r{n}"/>' for n, tab in enumerate(tabs)
    )
    sheets = f"<sheets>{sheets}</sheets>{book}"
    links = "".join(link(n, "worksheet", f"worksheets/{n}.xml") for n in range(len(tabs)))
    root = link(0, "officeDocument", "xl/workbook.xml")
    parts = {
        "_rels/.rels": f"<Relationships>{root}</Relationships>",
        "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}">{sheets}</workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for number, table in enumerate(tabs.values()):
        lines = (
            "".join(_xlsx_cell(f"{_letters(n)}{line}", cell) for n, cell in enumerate(row))
            for line, row in enumerate(table, start=1)
        )
        data = "".join(f"<row>{line}</row>" for line in lines)
        parts[f"xl/worksheets/{number}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        )
    return _zipped(parts)


def _ods_cell(cell):
    if type(cell) is Raw:
        return f"<table:table-cell {cell.ods}"
    if type(cell) is int:
        return f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
    text = f'office:value-type="string"><text:p>{escape(str(cell))}</text:p></table:table-cell>'
    return "<table:table-cell " + (text if cell != "" else "/>")


def as_ods(rows, repeats=1, styles="", copy=""):
    """With LibreOffice's million empty rows. `copy` is the style of a second tab like the first."""
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    lines = [row(repeats, "".join(map(_ods_cell, cells or [""]))) for cells in rows]
    rest = row(1_000_000, '<table:table-cell table:number-columns-repeated="1024"/>')
    table = f'<table:table table:name="Sheet1">{"".join(lines)}{rest}</table:table>'
    if copy:
        table += table.replace('"Sheet1"', f'"Copy" table:style-name="{copy}"')
    styles = f"<office:automatic-styles>{styles}</office:automatic-styles>"
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"{styles}<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


def _plain(cell):
    return cell.text if type(cell) is Raw else cell


KINDS = {
    "csv": as_csv,
    "quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL, lineterminator="\r\n"),
    "semicolons": lambda rows: as_csv(rows, delimiter=";").decode().encode("cp1252"),
    "tabs": lambda rows: as_csv(rows, delimiter="\t").decode().encode("utf-16"),
    "markdown": as_markdown,
    "json": lambda rows: json.dumps([[_plain(cell) for cell in row] for row in rows]).encode(),
    "xlsx": as_xlsx,
    "ods": as_ods,
}
"""Each gives the bytes of a file with some rows."""


def _scores(card):
    return dict(zip([*IDS, "yahtzee_bonus", "total"], card.cells, strict=True))


def _lines(card, form):
    return "".join(form.format(*pair) for pair in zip(LINES, card.cells, strict=True))


def _lined_up(rows):
    widths = [max(len(str(cell)) for cell in column) for column in turned(rows)]
    return "".join(
        "  ".join([f"{row[0]:<{widths[0]}}", *map("{:>{}}".format, row[1:], widths[1:])]) + "\n"
        for row in rows
    )


def _sections(card):
    scores = list(_scores(card).items())
    upper = dict(scores[:6]) | {"bonus": card.bonus, "total": card.upper + card.bonus}
    return {"name": card.player, "upper": upper, "lower": dict(scores[6:13]), "score": card.total}


TEXTS = {
    "objects": lambda cards: json.dumps([{"player": c.player, **_scores(c)} for c in cards]),
    "an object a line": lambda cards: "\n".join(
        json.dumps({"player": {"id": c.player[0], "name": c.player}, "scores": _scores(c)})
        for c in cards
    ),
    "games of players": lambda cards: json.dumps(
        {"games": [{"id": g[0].game, "players": [*map(_sections, g)]} for g in by_game(cards)]},
        indent=1,
    ),
    "objects by player": lambda cards: json.dumps(
        {name: [*map(_scores, own)] for name, own in by_player(cards).items()}
    ),
    "objects by game and player": lambda cards: json.dumps(
        {f"game{g[0].game}": {c.player: _scores(c) for c in g} for g in by_game(cards)}
    ),
    "objects of turns": lambda cards: json.dumps(
        [
            {
                "player": c.player,
                "total": c.total,
                "turns": [{"dice": [1] * 5, "box": b, "points": p} for *_, b, p in entries([c])],
            }
            for c in cards
        ]
    ),
    "columns of JSON": lambda cards: json.dumps({row[0]: row[1:] for row in turned(wide(cards))}),
    "lines under a player": lambda cards: "".join(
        f"Player: {c.player}\nGame {c.game}\n" + _lines(c, "{} ..... {}\n") for c in cards
    ),
    "lines under a name": lambda cards: "".join(
        f"{c.player}\n-----\n" + _lines(c, "{}: {}\n") + "\n" for c in cards
    ),
    "a line a card": lambda cards: "".join(
        f"{c.player}: " + _lines(c, "{}={} ") + "\n" for c in cards
    ),
    "Markdown lists": lambda cards: "".join(
        f"## {c.player}\n\n" + _lines(c, "- **{}:** {} pts\n") for c in cards
    ),
    "Markdown tables under headings": lambda cards: "".join(
        f"### {c.player}'s card\n\n|Box|Score|\n|-|-|\n" + _lines(c, "|{}|{}|\n") for c in cards
    ),
    "a pad lined up with spaces": lambda cards: _lined_up(game_pad(cards)),
    "rows lined up with spaces": lambda cards: _lined_up(wide(cards)),
    "single spaces": lambda cards: "".join(
        " ".join(map(str, row)) + "\n" for row in wide(cards, names=[*IDS, "yahtzee_bonus", "sum"])
    ),
}
"""Each gives the text of a file."""
