"""The page in words, and as HTML that prints on one sheet."""

from collections.abc import Sequence
from html import escape

from yahtzee_solver.commands import spell_command
from yahtzee_solver.objectives.simple.page import BONUS, UPPER, HoldRule, StrategyPage
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.text import in_a_row

_STYLE = """
@page { margin: 14mm }
body { font: 10pt/1.3 system-ui, sans-serif; max-width: 46em; margin: auto; color: #000 }
h1 { font-size: 17pt; margin: 0 } h2 { font-size: 12.5pt; margin: 0.9em 0 0.2em }
p { margin: 0.35em 0 }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; padding: 0.16em 0.5em; border-bottom: 1px solid #bbb }
.pars { display: flex; gap: 2em; align-items: start }
.pars :is(th, td):not(:first-child) { text-align: right }
"""
_HOLDS = (
    "After the first and the second roll, follow the first rule that fits. If it keeps all five "
    "dice, fill a box. If none fits, roll all five again. A number is open while its upper box is "
    "empty. Among numbers that fit a rule, keep the one with the most dice, then an open one, then "
    "the highest. Of a list, keep the first that you have. The upper bonus is open while you have "
    "not yet earned it and still can."
)


def hold_rows(rules: Rules, page: StrategyPage) -> list[tuple[str, str, str]]:
    """Each rule's number, what to keep, and when."""
    return [
        (str(number), _sentence(rule.keep.words()), _sentence(_when(rules, rule)))
        for number, rule in enumerate(page.holds, start=1)
    ]


def box_rule(page: StrategyPage) -> str:
    times = {2: "double", 3: "triple"}[page.multiplier]
    return (
        "Fill the box where your points less its par are highest, even if that is below zero. In a "
        "tie, take the first on the card. While the upper bonus is open, "
        f"{times} the points of an upper box, and use its bonus par."
    )


def par_rows(rules: Rules, page: StrategyPage) -> list[tuple[str, ...]]:
    """Each box's title, its par, and any bonus par."""
    pars = page.pars, page.bonus_pars
    return [(box.title, *(str(p[box.id]) for p in pars if box.id in p)) for box in rules.boxes]


def page_html(rules: Rules, page: StrategyPage) -> str:
    pars = par_rows(rules, page)
    upper = len(page.bonus_pars)
    command = spell_command("stats", {"strategy": "simple"})
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Yahtzee on one page</title>
<style>{_STYLE}</style>
<h1>Yahtzee on one page</h1>
<h2>Which dice to keep</h2>
<p>{escape(_HOLDS)}</p>
{_table(("Rule", "Keep", "When"), hold_rows(rules, page))}
<h2>Which box to fill</h2>
<p>{escape(box_rule(page))}</p>
<div class="pars">
{_table(("Upper box", "Par", "Bonus par"), pars[:upper])}
{_table(("Lower box", "Par"), pars[upper:])}
</div>
<p>To score this page exactly, run <code>{command}</code>.</p>
</html>
"""


def _when(rules: Rules, rule: HoldRule) -> str:
    titles = {box.id: box.title for box in rules.boxes} | {BONUS: "the upper bonus"}
    clauses = []
    if rule.any_open:
        boxes = [titles.get(box, "an upper box") for box in rule.any_open]
        clauses.append(f"{in_a_row(boxes, 'or')} is open")
    closed = {UPPER: "all upper boxes are filled", BONUS: "the upper bonus is not open"}
    clauses += [closed.get(box) or f"{titles[box]} is filled" for box in rule.all_filled]
    condition = ", and ".join(clauses)
    if not rule.roll:
        return condition or "always"
    moment = "after the first roll" if rule.roll == 1 else "after the second roll"
    return f"{moment}, if {condition}" if condition else moment


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]


def _table(head: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return "\n".join(["<table>", row("th", head), *(row("td", each) for each in rows), "</table>"])
