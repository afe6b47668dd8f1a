"""The formats of freethedice.com's page of variants, as docs/reference/formats.md reads them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from yahtzee_solver.arrays import Ints
from yahtzee_solver.errors import Field, MatchError, Remedy, quote, suggest
from yahtzee_solver.formats.referees.calls import CallsReferee
from yahtzee_solver.formats.referees.elimination import KnockoutReferee, RouletteReferee
from yahtzee_solver.formats.referees.football import FootballReferee
from yahtzee_solver.formats.referees.rounds import BooksReferee, LapsReferee, RalliesReferee
from yahtzee_solver.formats.referees.totals import TotalsReferee
from yahtzee_solver.formats.referees.wagers import WagersReferee
from yahtzee_solver.formats.series import (
    MOST_GAMES,
    MOST_PLAYERS,
    Cuts,
    Series,
    Single,
    Sum,
    Thresholds,
)
from yahtzee_solver.formats.tournaments import Bracket, Qualifiers, Sets
from yahtzee_solver.rules.loader import built_in_name, parse_value

LARGEST_SETTING = 1_000_000


class Teams(NamedTuple):
    """How the list of players is divided into teams."""

    of: Callable[[Ints, int], Ints]
    """Each player's team, from their places in the list and their number."""
    why_even: str = ""
    """If the number must be even, the reason."""


ALONE = Teams(lambda places, count: places)
OPPONENTS = ALONE._replace(why_even="it starts with every player in a pair of opponents")
ALTERNATE = Teams(lambda places, count: places % 2, "it has two teams of equal size")
HALVES = ALTERNATE._replace(of=lambda places, count: 2 * places // count)
PAIRS = Teams(lambda places, count: places // 2, "it has teams of two")


@dataclass(frozen=True)
class Format:
    """A way for several players to compete."""

    name: str
    summary: str
    make_series: Callable[..., Series]
    """Makes the series from the settings."""
    teams: Teams = ALONE
    least: int = 2
    usual: int = 2
    """How many sit at its first game, where the user does not say."""
    rules: str = "yahtzee"
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The settings that it takes, with their defaults."""

    def team_numbers(self, players: int) -> Ints:
        return self.teams.of(np.arange(players), players)

    @property
    def player_counts(self) -> str:
        counts = f"{self.least} to {MOST_PLAYERS}"
        return f"{counts}, even" if self.teams.why_even else counts

    def check_players(self, players: int) -> None:
        if players % 2 and self.teams.why_even:
            problem = f"an even number of players, since {self.teams.why_even}"
        elif players < self.least:
            problem = f"at least {self.least} players, or there is nobody to beat at some stage"
        elif players > MOST_PLAYERS:
            problem = f"at most {MOST_PLAYERS} players, which is the limit for any match"
        else:
            return
        raise MatchError(f"{self.name} needs {problem}. This match has {players}.")

    def series(self, settings: Mapping[str, object]) -> Series:
        """The series with some settings changed."""
        for key in settings.keys() - self.settings.keys():
            hint = suggest(key, self.settings) if self.settings else "It has none."
            raise MatchError(f"{self.name} has no setting {quote(key)}. {hint}")
        changed = {key: _checked(key, value, self.settings[key]) for key, value in settings.items()}
        return self.make_series(**{**self.settings, **changed})


def _checked(key: str, value: object, default: object) -> object:
    """A setting as the type of its default. No number is negative."""
    if isinstance(default, str):
        return str(value).strip().lower()
    if isinstance(default, tuple):
        items = parse_value(f"[{value}]") if isinstance(value, str | int) else value
        if not isinstance(items, list | tuple) or len(items) > MOST_GAMES:
            raise MatchError(f"{key} is a list of up to {MOST_GAMES} numbers, not {quote(value)}.")
        return tuple(_checked(key, item, 0) for item in items)
    kind = "a number" if isinstance(default, float) else "a whole number"
    is_of_kind = isinstance(value, int | type(default)) and not isinstance(value, bool)
    if not (is_of_kind and isinstance(value, int | float) and 0 <= value <= LARGEST_SETTING):
        raise MatchError(f"{key} takes {kind} from 0 to {LARGEST_SETTING:,}, not {quote(value)}.")
    return value


_TOTALS = partial(Single, TotalsReferee)
_ROULETTE = partial(Single, RouletteReferee)
_DECLARED = (
    Format("standard", "The highest total wins", _TOTALS),
    Format("odds-vs-evens", "Odd seats against even seats", _TOTALS, ALTERNATE, usual=4),
    Format("tops-vs-bottoms", "The first half against the second", _TOTALS, HALVES, usual=4),
    Format(
        "fast-n-furious",
        "Most experience points in three games",
        partial(Sum, games=3),
        settings={"xp_per_point": 1.0, "xp_by_place": ()},
    ),
    Format(
        "over-or-out",
        "Reach 200, then 225, then win above 250",
        Thresholds,
        least=1,
        settings={"thresholds": (200, 225, 251)},
    ),
    Format(
        "over-or-out-teams",
        "Pairs reach 480, then win above 510",
        Thresholds,
        PAIRS,
        usual=4,
        settings={"thresholds": (480, 511)},
    ),
    Format(
        "survivor",
        "Three go out, then two, then a final",
        Cuts,
        least=3,
        usual=8,
        settings={"cuts": (3, 2)},
    ),
    Format(
        "amazing-race",
        "Each game puts out the lowest pair",
        partial(Cuts, (1,) * MOST_GAMES),
        PAIRS,
        least=4,
        usual=8,
    ),
    Format("wrestling", "Knockout bouts, scored in hits", Bracket, OPPONENTS, rules="wrestling"),
    Format(
        "ylc",
        "Qualifiers with wildcards, then a final",
        Qualifiers,
        least=4,
        usual=4,
        settings={"qualifiers": 0},
    ),
    Format(
        "social-triathlon",
        "Ordinary, Painted and Triple games, then a final",
        partial(Sets, ("", "painted", "triple")),
        usual=3,
        settings={"games": (3, 2, 1)},
    ),
    Format(
        "leader",
        "A point for each round in the lead",
        partial(Single, LapsReferee, lap=(1,)),
    ),
    Format(
        "lucky-7",
        "The first team to win 7 rounds",
        partial(Single, BooksReferee),
        ALTERNATE,
        usual=4,
    ),
    Format(
        "nascar",
        "Points for places on each lap and at the finish",
        partial(Single, LapsReferee, lap=(6, 4, 2), finish=(30, 20, 10), yahtzee=5, bonus=4),
        usual=4,
    ),
    Format(
        "volleyball",
        "Only the serving team scores",
        partial(Single, RalliesReferee),
        ALTERNATE,
        usual=4,
    ),
    Format(
        "nfl",
        "Boxes are touchdowns and field goals",
        partial(Single, FootballReferee),
        ALTERNATE,
    ),
    Format(
        "mega", "The lowest total of each round is out", partial(Single, KnockoutReferee), usual=4
    ),
    Format(
        "russian-roulette",
        "A zero puts you out",
        _ROULETTE,
        rules="russian-roulette",
    ),
    Format(
        "russian-roulette-sequence",
        "The same, with the boxes in order",
        _ROULETTE,
        rules="russian-roulette-sequence",
    ),
    Format(
        "copycat",
        "Players take turns to call the box",
        partial(Single, CallsReferee),
    ),
    Format(
        "wager",
        "Bet on a side of the card before each turn",
        partial(Single, WagersReferee),
        settings={"cash": 100},
    ),
)
FORMATS = {each.name: each for each in _DECLARED}


def find_format(name: str) -> Format:
    plain = "-".join(str(name).lower().replace("_", " ").split())
    if plain not in FORMATS and (game := built_in_name(plain)):
        raise MatchError(
            f"{game} is a game, not a format. Give it as ",
            Field("rules", game),
            ". For a match of it, run: ",
            Remedy("match standard", None, {"rules": game}),
        )
    if plain not in FORMATS:
        raise MatchError(f"There is no format {quote(name)}. {suggest(plain, FORMATS)}")
    return FORMATS[plain]
