"""Records of a match from a sheet: the rounds that a host noted, or the players' finished cards."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, zip_longest

from yahtzee_solver.errors import PositionError, RecordError, YahtzeeError, quote
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.cells import has_digits
from yahtzee_solver.io.sheets.hosts import MOST_CELLS, HostGame, host_games
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.pages import Content
from yahtzee_solver.io.sheets.reader import most_boxes
from yahtzee_solver.io.sheets.reading import Reading, Wanted
from yahtzee_solver.records.card_checks import FinishedCard, check_sheet
from yahtzee_solver.records.record import Detail, Problem, Record, TurnLog, check_players, name_key
from yahtzee_solver.records.turn_text import TurnReader
from yahtzee_solver.records.turns import play_turn
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import printable, show_number


def sheet_records(rules: Rules, content: Content, source: str) -> tuple[list[Record], list[str]]:
    """The games of a sheet, if it has any, and the notes on what was passed over or assumed.

    Cards do not show the order of their turns, so they count as totals unless rounds are named.
    """
    reading = Reading(Labels(rules), Wanted.ROUNDS)
    has_cards = _has_cards(reading.labels, content)
    games: list[HostGame] = []
    try:
        games = host_games(reading, content)
    except PositionError as error:
        if not has_cards:
            raise RecordError(f"{source}: ", error) from None
    turns = [turn for game in games for own in game.turns.values() for turn in own]
    if has_cards and not (turns and all(turn.name for turn in turns)):
        return _card_records(rules, content, source)
    reader = TurnReader(rules)
    records = [_from_rounds(Record(rules, source=source), reader, game) for game in games]
    if records:
        reading.notes.assume(_taken_as(records))
    return records, reading.notes.sentences(source)


def _has_cards(labels: Labels, content: Content) -> bool:
    """A text that is too long for a host's sheet is refused as one, without a search for boxes."""
    is_short = isinstance(content, bytes) or content.count("\n") < MOST_CELLS
    return is_short and most_boxes(labels.rules, content) >= labels.many


def _card_records(rules: Rules, content: Content, source: str) -> tuple[list[Record], list[str]]:
    cards, problems, notes = check_sheet(rules, content, source)
    if problems:
        raise RecordError(problems[0])
    records = list(_from_cards(rules, cards))
    return records, [*notes, f"{source}: {_taken_as(records)}"]


def _taken_as(records: list[Record]) -> str:
    """Say in a few words what a sheet was read as, so that a slip in its headings shows."""
    players = list(dict.fromkeys(player for record in records for player in record.players))
    names = ", ".join(map(printable, players[:8])) + (" and more" if len(players) > 8 else "")
    games = "1 game" if len(records) == 1 else f"{len(records)} games"
    details = {turn.detail for record in records for turn in record.turns}
    if Detail.POINTS in details:
        what = "what each turn added to the total"
    else:
        what = "final totals" if details == {Detail.TOTAL} else "each turn's box and card points"
    return f"Read as {games} of {names}, with {what}."


def _from_rounds(blank: Record, reader: TurnReader, game: HostGame) -> Record:
    turns = []
    line = game.line
    try:
        players = [name for name in game.turns if game.turns[name] or name in game.totals]
        players = list(game.turns) if any(game.turns.values()) or not players else players
        check_players(players)
        for one_round in zip_longest(*(game.turns[player] for player in players)):
            for seat, entry in enumerate(one_round):
                if entry is not None:
                    line = entry.line
                    turns.append(_read_cell(reader, entry.written)._replace(player=seat, line=line))
        for seat, player in enumerate(players):
            if player in game.totals and not game.turns[player]:
                line, _, written = game.totals[player]
                if (total := as_number(written)) is None:
                    raise PositionError(f"{quote(written)} is not a total. Write a number.")
                turns.append(TurnLog(seat, total=total, line=line))
    except YahtzeeError as error:
        raise blank.error(line, error) from None
    record = replace(blank, players=tuple(players), turns=tuple(turns), line=game.line)
    _check_totals(record, game)
    return record


def _read_cell(reader: TurnReader, written: str) -> TurnLog:
    if (paid := as_number(written)) is not None:
        return TurnLog(paid=paid)
    if written.isalnum() or not has_digits(written):
        raise PositionError(f"{quote(written)} is not a turn. Write its points, as in 24.")
    return reader.read(written)


def _check_totals(record: Record, game: HostGame) -> None:
    """Those beside turns with boxes, whose bonuses only a replay shows."""
    if not game.totals:
        return
    cards = {turn.player: record.start(turn.player) for turn in record.turns}
    try:
        for turn in record.turns:
            cards[turn.player] = play_turn(cards[turn.player], turn).after
    except PositionError:
        return  # The referee names the turn.
    for seat, card in sorted(cards.items()):
        player = record.players[seat]
        if player in game.totals:
            line, _, written = game.totals[player]
            if as_number(written) != card.total:
                given = f"The total of {quote(player)} is {quote(written)}"
                made = show_number(card.total or 0)
                raise record.error(line, f"{given}, but the turns make {made}.")


def _from_cards(rules: Rules, cards: list[FinishedCard]) -> Iterator[Record]:
    """A game for each title that several cards share, or else of each player's next card."""
    are_titled = len({card.game for card in cards}) < len(cards)
    games: dict[tuple[str, int], dict[str, FinishedCard]] = {}
    for card in cards:
        player = name_key(card.player)
        if not player or card.position.total is None:
            lack = "total" if player else "player"
            fault = f"This card has no {lack}. A match needs that."
            raise RecordError(Problem(card.source, card.line, fault))
        title = card.game if are_titled else ""
        number = next(n for n in count() if player not in games.get((title, n), ()))
        games.setdefault((title, number), {})[player] = card
    for game in games.values():
        own = list(game.values())
        turns = (
            TurnLog(n, total=card.position.total, line=card.line) for n, card in enumerate(own)
        )
        players = tuple(card.player for card in own)
        yield Record(rules, players, tuple(turns), source=own[0].source, line=own[0].line)
