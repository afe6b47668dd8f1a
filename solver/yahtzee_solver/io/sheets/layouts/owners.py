"""The columns of a table that say whose card each row is, and from which game."""

import unicodedata
from collections.abc import Callable, Sequence

from yahtzee_solver.io.sheets.cells import as_name, has_letters
from yahtzee_solver.io.sheets.headings import GAME_ROLES, Role, is_id, role_of


class Owners:
    """Those that are headed Player, Game or the like."""

    def __init__(self, headings: dict[int, str], column: Callable[[int], Sequence[str]]) -> None:
        """`headings` has each heading by its column, and `column` gives a column's cells."""
        self._column = column
        self.by_role: dict[Role, list[int]] = {}
        for place, heading in headings.items():
            role = role_of(heading)
            if role and any(column(place)):
                self.by_role.setdefault(role, []).append(place)
        named = self.with_role(Role.PLAYER)
        ids = [place for place in named if is_id(headings[place])]
        worded = [place for place in named if place not in ids and has_letters(column(place))]
        self.player = worded or named[:1]
        self._ids = [place for place in ids if place not in self.player]
        self.game = self.with_role(*GAME_ROLES)[:1]

    def with_role(self, *roles: Role) -> list[int]:
        return [place for role in roles for place in self.by_role.get(role, ())]

    @property
    def used(self) -> set[int]:
        return {*self.player, *self._ids, *self.game}

    def players(self, count: int) -> list[str]:
        """Each row's player. Two with one name are told apart by their ids, if they have any."""
        names = self._joined(self.player, count)
        if not self._ids:
            return names
        pairs = list(zip(names, self._joined(self._ids, count), strict=True))
        first = dict(reversed(pairs))
        shared = {name for name, key in pairs if name and key != first[name]}
        return [f"{name} ({key})" if name in shared else name for name, key in pairs]

    def games(self, count: int) -> list[str]:
        return self._joined(self.game, count)

    def _joined(self, places: list[int], count: int) -> list[str]:
        if not places:
            return [""] * count
        rows = zip(*map(self._column, places), strict=True)
        cells = list(map(str.strip, map(" ".join, rows)))
        names = {cell: as_name(cell) for cell in set(cells)}
        return list(map(names.__getitem__, cells))


def spelled_alike(cells: Sequence[str]) -> Sequence[str]:
    """A column in which names that differ only in case or encoding are all as the first of them."""
    first: dict[str, str] = {}
    spelling = {
        cell: first.setdefault(unicodedata.normalize("NFKC", cell).casefold(), cell)
        for cell in dict.fromkeys(cells)
    }
    return cells if len(first) == len(spelling) else [spelling[cell] for cell in cells]
