"""The rows that time whole commands, each in a new process."""

import shlex
import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from string import Formatter
from typing import NamedTuple

from benchmarks import inputs, peers


class Command(NamedTuple):
    line: str
    """What follows `yahtzee`. See `filled_in` for its fields."""
    typed: Callable[[Random], str] | None = None
    """Its standard input."""
    file: tuple[str, Callable[[Random], bytes]] | None = None
    """The name and the content of a file that it reads."""
    forgets: str = ""
    """The files in the cache from which it would otherwise read its answer."""
    peer: Callable[[Path], list[str]] | None = None
    """Another program to set beside it, given a folder for that program's files."""
    is_long: bool = False
    """Whether it runs only when it is asked for."""


def filled_in(line: str, game: str, random: Random) -> str:
    """A line with fresh `{dice}`, a `{seed}`, and for each `{card:N}` one with N boxes open."""
    draws = {
        "dice": lambda _: "".join(random.choices("123456", k=5)),
        "seed": lambda _: str(random.getrandbits(30)),
        "card": lambda boxes: repr(inputs.card_with(game, random, int(boxes))),
    }
    parts = Formatter().parse(line)
    return "".join(text + (draws[field](size) if field else "") for text, field, size, _ in parts)


def _batch(game: str, lines: int, is_shuffled: bool, random: Random) -> str:
    """The decisions of whole games, or else one from each turn, so that no card comes twice."""
    asked = inputs.questions(game, random)
    if is_shuffled:
        asked = (each._replace(roll=random.randint(1, 3)) for each in asked if each.roll == 1)
    return inputs.batch_lines(list(islice(asked, lines)))


def _record(game: str, games: int) -> tuple[str, Callable[[Random], bytes]]:
    return "games.txt", lambda random: inputs.record(game, random, games).encode()


def _sheet(layout: str, cards: int) -> tuple[str, Callable[[Random], bytes]]:
    return layout, partial(inputs.sheet, layout, cards=cards)


def _bare_imports(_: Path) -> list[str]:
    return [sys.executable, "-c", "import numpy, h5py, click"]


def _peers_export(folder: Path) -> list[str]:
    return [sys.executable, "-c", peers.EXPORT, peers.stored_table(str(folder / "peer.table"))]


def _obeys(_: Random) -> str:
    return "\n" * 200


def _in_a_game(game: str) -> dict[str, Command]:
    is_standard = game == "yahtzee"
    return {
        "advise/new-game": Command("advise {dice}", peer=_bare_imports),
        "advise/card": Command("advise {dice} --roll 2 --card {card:6}", peer=_bare_imports),
        "advise/explain-again": Command("advise {dice} --explain --card {card:12}"),
        "advise/batch-100": Command("advise --batch", partial(_batch, game, 100, False)),
        "advise/batch-10000": Command("advise --batch", partial(_batch, game, 10_000, False)),
        "solve": Command("solve"),
        "stats/4-open": Command("stats --card {card:4}"),
        "simulate/1000": Command("simulate --games 1000 --seed {seed}"),
        "play/alone": Command("play game.txt --overwrite --seed {seed}", _obeys),
        "review/1-game": Command("review games.txt", file=_record(game, 1)),
        "export/positions-100": Command("export positions --count 100 --seed {seed}"),
        "export/positions-100000": Command(
            "export positions --count 100000 --seed {seed} -o positions.csv",
            peer=_peers_export if is_standard else None,
            is_long=not is_standard,
        ),
        "export/book": Command("export book --card {card:6}"),
    }


_EIGHT_FEWER = "ones twos four_of_a_kind full_house chance four_of_a_colour painted_house rainbow"
_SHORT_PAINTED = " ".join(f"--set {box}=false" for box in _EIGHT_FEWER.split())
_MATCH = "--players win,optimal,greedy --seed {seed} --games"
_TEAMS = "--players win,optimal,win,optimal --seed {seed} --games"

_STANDARD_ONLY = {
    "advise/batch-10000-cards": Command("advise --batch", partial(_batch, "yahtzee", 10_000, True)),
    "advise/explain-4-open": Command("advise {dice} --explain --card {card:4}", forgets="outlook*"),
    "advise/explain-first": Command("advise {dice} --explain", forgets="outlook*"),
    "advise/target-4-open": Command("advise {dice} --target 200 --card {card:4}"),
    "advise/risk": Command("advise {dice} --risk 0.02 --card {card:9}"),
    "advise/duel-3-open": Command("advise {dice} --card {card:3} --against {card:3}"),
    "advise/format": Command("advise {dice} --format leader --card {card:12} --against {card:12}"),
    "stats/new-game": Command("stats", forgets="statistics*"),
    "stats/again": Command("stats"),
    "stats/greedy": Command("stats --strategy greedy"),
    "simulate/1000000": Command("simulate --games 1000000 --seed {seed}"),
    "simulate/greedy": Command("simulate --games 30000 --strategy greedy --seed {seed}"),
    "compare/4-open": Command("compare forced free --card {card:4}"),
    "match/leader-100": Command(f"match leader {_MATCH} 100"),
    "match/leader-2520": Command(f"match leader {_MATCH} 2520"),
    "play/two-players": Command("play game.txt --overwrite --players 2 --seed {seed}", _obeys),
    "review/1000-games": Command("review games.txt --json", file=_record("yahtzee", 1000)),
    "review/3-cards": Command("review rows.csv", file=_sheet("rows.csv", 3)),
    "export/values": Command("export values --card {card:10} -o values.csv"),
    "export/array": Command("export array -o values.bin"),
    "export/pack": Command("export pack -o pack"),
    "export/site": Command("export site --rules yahtzee -o site"),
    "export/simple": Command("export simple -o simple.html"),
    "rules/list": Command("rules"),
    "rules/show": Command("rules show painted"),
    "tables/list": Command("tables"),
    "tables/remove": Command("tables remove --rules golf"),
    "stats/plot": Command("stats --card {card:4} --plot stats.png"),
    "tables/verify": Command("tables verify"),
    **{
        f"review/10000-cards-{layout}": Command(
            f"review {layout} --json", file=_sheet(layout, 10_000), is_long=layout != "rows.csv"
        )
        for layout in inputs.SHEETS
    },
}

_JOKERS = "forced free original none"
_RULE_FILES = Path(__file__).parents[1] / "data" / "rules"
_HOUSE_RULES = [str(_RULE_FILES / name) for name in ("bonus-37.toml", "joker-needs-fifty.toml")]
_RELATIVES = shlex.join(["kniffel", "kniffel-championship", *_HOUSE_RULES])
_LONG = {
    "advise/no-table": Command("advise {dice}", forgets="values*"),
    "advise/against-first": Command("advise {dice} --against ''", forgets="[!v]*"),
    "advise/against-3-players": Command(
        "advise {dice} --card {card:10}" + 2 * " --against {card:10}"
    ),
    "advise/duel-4-open": Command("advise {dice} --card {card:4} --against {card:4}"),
    "advise/against-again": Command("advise {dice} --card {card:10} --against {card:10}"),
    "advise/target-new-game": Command("advise {dice} --target 250", forgets="[!v]*"),
    "advise/triple-first": Command("advise {dice} --rules triple", forgets="estimate*"),
    "advise/triple-again": Command("advise {dice} --rules triple"),
    "solve/painted-12-boxes": Command(f"solve --rules painted {_SHORT_PAINTED}"),
    "compare/four-jokers": Command(f"compare {_JOKERS}", forgets="*.*"),
    "compare/four-jokers-again": Command(f"compare {_JOKERS} --csv --part crossovers"),
    "compare/eight-games": Command(f"compare {_JOKERS} {_RELATIVES}", forgets="*.*"),
    "compare/sweep": Command("compare --sweep yahtzee_bonus=0:200:100", forgets="sweep*"),
    "match/standard-5040": Command("match standard --players win,optimal --games 5040"),
    **{
        f"match/{name}-10000": Command(f"match {name} {_MATCH} 10000")
        for name in ("leader", "mega", "russian-roulette", "copycat", "wager")
    },
    **{
        f"match/{name}-10000": Command(f"match {name} {_TEAMS} 10000")
        for name in ("lucky-7", "nascar", "volleyball", "nfl")
    },
    **{
        f"stats/{strategy}": Command(f"stats --strategy {strategy}")
        for strategy in ("random", "simple", "risk=0.02", "target=250")
    },
    "solve/targets": Command("solve --targets"),
}

COMMANDS: dict[str, Command] = {}
"""By `cli/COMMAND/INPUT/GAME`."""
for _name, _command in (_in_a_game("yahtzee") | _STANDARD_ONLY).items():
    COMMANDS[f"cli/{_name}/yahtzee"] = _command
for _name, _command in _in_a_game("yatzy").items():
    COMMANDS[f"cli/{_name}/yatzy"] = _command._replace(line=f"{_command.line} --rules yatzy")
for _name, _command in _LONG.items():
    COMMANDS[f"cli/{_name}/yahtzee"] = _command._replace(is_long=True)
