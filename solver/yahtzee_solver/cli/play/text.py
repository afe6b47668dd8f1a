"""What `yahtzee play` shows, within 80 columns."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from yahtzee_solver.advice.answer import Advice
from yahtzee_solver.arrays import members
from yahtzee_solver.cli.advice_text import CHANCES, describe_move, headline, show_chance, show_loss
from yahtzee_solver.cli.output import WIDTH, bold, padded, width, wrapped
from yahtzee_solver.play.host import GameState
from yahtzee_solver.position import Position
from yahtzee_solver.rules.model import Counter
from yahtzee_solver.text import printable, show_number

_LABEL = 16
_GAP = "    "

HELP = """\
Dice     11666, in any order; after a hold, all of them or only the new ones
Enter    take the advice
Hold     keep 666, or just 666; keep none; reroll 11
Box      its name, such as sixes, fh or chance; Tab completes
undo     take back a step; undo 3 takes back three; redo takes one again
hint     the best moves with their values; moves lists all
card     show the cards again
save     save FILE goes on in a new file
quit     stop; so do Ctrl-C and Ctrl-D. Every step is saved already"""


def describe_cards(game: GameState, seat: int) -> str:
    """Every card side by side if they fit, and otherwise one seat's card and everyone's total."""
    names = [printable(name) for name in game.record.players]
    lines = _card_lines(game.positions, names)
    if len(names) == 1 or max(map(width, lines)) <= WIDTH:
        return "\n".join(lines)
    totals = (f"{name} {_total(card)}" for name, card in zip(names, game.positions, strict=True))
    lines = _card_lines(game.positions[seat : seat + 1], names[seat : seat + 1])
    return "\n".join([*lines, wrapped("Totals: " + ", ".join(totals))])


def _card_lines(cards: Sequence[Position], names: Sequence[str]) -> list[str]:
    """The rows of the cards in two halves, with the bonuses under the boxes that earn them."""
    rules = cards[0].rules
    rows: list[list[str]] = []
    for kind in dict.fromkeys(box.kind for box in rules.boxes):
        boxes = [index for index, box in enumerate(rules.boxes) if box.kind == kind]
        title = rules.boxes[boxes[0]].title.partition(" (column")[0]
        rows.append([title[:_LABEL], *(_entry(card, box) for card in cards for box in boxes)])
        ending = [each for each in rules.counters if each.boxes.bit_length() - 1 in boxes]
        ending = [each for each in ending if each.role == "bonus"]
        for start in range(0, len(ending), len(boxes)):
            same = ending[start : start + len(boxes)]
            name = same[0].name.rpartition("_")[0] if len(boxes) > 1 else same[0].name
            label = f"{name.capitalize()} of {same[0].tiers[0].reach}"[:_LABEL]
            rows.append([label, *(_progress(card, each) for card in cards for each in same)])
    blanks = [""] * rules.boxes[-1].column
    rows.append(["Total", *(cell for card in cards for cell in (*blanks, _total(card)))])
    weights = [
        f"x{weight:g}" for weight in {box.column: box.weight for box in rules.boxes}.values()
    ]
    heads = []
    if len(cards) > 1:
        heads.append(["", *(cell for name in names for cell in (*blanks, _cut(name, 5)))])
    if blanks:
        heads.append(["", *weights * len(cards)])
    half = math.ceil((len(rows) - 1) / 2)
    left, right = _aligned(heads + rows[:half]), _aligned(heads + rows[half:])
    pairs = zip_longest(left, right, fillvalue=" " * width(left[-1]))
    return [f"  {first}{_GAP}{second}".rstrip() for first, second in pairs]


def _entry(card: Position, box: int) -> str:
    """A dot is an open box, and an x a filled one whose points are not known."""
    return str(card.card.get(card.rules.box_ids[box], "x")) if card.filled >> box & 1 else "."


def _progress(card: Position, counter: Counter) -> str:
    value = card.counters[card.rules.counters.index(counter)]
    if not value and {_entry(card, box) for box in members(counter.boxes)} == {"x"}:
        return "x"
    earned = f"+{show_number(counter.paid_at(value))}".replace("+-", "-")
    return earned if value >= counter.tiers[0].reach else str(value)


def _total(card: Position) -> str:
    return "?" if card.total is None else show_number(card.total)


def _cut(text: str, room: int) -> str:
    return text if width(text) <= room else _cut(text[:-1], room)


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(3, *map(width, column)) for column in zip(*rows, strict=True)]
    return [" ".join(map(padded, row, "<" + ">" * len(row), widths)) for row in rows]


def describe_loss(advice: Advice, loss: float) -> str:
    return show_chance(loss) if advice.objective in CHANCES else show_loss(loss)


def brief_advice(advice: Advice) -> str:
    """The best move with what it leads to, and on a second line the next best."""
    first, second = headline(advice), _prospect(advice)
    fits = len(first) + len(second) + 3 <= WIDTH
    lines = [f"  {bold(first)} {second}"] if fits else [bold(wrapped(first, "  ")), f"  {second}"]
    is_lowest = advice.objective == "mean" and advice.position.rules.lowest_wins
    others, worse = "", "+" if is_lowest else "-"
    for option in advice.options[1:4]:
        loss = f"{worse}{describe_loss(advice, option.loss)}" if option.loss else "tied"
        longer = f"{others}{', ' if others else '  Or: '}"
        longer += f"{describe_move(advice.position.rules, option)} ({loss})"
        if len(longer) > WIDTH:
            break
        others = longer
    return "\n".join(lines + [others] * bool(others))


def _prospect(advice: Advice) -> str:
    label = "" if advice.exact else " (estimate)"
    if advice.objective in CHANCES:
        aim = "to win" if advice.objective == "win" else "of the target"
        meaning = advice.details.get("meaning", f"Chance {aim}")
        return f"{meaning} {show_chance(advice.value)}{label}."
    if advice.expected_total is not None:
        return f"Expected final score {advice.expected_total:.2f}{label}."
    name = "Expected to come" if advice.objective == "mean" else advice.objective.capitalize()
    return f"{advice.details.get('meaning', name)} {advice.value:.2f}{label}."
