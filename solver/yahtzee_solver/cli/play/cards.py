"""The players' cards as `yahtzee play` shows them, within 80 columns."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from yahtzee_solver.arrays import members
from yahtzee_solver.cli.output import WIDTH, padded, width, wrapped
from yahtzee_solver.game.game import Game
from yahtzee_solver.play.bonuses import progress, turn_bonuses
from yahtzee_solver.position import Position
from yahtzee_solver.records.results import hidden_boxes
from yahtzee_solver.rules.model import Counter
from yahtzee_solver.text import printable, show_number

_LABEL = 16
_GAP = "    "
_OPEN = "."
_UNKNOWN = "x"


def describe_cards(game: Game, seat: int) -> str:
    """Every card side by side if they fit, and otherwise one seat's card and everyone's total."""
    names = [printable(name) for name in game.record.players]
    lines = _card_lines(game, range(len(names)))
    if len(names) == 1 or max(map(width, lines)) <= WIDTH:
        return "\n".join(lines)
    totals = (f"{name} {_total(card)}" for name, card in zip(names, game.cards, strict=True))
    return "\n".join([*_card_lines(game, [seat]), wrapped("Totals: " + ", ".join(totals))])


def _card_lines(game: Game, seats: Sequence[int]) -> list[str]:
    """The rows of some cards in two halves."""
    rules = game.rules
    cards = [game.cards[seat] for seat in seats]
    blanks = [""] * rules.boxes[-1].column

    def across(label: str, cells: Sequence[str]) -> list[str]:
        return [label[:_LABEL], *(each for cell in cells for each in (*blanks, cell))]

    rows = list(_box_rows(cards))
    bonuses = [bonus.name for bonus in rules.bonuses if bonus.pays]
    if bonuses and not rules.payoffs and set(rules.turn_weights) == {1}:
        label = f"{bonuses[0].capitalize()} bonus" if len(bonuses) == 1 else "Other bonuses"
        rows.append(across(label, [_turn_bonuses(game, seat) for seat in seats]))
    if rules.has_bank:
        rows.append(across("Spare rolls", [str(card.spare) for card in cards]))
    rows.append(across("Total", [_total(card) for card in cards]))
    heads = []
    if len(cards) > 1:
        heads.append(across("", [_cut(printable(game.record.players[seat]), 5) for seat in seats]))
    if blanks:
        weights = {box.column: f"x{box.weight:g}" for box in rules.boxes}
        heads.append(["", *[*weights.values()] * len(cards)])
    half = math.ceil((len(rows) - 1) / 2)
    left = _aligned(heads + rows[:half])
    right = _aligned(heads + rows[half:])
    pairs = zip_longest(left, right, fillvalue=" " * width(left[-1]))
    return [f"  {first}{_GAP}{second}".rstrip() for first, second in pairs]


def _box_rows(cards: Sequence[Position]) -> Iterator[list[str]]:
    """A row for each kind of box, with the bonuses under the boxes that earn them."""
    rules = cards[0].rules
    for kind in dict.fromkeys(box.kind for box in rules.boxes):
        boxes = [index for index, box in enumerate(rules.boxes) if box.kind == kind]
        title = rules.boxes[boxes[0]].title.partition(" (column")[0]
        yield [title[:_LABEL], *(_entry(card, box) for card in cards for box in boxes)]
        ending = [each for each in rules.counters if each.boxes.bit_length() - 1 in boxes]
        ending = [each for each in ending if each.role == "bonus"]
        for start in range(0, len(ending), len(boxes)):
            same = ending[start : start + len(boxes)]
            name = (
                same[0].name.rpartition("_")[0] if len(boxes) > 1 else same[0].name
            ).capitalize()
            labels = f"{name} of {same[0].tiers[0].reach}", "Against par", f"{name} bonus"
            cells = zip(*(_progress(card, each) for card in cards for each in same), strict=True)
            for label, row in zip(labels, cells, strict=True):
                if any(row):
                    yield [label[:_LABEL], *row]


def _entry(card: Position, box: int) -> str:
    """A dot is an open box, and an x one that is not known, or whose points are not."""
    is_open = not (card.filled >> box & 1 or hidden_boxes(card))
    return _OPEN if is_open else str(card.card.get(card.rules.box_ids[box], _UNKNOWN))


def _progress(card: Position, counter: Counter) -> tuple[str, str, str]:
    """The running total, how far it is from par, and its bonus."""
    count, is_whole, over_par, earned = progress(card, counter)
    entries = {_entry(card, box) for box in members(counter.boxes)}
    if hidden_boxes(card) or (not count and entries == {_UNKNOWN}):
        return _UNKNOWN, "", _UNKNOWN
    par = "" if over_par is None else _signed(round(over_par, 1))
    so_far = str(count) if is_whole else f"{count}+"
    return so_far, par, _OPEN if earned is None else show_number(earned)


def _signed(number: float) -> str:
    return f"+{show_number(number)}" if number > 0 else show_number(number)


def _turn_bonuses(game: Game, seat: int) -> str:
    card = game.cards[seat]
    paid = None if hidden_boxes(card) else turn_bonuses(game.record.start(seat), card)
    return _UNKNOWN if paid is None else show_number(paid) if paid or card.is_over else _OPEN


def _total(card: Position) -> str:
    return "?" if card.total is None else show_number(card.total)


def _cut(text: str, room: int) -> str:
    return text if width(text) <= room else _cut(text[:-1], room)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(3, *map(width, column)) for column in zip(*rows, strict=True)]
    return [" ".join(map(padded, row, "<" + ">" * len(row), widths)) for row in rows]
