"""A real match as data, and in a few words. Each function takes the match's latest game."""

from typing import Any

import numpy as np

from yahtzee_solver.game.competition import listed
from yahtzee_solver.game.game import Game
from yahtzee_solver.text import printable, show_number


def _number(value: float) -> float:
    return int(value) if value == int(value) else float(value)


def score_json(game: Game) -> dict[str, Any]:
    """A real match's score as the JSON that `yahtzee match` prints."""
    competition = game.competition
    match, due = game.standings
    just_out = game.referee.cards.players[0][~game.referee.active[0]]
    players = []
    for place, name in enumerate(competition.names):
        player: dict[str, Any] = {"name": name, "team": int(match.teams[place]) + 1}
        if competition.series.unit:
            player["points"] = _number(match.points[0, place])
        player["out"] = bool(place in just_out or not match.alive[0, place])
        if due is None:
            player["share"] = float(match.shares()[0, place])
        players.append(player)
    current = game.next_game() or game
    return {
        **competition.rules.to_json(),
        "format": competition.format.name,
        "settings": dict(competition.settings),
        "finished": due is None,
        "winners": [each["name"] for each in players if due is None and not each["out"]],
        "to_move": None if current.mover is None else current.names[current.mover],
        "players": players,
        "games": [game_json(each) for each in game.games],
    }


def game_json(game: Game) -> dict[str, Any]:
    referee = game.referee
    cards = referee.cards
    through = referee.winners()[0] & game.is_over & bool(game.fixture.verdict)
    seats = []
    for seat, name in enumerate(game.names):
        entry: dict[str, Any] = {"name": name, "total": _number(cards.total[0, seat])}
        if cards.mates(seat).sum() > 1:
            entry["team"] = int(cards.team[0, seat]) + 1
            entry["team_total"] = _number(cards.team_sum(cards.total)[0, seat])
        if referee.unit:
            entry["points"] = _number(referee.points[0, seat])
            so_far = [each[0, seat] for each in referee.by_round]
            entry["points_by_round"] = list(map(_number, so_far))
            entry["round_points"] = list(map(_number, np.diff([referee.first_points, *so_far])))
        for out, number, reason in referee.exits:
            if out[0, seat]:
                entry["out"] = {"round": number + 1, "reason": reason}
        seats.append(entry | {"through": bool(through[seat])})
    return {
        "title": game.fixture.title,
        "rules": referee.rules.name,
        "finished": game.is_over,
        "unit": referee.unit or None,
        "uncounted_turns": len(game.uncounted),
        "players": seats,
    }


def status(game: Game, seat: dict[str, Any]) -> str:
    """What became of a player, given their entry in `game_json`."""
    if "out" in seat:
        return f"out in round {seat['out']['round']}: {seat['out']['reason']}"
    return game.fixture.verdict if seat["through"] else ""


def state_of_play(game: Game) -> str:
    """Who has won the match, or what comes next."""
    match, due = game.standings
    if game.mover is not None:
        mover = listed([game.names[game.mover]])
        remarks = map(printable, game.referee.remarks(game.names))
        return " ".join([f"Round {game.referee.round + 1}: {mover} to move.", *remarks])
    if due is not None:
        return f"Next: {due.title}, for {listed(game.competition.drawn(due))}."
    winners = np.flatnonzero(match.alive[0])
    if not len(winners):
        return "Nobody wins."
    if len(set(match.teams[winners].tolist())) > 1:
        verb = "share the win"
    else:
        verb = "win" if len(winners) > 1 else "wins"
    names = game.competition.names
    text = f"{listed([names[each] for each in winners])} {verb}."
    return text if names[0] else text.capitalize()


def series_points(game: Game) -> list[str]:
    """A line with what the series has added up, if it adds up anything."""
    competition = game.competition
    if not competition.series.unit or not (game.earlier or game.is_over):
        return []
    points = zip(competition.names, game.standings.match.points[0].tolist(), strict=True)
    text = ", ".join(f"{printable(name)} {show_number(each)}" for name, each in points)
    return [f"From finished games: {text} ({competition.series.unit})."]


def uncounted_note(game: Game) -> list[str]:
    """A line on the turns that do not count, if there are any."""
    count = len(game.uncounted)
    if not count:
        return []
    turns = "1 turn" if count == 1 else f"{count:,} turns"
    why = "an exit or the result" if game.is_over else "an exit or a missing turn"
    return [f"Not counted: {turns} after {why}."]


def brief(game: Game) -> list[str]:
    """A few lines for under the cards: a match's standings, or a plain game's result."""
    if not game.is_match:
        return [*uncounted_note(game), *_result(game)]
    seats = game_json(game)["players"]
    sides: dict[object, list[dict[str, Any]]] = {}
    for seat in seats:
        sides.setdefault(seat.get("team", seat["name"]), []).append(seat)
    lines = []
    for key, label in (("points", game.referee.unit), ("team_total", "team totals")):
        if key in seats[0]:
            cells = (
                f"{'+'.join(printable(seat['name']) for seat in side)} {show_number(side[0][key])}"
                for side in sides.values()
            )
            lines.append(f"{label.capitalize()}: {', '.join(cells)}.")
    for seat in seats:
        if "out" in seat:
            lines.append(f"{printable(seat['name'])} is {status(game, seat)}.")
    return [*lines, *uncounted_note(game), *series_points(game), state_of_play(game)]


def _result(game: Game) -> list[str]:
    """How a plain game has ended, if it has and all its totals are known."""
    if not game.is_over or any(card.total is None for card in game.cards):
        return []
    winners = np.flatnonzero(game.referee.winners()[0]).tolist()
    if not winners:
        return [state_of_play(game)]
    total = game.cards[winners[0]].total or 0.0
    score = f"{show_number(total)} {game.rules.unit}"
    if len(game.names) > 1:
        verb = "wins" if len(winners) == 1 else "share the win"
        return [f"{listed([game.names[seat] for seat in winners])} {verb} with {score}."]
    target = game.record.target
    if target is None:
        return [f"Final score: {score}."]
    how = "reached" if game.rules.sign * (total - target) >= 0 else "missed"
    return [f"Final score: {score}. The target of {show_number(target)} is {how}."]
