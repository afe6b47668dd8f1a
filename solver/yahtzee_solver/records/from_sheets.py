"""Records of a match from a sheet: the rounds that a host noted, or the players' finished cards."""

from collections.abc import Iterator
from dataclasses import replace

from yahtzee_solver.errors import PositionError, RecordError, YahtzeeError, quote
from yahtzee_solver.io.cards.entries import as_number
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.notes import SheetNotes
from yahtzee_solver.io.sheets.pages import Content, read_pages
from yahtzee_solver.io.sheets.reader import most_boxes, read_cards
from yahtzee_solver.io.sheets.rounds import HostGame, host_games
from yahtzee_solver.records.card_checks import CardChecker, FinishedCard
from yahtzee_solver.records.record import Problem, Record, TurnLog, check_players, name_key
from yahtzee_solver.records.turn_text import TurnReader
from yahtzee_solver.records.turns import play_turn
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import show_number


def sheet_records(rules: Rules, content: Content, source: str) -> tuple[list[Record], list[str]]:
    """The games of a sheet, if it has any, and the notes on what was passed over or assumed.

    Cards do not show the order of their turns, so they count as totals unless rounds are named.
    """
    labels, notes, games = Labels(rules), SheetNotes(), list[HostGame]()
    has_cards = most_boxes(rules, content) >= labels.many
    try:
        games = host_games(labels, notes, read_pages(labels, content))
    except PositionError as error:
        if not has_cards:
            raise RecordError(f"{source}: ", error) from None
    turns = [turn for game in games for own in game.turns.values() for turn in own]
    if has_cards and not (turns and all(turn.name for turn in turns)):
        cards, said = read_cards(rules, content, source)
        checker = CardChecker(rules)
        return list(_from_cards(rules, [checker.check(card, source) for card in cards])), said
    reader = TurnReader(rules)
    records = [_from_rounds(Record(rules, source=source), reader, game) for game in games]
    return records, [f"{source}: {note}" for note in notes.sentences()]


def _from_rounds(blank: Record, reader: TurnReader, game: HostGame) -> Record:
    turns, line = [], game.line
    try:
        players = [name for name in game.turns if game.turns[name] or name in game.totals]
        players = list(game.turns) if any(game.turns.values()) or not players else players
        check_players(players)
        for seat, player in enumerate(players):
            for line, _, written in game.turns[player]:
                turns.append(_read_cell(reader, written)._replace(player=seat, line=line))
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
    if written.isalnum():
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


def _from_cards(rules: Rules, cards: list[FinishedCard | list[Problem]]) -> Iterator[Record]:
    """A game for each title that several cards share, or else of each player's next card."""
    for problems in (card for card in cards if isinstance(card, list)):
        raise RecordError(problems[0])
    checked = [card for card in cards if isinstance(card, FinishedCard)]
    are_titled = len({card.game for card in checked}) < len(checked)
    games: dict[object, dict[str, FinishedCard]] = {}
    for card in checked:
        player, place = name_key(card.player), (card.source, card.line)
        key = (card.game * are_titled, 0)
        while player in games.get(key, ()):
            key = (key[0], key[1] + 1)
        if not player or card.position.total is None:
            lack = "total" if player else "player"
            raise RecordError(Problem(*place, f"This card has no {lack}. A match needs that."))
        games.setdefault(key, {})[player] = card
    for game in games.values():
        own = list(game.values())
        turns = (
            TurnLog(n, total=card.position.total, line=card.line) for n, card in enumerate(own)
        )
        players = tuple(card.player for card in own)
        yield Record(rules, players, tuple(turns), source=own[0].source, line=own[0].line)
