"""A real match as data, and in a few words."""

from typing import Any

import numpy as np

from yahtzee_solver.formats.scorekeeping import RefereedGame, Score, listed
from yahtzee_solver.text import printable, show_number


def _number(value: float) -> float:
    return int(value) if value == int(value) else float(value)


def score_json(score: Score) -> dict[str, Any]:
    """A real match's score as the JSON that `yahtzee match` prints."""
    match, is_over = score.match, score.due is None
    latest = score.games[-1]
    just_out = latest.referee.cards.players[0][~latest.referee.active[0]]
    players = []
    for place, name in enumerate(score.names):
        player: dict[str, Any] = {"name": name, "team": int(match.teams[place]) + 1}
        if score.series.unit:
            player["points"] = _number(match.points[0, place])
        player["out"] = bool(place in just_out or not match.alive[0, place])
        players.append(player | ({"share": float(match.shares()[0, place])} if is_over else {}))
    current = None if is_over else score.current()
    return {
        **score.rules.to_json(),
        "format": score.format.name,
        "settings": dict(score.settings),
        "finished": is_over,
        "winners": [each["name"] for each in players if is_over and not each["out"]],
        "to_move": current and current.names[current.referee.seat],
        "players": players,
        "games": [game_json(game) for game in score.games],
    }


def game_json(game: RefereedGame) -> dict[str, Any]:
    referee, cards = game.referee, game.referee.cards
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
        "uncounted_turns": game.uncounted,
        "players": seats,
    }


def status(game: RefereedGame, seat: dict[str, Any]) -> str:
    """What became of a player, given their entry in `game_json`."""
    if "out" in seat:
        return f"out in round {seat['out']['round']}: {seat['out']['reason']}"
    return game.fixture.verdict if seat["through"] else ""


def verdict(score: Score) -> str:
    """Who has won, or what comes next."""
    if score.due is not None and score.games[-1].is_over:
        return f"Next: {score.due.title}, for {listed(score.drawn(score.due))}."
    if score.due is not None:
        game = score.games[-1]
        mover = listed([game.names[game.referee.seat]])
        remarks = map(printable, game.referee.remarks(game.names))
        return " ".join([f"Round {game.referee.round + 1}: {mover} to move.", *remarks])
    winners = np.flatnonzero(score.match.alive[0])
    if not len(winners):
        return "Nobody wins."
    is_shared = len(set(score.match.teams[winners].tolist())) > 1
    verb = "share the win" if is_shared else "win" if len(winners) > 1 else "wins"
    text = f"{listed([score.names[each] for each in winners])} {verb}."
    return text if score.names[0] else text.capitalize()


def series_points(score: Score) -> list[str]:
    """A line with what the series has added up, if it adds up anything."""
    points = zip(score.names, score.match.points[0].tolist(), strict=True)
    text = ", ".join(f"{printable(name)} {show_number(each)}" for name, each in points)
    has_any = score.series.unit and score.games[0].is_over
    return [f"From finished games: {text} ({score.series.unit})."] if has_any else []


def brief(score: Score) -> list[str]:
    """The standings in a few lines, for under the cards."""
    game = score.games[-1]
    seats, lines = game_json(game)["players"], []
    sides: dict[object, list[dict[str, Any]]] = {}
    for seat in seats:
        sides.setdefault(seat.get("team", seat["name"]), []).append(seat)
    for key, label in (("points", game.referee.unit), ("team_total", "team totals")):
        if key in seats[0]:
            cells = (
                f"{'+'.join(printable(seat['name']) for seat in side)} {show_number(side[0][key])}"
                for side in sides.values()
            )
            lines.append(f"{label.capitalize()}: {', '.join(cells)}.")
    lines += [
        f"{printable(seat['name'])} is {status(game, seat)}." for seat in seats if "out" in seat
    ]
    return [*lines, *series_points(score), verdict(score)]
