"""The runs of names in a grid's row of headings. Each run is the boxes and sums of one card.

A row has several where the boxes come again, or where each heading has a player in it.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from yahtzee_solver.io.sheets.cells import is_score
from yahtzee_solver.io.sheets.flags import are_flags, state_named
from yahtzee_solver.io.sheets.headings import Role, cannot_matter, role_of
from yahtzee_solver.io.sheets.labels import Labels
from yahtzee_solver.io.sheets.layouts.view import View

_WIDEST = 1000
"""The most columns in a table whose headings have more in them than a name."""


class Run(NamedTuple):
    names: dict[int, str]
    """By column, its boxes and sums."""
    others: list[int]
    """The columns that go with it, and name neither."""
    owner: str = ""
    """What its headings have in common, such as `p1`."""


def has_owned_boxes(labels: Labels, headings: Sequence[str]) -> bool:
    """Whether a row names most boxes with more in each heading, as in `p1_ones` or `ones_score`."""
    most = len(labels.rules.boxes) // 2
    if not most < len(headings) <= _WIDEST:
        return False
    groups = _by_owner(labels, headings).values()
    return any(sum(map(labels.is_box, set(names.values()))) > most for names in groups)


def find_runs(labels: Labels, view: View, header: int, body: range) -> list[Run]:
    """The runs of row `header`, from the left. `body` has the rows that may hold their points."""
    headings = view.rows[header]
    if view.is_turned or len(headings) > _WIDEST:
        by_owner = {"": {column: headings[column] for column in labels.named(headings)}}
    else:
        by_owner = _by_owner(labels, headings)
    plain = by_owner.pop("", {})
    owned = {
        owner: names
        for owner, names in by_owner.items()
        if labels.names_many(names.values()) and _are_points(view, body, owner, names)
    }
    if owned and not labels.names_many(plain.values()):
        plain = {}
    taken = {column for names in owned.values() for column in names}
    runs = _repeats(labels, view, body, plain)
    taken.update(column for names in runs for column in names)
    others = [column for column in range(len(headings)) if column not in taken]
    shares = _share_out(headings, runs, others)
    found = [Run(names, own) for names, own in zip(runs, shares, strict=True)]
    return found + [Run(names, others, owner) for owner, names in owned.items()]


def _by_owner(labels: Labels, headings: Sequence[str]) -> dict[str, dict[int, str]]:
    found: dict[str, dict[int, str]] = defaultdict(dict)
    named = set(labels.named(headings))
    for column, heading in enumerate(headings):
        owner, name = ("", heading) if column in named else labels.split_heading(heading)
        if name:
            found[owner][column] = name
    return found


def _are_points(view: View, body: range, owner: str, names: dict[int, str]) -> bool:
    """`ones_used` and `ones_dice` head no card of a player called Used or Dice."""
    cells = {cell for column in names for cell in view.cells(body, column)}
    if state_named(owner):
        return not are_flags(cells)
    return not cannot_matter(owner) and any(map(is_score, cells)) and not are_flags(cells)


def _repeats(
    labels: Labels, view: View, body: range, names: dict[int, str]
) -> list[dict[int, str]]:
    """The names that are entries. A box that comes again begins another run."""
    is_numbered = sum(map(str.isdigit, names.values())) > 1
    runs: list[dict[int, str]] = [{}]
    seen: dict[int, int] = {}
    for column, name in names.items():
        if not (labels.is_label(name) or is_numbered or any(view.cells(body, column))):
            continue  # A number alone on its line, or a name with its points, is text.
        box = labels.box_mask((name,))
        if not box:
            if not _heads_section(labels, name, view.cells(body, column)):
                runs[-1][column] = name
            continue
        if labels.could_be_title(name):
            cells = view.cells(body, column)
            if _is_title(cells) and (box in seen or Role.POINTS in map(role_of, cells[:20])):
                continue
            if box in seen and _is_title(view.cells(body, seen[box])):
                del runs[-1][seen.pop(box)]
        if box in seen and len(seen) >= labels.many:
            runs.append({})
            seen.clear()
        seen[box] = column
        runs[-1][column] = name
    _move_leading_sums(labels, runs)
    return runs if seen else []


def _is_title(cells: Sequence[str]) -> bool:
    return not any(map(is_score, cells))


def _heads_section(labels: Labels, name: str, cells: Sequence[str]) -> bool:
    """`Upper Section` or `Score` over players' names is a heading, and not a sum."""
    line = labels.sum(name)
    return line is not None and line.kind != "bonus" and _is_title(cells)


def _move_leading_sums(labels: Labels, runs: list[dict[int, str]]) -> None:
    """Where the first run has sums before its boxes, the same sums lead each later run."""
    leading = []
    for name in runs[0].values():
        if labels.boxes(name):
            break
        leading.append(name)
    for before, run in pairwise(runs) if leading else ():
        last = dict(list(before.items())[-len(leading) :])
        if list(last.values()) == leading:
            for column in last:
                del before[column]
            moved = last | run
            run.clear()
            run |= moved


def _share_out(
    headings: Sequence[str], runs: list[dict[int, str]], others: list[int]
) -> list[list[int]]:
    """The columns between two runs go with the later, unless players' names follow their boxes."""
    if not runs:
        return []
    players = [n for n in others if role_of(headings[n].rstrip("0123456789")) is Role.PLAYER]
    do_follow = bool(players) and players[0] > max(runs[0]) and players[-1] > max(runs[-1])
    ends = [min(run) - 1 if do_follow else max(before) for before, run in pairwise(runs)]
    shares: list[list[int]] = [[] for _ in runs]
    number = 0
    for column in others:
        while number < len(ends) and column > ends[number]:
            number += 1
        shares[number].append(column)
    return shares
