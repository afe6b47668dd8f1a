"""Short ways to write matches for the referees' tests."""

from pathlib import Path

from yahtzee_solver.game.replay import replay
from yahtzee_solver.game.scoreboard import score_json
from yahtzee_solver.records.reader import parse_records

SAMPLES = Path(__file__).parents[2] / "data" / "matches"
SMALL = """
extends = "yahtzee"
[boxes]
ones = false
twos = false
threes = false
fours = false
three_of_a_kind = false
small_straight = false
[bonuses.upper]
reach = 33
"""
"""Seven boxes, with something of everything."""
SMALL_SETTINGS = {
    "over-or-out": {"thresholds": [100, 110, 130]},
    "over-or-out-teams": {"thresholds": [220, 250]},
    "social-triathlon": {"games": [2, 0, 0]},
}
"""By format, the settings that suit the game `SMALL`."""


def embedded(rule_file):
    return "rules: test\n" + "".join(f"| {line}\n" for line in rule_file.strip().splitlines())


def chances(boxes):
    """The heading of a game whose boxes a, b, c ... all take the sum of the dice."""
    box = '{ pattern = "anything", score = "sum of all dice" }'
    return embedded("[boxes]\n" + "\n".join(f"{name} = {box}" for name in "abcdefg"[:boxes]))


def dice(total):
    """Five dice with this sum."""
    return "".join(str((total + die) // 5) for die in range(5))


def rounds(*sums):
    """Turns in the game `chances`, from a dict of each player's sum for each round."""
    return "".join(
        f"{name}: {dice(total)} {box}\n"
        for box, turns in zip("abcdefg", sums, strict=False)
        for name, total in turns.items()
    )


def games(*totals):
    """A series of one-turn games, from a dict of each player's total for each game."""
    return chances(1) + "".join(
        f"game:\nplayers: {', '.join(game)}\n{rounds(game)}" for game in totals
    )


def refereed(format, text, **settings):
    return score_json(replay(parse_records(text), format, settings))


def column(score, key, game=-1):
    """One fact about each player of a game, by name; those without it are left out."""
    return {seat["name"]: seat[key] for seat in score["games"][game]["players"] if key in seat}


def exits(score):
    return {name: (out["round"], out["reason"]) for name, out in column(score, "out").items()}


def still_in(score):
    return "".join(player["name"] for player in score["players"] if not player["out"])
