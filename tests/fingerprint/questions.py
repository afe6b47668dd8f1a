"""Named, seeded questions, which use only the public API and the command line.

Positions follow from their seeds and the rules alone, never from advice. No question needs the
standard game's target table: whole games that are played to win use `short.toml`.
"""

import os
import shutil
import tempfile
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

import yahtzee_solver as ys
from tests.fingerprint.answers import plain
from tests.fingerprint.asking import (
    BIG_GAMES,
    DATA,
    FORMATS,
    GAMES,
    HERE,
    JOKERS,
    RULE_FILES,
    advise_batch,
    advise_edges,
    advise_format,
    advise_jokers,
    advise_mean,
    advise_target,
    advise_win,
    command,
    command_csv,
    compare,
    explain,
    export_array,
    export_rows,
    match,
    most_alike,
    option_values,
    play,
    simulate,
    stats,
    target_chances,
)

QUESTIONS = {}


def question(name, function, *arguments, **keywords):
    assert name not in QUESTIONS, name
    QUESTIONS[name] = partial(function, *arguments, **keywords)


@contextmanager
def own_cache():
    """A cache for the questions alone, since a stored target table changes a chance's last digits.

    It is new, so that the solving is checked too, unless `YAHTZEE_FINGERPRINT_CACHE` names one.
    """
    with tempfile.TemporaryDirectory() as fresh:
        folder = Path(os.environ.get("YAHTZEE_FINGERPRINT_CACHE") or fresh).resolve()
        with patch.dict(os.environ, YAHTZEE_SOLVER_CACHE=str(folder)):
            yield


def ask(name):
    """Today's answer, found in a new folder that has the sample files."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(DATA, "data")
        shutil.copy(HERE / "short.toml", ".")
        return plain(QUESTIONS[name]())


for game in GAMES:
    question(f"advise-mean-{game}", advise_mean, game, (99, 7, 2))
for game in BIG_GAMES:
    question(f"advise-mean-{game}", advise_mean, game, (4, 2))
question("advise-mean-triple-estimate", advise_mean, "triple", (39, 25))
for joker in JOKERS:
    question(f"advise-joker-{joker}", advise_jokers, "yahtzee", joker)
    question(f"advise-mean-joker-{joker}", advise_mean, "yahtzee", (13, 10, 4), joker)
for game in ("kniffel", "alley-catz", "wrestling", "golf"):
    question(f"advise-joker-{game}", advise_jokers, game)
for file in RULE_FILES:
    question(f"advise-mean-file-{file}", advise_mean, f"data/rules/{file}.toml", (5, 2))
question(
    "advise-upper-edges",
    advise_edges,
    [("sixes,chance", upper, "23666") for upper in (32, 33, 44, 45, 62, 63)],
)
question(
    "advise-ties",
    advise_edges,
    [
        ("large_straight", 63, "11366"),
        ("full_house", 63, "12345"),
        ("small_straight", 63, "12344"),
        ("small_straight,large_straight", 63, "22255"),
        ("ones,twos", 63, "34566"),
    ],
)
for game, left in (("yahtzee", 1), ("yahtzee", 5), ("golf", 3), ("yatzy", 3)):
    question(f"advise-target-{game}-{left}", advise_target, game, left)
for label, arguments in {
    "finished": ("yahtzee", 4, [0]),
    "finished-several": ("yahtzee", 4, [0, 0, 0]),
    "finished-golf": ("golf", 3, [0]),
    "duel-first": ("yahtzee", 3, [3]),
    "duel-second": ("yahtzee", 3, [2]),
    "duel-last-turn": ("yahtzee", 1, [1]),
    "duel-golf": ("golf", 3, [3]),
    "estimate": ("yahtzee", 8, [8]),
    "several": ("yahtzee", 4, [4, 4, 3]),
    "several-one-finished": ("yahtzee", 1, [1, 0]),
    "several-golf": ("golf", 3, [3, 2]),
}.items():
    question(f"advise-win-{label}", advise_win, *arguments)
question("advise-batch", advise_batch)
question("advise-csv", command_csv, "advise 23446 --roll 2 --card-file data/cards/midgame.csv")
for file in ("midgame.txt", "midgame-row.csv", "kniffel.csv"):
    question(f"advise-card-{file}", command, f"advise 44456 --card-file data/cards/{file}")
for file in ("copycat", "wager"):
    flags = f"--record data/matches/{file}.txt"
    question(f"advise-record-{file}", command, f"advise {flags}")
for name in FORMATS:
    question(f"advise-format-{name}", advise_format, name)
    for strategy in ("optimal", "win"):
        question(f"match-{name}-{strategy}", match, name, strategy)
for file in ("copycat", "mega", "over-or-out", "wager"):
    question(f"match-record-{file}", command, f"match --record data/matches/{file}.txt")

for aim in ("mean", "target", "win"):
    question(f"explain-{aim}", explain, "yahtzee", 5 if aim == "mean" else 3, aim)
question("explain-golf", explain, "golf", 4, "mean")
question("option-values", option_values)
for game, left in (("yahtzee", 13), ("golf", 5), ("yatzy", 5), ("russian-roulette", 5)):
    question(f"stats-{game}", stats, game, left)
for game in ("exponential", "maxi-yatzy", "painted-golf"):
    question(f"stats-{game}", stats, game, 3)
question("stats-csv", command_csv, "stats --card-file data/cards/midgame.txt")
question("target-chances-yahtzee", target_chances, "yahtzee")
question("target-chances-dice", target_chances, "yahtzee", dice="23446", roll=2)
question("target-chances-golf", target_chances, "golf")

LATE = "--open fours,full_house,large_straight,chance --upper 51 --yahtzee 50 --total 200"
question("compare-jokers", command, f"compare forced original {LATE} --positions 1", 1)
question("compare-games", compare, ["yahtzee", "kniffel"])
question("sweep-upper-bonus", command, f"compare {LATE} --sweep upper_bonus=0,35,50", 1)
question("sweep-csv", command_csv, f"compare {LATE} --sweep yahtzee_bonus=0,100")

for strategy in ("optimal", "greedy", "random"):
    for game in ("yahtzee", "golf", "yatzy", "russian-roulette"):
        question(f"simulate-{game}-{strategy}", simulate, game, strategy)
for game in BIG_GAMES:
    question(f"simulate-{game}-optimal", simulate, game, "optimal", games=50, left=3)
question("simulate-function", simulate, "yahtzee", most_alike, games=30)
question("simulate-csv", command_csv, "simulate --games 100 --seed 5 --part games")

for game in ("yahtzee", "golf"):
    question(f"export-values-{game}", export_rows, ys.state_values, game, 5)
for roll in (1, 2):
    question(f"export-book-{roll}", export_rows, ys.opening_book, "yahtzee", 13, roll=roll)
for strategy in ("optimal", "random"):
    options = {"count": 200, "seed": 1, "strategy": strategy}
    question(
        f"export-positions-{strategy}", export_rows, ys.sample_positions, "yahtzee", 13, **options
    )
question("export-array", export_array)
question("export-values-csv", command_csv, f"export values {LATE}")
question("export-book-csv", command_csv, f"export book {LATE}")

question("review-record-agent", command, "review data/records/agent.txt", 1, status=2)
for file in ("evening", "game"):
    question(f"review-record-{file}", command, f"review data/records/{file}.txt", 1)
question("review-record-csv", command_csv, "review data/records/evening.txt")
for file in ("family", "score-pad"):
    question(f"review-cards-{file}", command, f"review data/cards/{file}.csv", 4)
question("review-cards-unfinished", command, "review data/cards/kniffel.csv", status=2)

for label, flags in {
    "alone": "--seed 7",
    "golf": "--seed 8 --rules golf",
    "target": "--seed 9 --rules short.toml --target 170",
    "two-players": "--seed 10 --rules short.toml --players Ann,Bob",
    "format-leader": "--seed 11 --format leader --players Ann,Bob",
    "format-wager": "--seed 12 --format wager --rules short.toml --players Ann,Bob",
    "format-copycat": "--seed 13 --format copycat --rules short.toml --players Ann,Bob",
}.items():
    question(f"play-{label}", play, flags)
