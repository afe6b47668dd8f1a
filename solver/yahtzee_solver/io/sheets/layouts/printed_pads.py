"""Take out what a pad prints beside its boxes, so that only names and points are left."""

import re
from dataclasses import replace

from yahtzee_solver.io.sheets.cells import Page, SheetRow, has_words, is_score
from yahtzee_solver.io.sheets.labels import Labels

_DESCRIPTION = re.compile(
    r"^\d+[.)] +|^\w+\.(?=\w)|^(?:upper|lower)[ _:-]+| [-\u2013\u2014/=] .*|: .*"
)


def bare_page(labels: Labels, page: Page) -> Page:
    return _without_descriptions(labels, _without_gaps(labels, page))


def _without_gaps(labels: Labels, page: Page) -> Page:
    """A list of names and points may be lined up with a varying number of tabs."""
    is_pair = (row.cells[0] and not any(row.cells[1:-1]) for row in page.rows)
    if page.kind != "text" or labels.columns > 1 or page.width < 3 or not all(is_pair):
        return page
    return replace(page, rows=[SheetRow(line, [*filter(None, row)]) for line, row in page.rows])


def _without_descriptions(labels: Labels, page: Page) -> Page:
    """A pad may name its boxes `1. Ones`, or `Full House - 25 points`."""
    names = {}
    for text in page.texts if page.width > 1 else ():
        name = text if text.isalnum() else _DESCRIPTION.sub("", text)
        if name != text and has_words(name) and labels.is_label(name) and not labels.is_label(text):
            names[text] = name
    numbered = {text: found[1] for text in names if (found := re.search(r" (\d+)$", text))}
    is_legend = len(numbered) > 3 and all(
        number in _printed_beside(labels, names[text])
        for text, number in numbered.items()
        if labels.boxes(names[text])
    )
    if not names or (numbered and not is_legend):
        return page
    described = (row for row in page.rows if not names.keys().isdisjoint(row.cells))
    if not any(any(map(is_score, row.cells)) for row in described):
        return page
    rows = [SheetRow(line, [names.get(cell, cell) for cell in row]) for line, row in page.rows]
    return replace(page, rows=rows)


def _printed_beside(labels: Labels, name: str) -> list[str]:
    """The numbers that a pad may print in a name's own cell: `Aces = 1`, `Full House - 25`."""
    box = labels.boxes(name)[0]
    return [str(labels.rules.boxes[box].face), str(labels.scores(box)[-1])]
