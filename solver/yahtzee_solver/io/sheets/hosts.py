"""Take the games of a match from a host's sheet, which has points and no cards."""

from dataclasses import dataclass, field
from itertools import pairwise

from yahtzee_solver.errors import PositionError, quote
from yahtzee_solver.io.cards.entries import as_number, is_dash
from yahtzee_solver.io.sheets.accounts import account_for
from yahtzee_solver.io.sheets.cells import has_digits, is_score
from yahtzee_solver.io.sheets.delimited import text_page
from yahtzee_solver.io.sheets.doubts.rounds import RoundDoubts
from yahtzee_solver.io.sheets.layouts.rounds import SO_FAR, host_entries, round_number, round_tables
from yahtzee_solver.io.sheets.ledger import Ledger
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.pages import Content, read_pages
from yahtzee_solver.io.sheets.reading import Reading
from yahtzee_solver.io.sheets.written import SheetEntry
from yahtzee_solver.text import printable, show_number

MOST_CELLS = 100_000


@dataclass
class HostGame:
    """One game of a host's sheet. Each entry is named by the label of its round."""

    line: int
    turns: dict[str, list[SheetEntry]] = field(default_factory=dict)
    """By player, in the order of the seats."""
    totals: dict[str, SheetEntry] = field(default_factory=dict)


def has_rounds(text: str) -> bool:
    """Whether some text has a row of headings with points under it."""
    try:
        return any(round_tables(text_page(text)))
    except PositionError:
        return False


def host_games(reading: Reading, content: Content) -> list[HostGame]:
    """The games of all pages in order, each with its players' turns in the order of the rounds."""
    pages = read_pages(reading.labels, reading.notes, content, MOST_CELLS)
    if sum(len(row.cells) for page in pages for row in page.rows) > MOST_CELLS:
        raise PositionError(f"This is over {MOST_CELLS:,} cells. Keep one match in it.")
    games = [game for page in pages for game in _page_games(reading, Ledger(page))]
    for game in games:
        for player, turns in game.turns.items():
            turns[:] = _in_order(reading.notes, player, turns)
        _settle_totals(reading.notes, game)
    return games


def _page_games(reading: Reading, ledger: Ledger) -> list[HostGame]:
    games: dict[tuple[int, str], HostGame] = {}
    for key, player, entry in host_entries(reading.labels, ledger):
        game = games.setdefault(key, HostGame(line=key[0]))
        turns = game.turns.setdefault(player, [])
        if entry.name == SO_FAR:
            if entry.written:
                game.totals[player] = entry
        elif not reading.labels.is_total(entry.name):
            turns.append(entry)
        elif entry.written and game.totals.setdefault(player, entry) is not entry:
            raise PositionError(f"Line {entry.line} is a second total for {quote(player)}.")
    if not games and ledger.page.tab:
        reading.notes.unused("tab", ledger.page.tab)
    elif games:
        players = {player for game in games.values() for player in game.turns}
        account_for(reading, ledger, RoundDoubts(reading.labels, players).about, players)
    return list(games.values())


def _in_order(notes: SheetNotes, player: str, turns: list[SheetEntry]) -> list[SheetEntry]:
    """A player's turns by round, without the blanks after the last."""
    is_numbered = any(round_number(turn.name) for turn in turns)
    for line, label, written in turns:
        if (label or is_numbered) and not round_number(label) and as_number(written or "0") != 0:
            raise PositionError(
                f"Line {line}: {quote(label or written)} is no round. Number each round, call a "
                "total Total, and add a bonus to the turn that earned it."
            )
    turns = [turn for turn in turns if round_number(turn.name) or not (turn.name or is_numbered)]
    turns.sort(key=lambda turn: round_number(turn.name) or 0)
    for due, turn in enumerate(turns if is_numbered else (), start=1):
        if round_number(turn.name) != due:
            raise PositionError(
                f"Line {turn.line} has round {round_number(turn.name)} where {quote(player)} needs "
                f"round {due}. Give each round once, and each game its own headings."
            )
    while turns and _is_no_turn(turns[-1].written):
        if mark := turns.pop().written:
            notes.assume(f"{quote(mark)} after a player's last points is taken as no turn.")
    for number, (line, _, written) in enumerate(turns, start=1):
        if _is_no_turn(written):
            raise PositionError(
                f"Line {line}: {quote(player)} has {quote(written) if written else 'a blank'} in "
                f"round {number}, and points after it. Write that turn's points, or 0."
            )
    return turns


def _is_no_turn(written: str) -> bool:
    return not written or is_dash(written) or written.casefold() == "out"


def _settle_totals(notes: SheetNotes, game: HostGame) -> None:
    """Check the totals beside turns, which then add nothing. They also show running totals."""
    points = {
        player: [as_number(turn.written) or 0 for turn in turns]
        for player, turns in game.turns.items()
        if turns and all(is_score(turn.written) for turn in turns)
    }
    given = {player: game.totals.pop(player) for player in points if player in game.totals}
    totals = {player: as_number(entry.written) for player, entry in given.items()}
    rises = all(each == sorted(each) for each in points.values())
    longest = max(map(len, points.values()), default=0)
    if rises and totals and all(total == points[player][-1] for player, total in totals.items()):
        if longest > 1:
            notes.assume("Each cell is taken as the total so far, since the last one is the total.")
        for player, so_far in points.items():
            game.turns[player] = _differences(game.turns[player], so_far)
        return
    if rises and longest > 3 and not totals:
        raise PositionError(
            "Every player's numbers only rise, so they may be totals so far, and not the points "
            "of turns. Add a row called Total, which settles that."
        )
    for player, entry in given.items():
        made = sum(points[player])
        if totals[player] != made:
            total = entry.written if has_digits(entry.written) else quote(entry.written)
            raise PositionError(
                f"Line {entry.line}: the total of {quote(player)} is {printable(total)}, but the "
                f"rounds add up to {show_number(made)}. Correct one or the other."
            )


def _differences(turns: list[SheetEntry], so_far: list[float]) -> list[SheetEntry]:
    gains = (after - before for before, after in pairwise([0, *so_far]))
    return [
        turn._replace(written=show_number(gain)) for turn, gain in zip(turns, gains, strict=True)
    ]
