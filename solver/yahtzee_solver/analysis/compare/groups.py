"""Which games of a comparison share a forward pass."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple, TypeAlias

from yahtzee_solver.engine.space.states import estimate_states
from yahtzee_solver.position import Position

Pair: TypeAlias = tuple[str, str]
"""The names of the game whose strategy is played, and of the game whose rules are in force."""

_MOST_PAIR_STATES = 24_000_000
"""A shared pass keeps about 100 bytes for each state and each pair of its games."""


class Group(NamedTuple):
    """Some games whose strategies are all played under the rules of the `judges` among them."""

    games: list[str]
    judges: list[str]


def group_pairs(
    starts: Mapping[str, Position], wanted: Sequence[Pair], playable: Sequence[Pair], most: int
) -> Iterator[Group]:
    """Groups of up to `most` games, which between them have all the `wanted` pairs."""
    left = sorted(wanted, key=lambda pair: not _move_alike(starts, pair))
    while left:
        strategy, under = left[0]
        if (under, strategy) in playable:
            group = _widest_group(starts, left, playable, most)
        else:
            group = Group([under, strategy], [under])
        yield group
        left = [pair for pair in left if pair[0] not in group.games or pair[1] not in group.judges]


def _move_alike(starts: Mapping[str, Position], names: Sequence[str]) -> bool:
    """Whether one of some games counts all that the others do.

    Else their joint states are many times as many, which only a pair of such games has to pay for.
    """
    counted = [
        {(each.role, each.boxes, each.tally, each.when) for each in starts[name].rules.counters}
        for name in names
    ]
    return set().union(*counted) in counted


def _widest_group(
    starts: Mapping[str, Position], left: Sequence[Pair], playable: Sequence[Pair], most: int
) -> Group:
    """The first pair that is left, with each further game that fits and that brings another."""
    games = list(left[0])
    for name, start in starts.items():
        if name in games or len(games) == most:
            continue
        pairs = [pair for pair in permutations([*games, name], 2) if name in pair]
        fits = estimate_states(start) * (len(games) + 1) ** 2 <= _MOST_PAIR_STATES
        fits = fits and _move_alike(starts, [*games, name])
        if fits and set(pairs) <= set(playable) and set(pairs) & set(left):
            games.append(name)
    return Group(games, games)
