"""The one-page strategy: a reader of the printed page plays just what is scored."""

import html
import re
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import yahtzee_solver as ys

PINS = tomllib.loads((Path(__file__).parents[2] / "data/reference_values.toml").read_text("utf-8"))
COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5}


class Reader:
    """Follows the words of the printed page, and knows nothing of the data behind them."""

    def __init__(self, page, rules):
        rows = [re.findall("<td>(.*?)</td>", row) for row in html.unescape(page).splitlines()]
        self.rules = [row[1:] for row in rows if row and row[0].isdigit()]
        self.pars = {row[0]: list(map(int, row[1:])) for row in rows if row and row[0][0].isalpha()}
        self.times = {"double": 2, "triple": 3}[re.search(r"(\w+) the points of an upper", page)[1]]
        self.titles = dict(zip(rules.box_ids, self.pars, strict=True))
        self.upper = list(self.pars)[:6]

    def __call__(self, position, dice, roll):
        opened = {self.titles[box] for box in position.open_boxes}
        numbers = [n for n, title in enumerate(self.upper, start=1) if title in opened]
        upper_sum = sum(points for box, points in position.card.items() if self.is_upper(box))
        opened |= {"an upper box"} if numbers else set()
        opened |= {"the upper bonus"} if upper_sum < 63 <= upper_sum + 5 * sum(numbers) else set()
        kept = []
        for keep, when in self.rules:
            found = self.keep(keep.lower(), dice, numbers)
            if found is not None and self.holds(when, {each.lower() for each in opened}, roll):
                kept = found
                break
        if roll < 3 and len(kept) < 5:
            return kept
        return self.box(position, dice, "the upper bonus" in opened)

    def is_upper(self, box):
        return self.titles[box] in self.upper

    def holds(self, when, opened, roll):
        when = when.lower().replace("all upper boxes are", "an upper box is")
        for clause in re.split(", and |, if ", when):
            if clause.startswith("after"):
                is_true = roll == (1 if "first" in clause else 2)
            elif match := re.fullmatch("(.*) is (filled|not open)", clause):
                is_true = match[1] not in opened
            elif match := re.fullmatch("(.*) is open", clause):
                is_true = bool(opened & set(re.split(", | or ", match[1])))
            else:
                is_true = {"always": True}[clause]
            if not is_true:
                return False
        return True

    def keep(self, words, dice, numbers):
        counts, digits = Counter(dice), re.findall(r"\d+", words)
        if "alike" in words:
            fitting = [
                n
                for n in counts
                if counts[n] >= COUNTS.get(words.split()[0], 1) and n >= int([*digits, 1][0])
                if n in numbers or "open" not in words
            ]
            best = max(fitting, key=lambda n: (counts[n], n in numbers, n), default=None)
            return best and [best] * counts[best]
        if words.startswith("one each"):
            return [n for n in map(int, digits) if n in dice] or None
        if words.startswith("any dice"):
            return [die for die in dice if die >= int(digits[0])] or None
        if "full house" in words:
            shapes = [[2, 3]] + [[1, 2, 2]] * ("two pairs" in words)
            paired = [die for die in dice if counts[die] > 1]
            return paired if sorted(counts.values()) in shapes else None
        runs = [list(map(int, run)) for run in digits]
        return next((run for run in runs if set(run) <= set(dice)), None)

    def box(self, position, dice, is_bonus_open):
        margins = {}
        for box in position.open_boxes:
            try:
                points = position.score(box, dice).card[box]
            except ys.PositionError:
                continue
            pars, is_boosted = self.pars[self.titles[box]], is_bonus_open and self.is_upper(box)
            margins[box] = points * self.times - pars[1] if is_boosted else points - pars[0]
        return max(margins, key=margins.get)


@pytest.fixture(scope="module")
def page(yahtzee, tmp_path_factory):
    path = tmp_path_factory.mktemp("simple") / "page.html"
    yahtzee.text(["export", "simple", "-o", path])
    return path.read_text("utf-8")


@pytest.mark.parametrize("joker", ["free", "forced"])
def test_a_reader_of_the_page_plays_the_strategy(page, solver_for, joker):
    solver = solver_for(joker=joker)
    reader = Reader(page, solver.rules)
    assert 0 < len(reader.rules) <= 12
    read, played = (ys.simulate(solver, strategy=each, games=200) for each in (reader, "simple"))
    assert np.array_equal(read.scores, played.scores)


def test_its_exact_mean_is_the_pin_and_agrees_with_sampling(solver_for):
    solver = solver_for(joker="free")
    exact = ys.stats(solver, strategy="simple")
    assert exact.mean == pytest.approx(PINS["simple"]["mean"], abs=1e-6)
    assert exact.mean > 244
    sampled = ys.simulate(solver, strategy="simple", games=50_000)
    assert abs(sampled.mean - exact.mean) < 4 * sampled.standard_error


@pytest.mark.parametrize("game", ["yatzy", "golf"])
def test_it_is_refused_for_other_games(yahtzee, game):
    refusal = yahtzee.error(f"simulate --strategy simple --rules {game} --games 10")
    assert "simple is for Yahtzee's own dice, boxes and aim" in " ".join(refusal.split())
