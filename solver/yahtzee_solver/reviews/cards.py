"""Finished cards: whether they add up, and how their averages compare with best play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean
from typing import Any

import numpy as np

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.plots import (
    MOST_NAMED,
    Axes,
    Figure,
    PlotPath,
    bar_style,
    drawing,
    figure_of,
    legend_label,
    plain,
)
from yahtzee_solver.analysis.rows import ResultRow
from yahtzee_solver.analysis.score_stats import Stats
from yahtzee_solver.analysis.stats import stats
from yahtzee_solver.display import Tabular
from yahtzee_solver.errors import RecordError, TooLargeError
from yahtzee_solver.io.sheets.pages import Content, read_content
from yahtzee_solver.io.text_files import Source
from yahtzee_solver.records.card_checks import FinishedCard, check_sheet
from yahtzee_solver.records.reader import LARGEST_FILE
from yahtzee_solver.records.record import Problem, name_key
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.sampling import standard_error
from yahtzee_solver.text import printable


@dataclass(frozen=True, eq=False, repr=False)
class PlayerCards:
    """One player's cards."""

    cards: tuple[FinishedCard, ...]

    @property
    def name(self) -> str:
        return self.cards[0].player

    @cached_property
    def scores(self) -> list[float]:
        """The final scores that are known."""
        return [card.position.total for card in self.cards if card.position.total is not None]

    @property
    def mean(self) -> float | None:
        return fmean(self.scores) if self.scores else None

    @property
    def standard_error(self) -> float | None:
        return standard_error(self.scores)

    @cached_property
    def boxes(self) -> dict[str, float]:
        """The mean card points of each box. A box that was never filled counts as 0."""
        ids = self.cards[0].position.rules.box_ids
        cards = [card.position.card for card in self.cards]
        return {box: sum([card.get(box, 0) for card in cards]) / len(cards) for box in ids}

    @cached_property
    def bonus_rates(self) -> dict[str, float]:
        """The share of cards that have each bonus."""
        names = self.cards[0].bonuses
        return {name: fmean([card.bonuses[name] for card in self.cards]) for name in names}


@dataclass(frozen=True, eq=False, repr=False)
class CardReview(Tabular):
    """Some finished cards beside best play. Get it from `review_cards`."""

    rules: Rules
    cards: tuple[FinishedCard, ...]
    problems: tuple[Problem, ...]
    """Impossible entries and wrong sums. Their cards are not among `cards`."""
    best: Stats | None
    """The figures of best play; None in a game that is too large to have them."""
    notes: tuple[str, ...] = ()
    """What was not used of the sheets, and what was assumed about them."""

    def tables(self) -> dict[str, list[dict[str, Any]]]:
        rows = [
            {"player": p.name, "cards": len(p.cards), "mean": p.mean, "error": p.standard_error}
            for p in self.players
        ]
        return {f"{len(self.cards)} cards, {len(self.problems)} problems": rows}

    @cached_property
    def players(self) -> list[PlayerCards]:
        found: dict[str, list[FinishedCard]] = defaultdict(list)
        key_of = cache(name_key)
        for card in self.cards:
            found[key_of(card.player)].append(card)
        return [PlayerCards(tuple(cards)) for cards in found.values()]

    def percentile(self, card: FinishedCard) -> float | None:
        """Of 100 games of best play, how many end worse, counting a tie as half."""
        if self.best is None or card.position.total is None:
            return None
        return self.best.distribution.percentile(card.position.total, self.rules.sign)

    def to_json(self) -> dict[str, Any]:
        """The JSON that `yahtzee review` prints. A card does not show luck or mistakes."""
        expected = self.best and self.best.mean
        by_score = {card.position.total: card for card in self.cards}
        percentiles = {score: self.percentile(card) for score, card in by_score.items()}
        notes = [*filter(None, [self.rules.note]), *self.notes]
        games = [
            {
                "file": card.source,
                "line": card.line,
                "game": card.game,
                "player": card.player,
                "score": card.position.total,
                "expected": expected,
                "luck": None,
                "mistakes": None,
                "percentile": percentiles[card.position.total],
            }
            for card in self.cards
        ]
        players: list[dict[str, Any]] = [
            {"mean": each.mean, "boxes": dict(each.boxes), "bonus_rates": dict(each.bonus_rates)}
            | {"player": each.name, "games": len(each.cards), "standard_error": each.standard_error}
            for each in self.players
        ]
        return {
            **self.rules.to_json(),
            **({"notes": notes} if notes else {}),
            "games": games,
            "players": players,
            "best_play": self.best_figures(),
            "problems": [problem.to_json() for problem in self.problems],
        }

    def best_figures(self) -> dict[str, Any] | None:
        """Best play's `mean`, `boxes` and `bonus_rates`, in the same form as a player's."""
        if self.best is None:
            return None
        boxes = {box: each.points for box, each in self.best.boxes.items()}
        rates = {name: each.rate for name, each in self.best.bonuses.items()}
        return {"mean": self.best.mean, "boxes": boxes, "bonus_rates": rates}

    def rows(self) -> Iterator[ResultRow]:
        """A row for each player, and then one for best play."""
        found = self.to_json()
        best = [found["best_play"] | {"player": "(best play)"}] if self.best else []
        for each in found["players"] + best:
            rates = self.players[0].bonus_rates if self.players else {}
            yield {
                "rules": self.rules.label,
                **{key: each.get(key) for key in ("player", "games", "mean", "standard_error")},
                **each["boxes"],
                **{f"{name}_bonus_rate": each["bonus_rates"].get(name) for name in rates},
            }

    def plot(self, path: PlotPath = None, *, ax: Axes | None = None) -> Figure:
        """Draw each player's box averages beside best play's. This needs the `plot` extra."""
        if not self.players:
            raise RecordError("No card could be reviewed, so there is nothing to draw.")
        rules = self.rules
        players = self.players[:MOST_NAMED]
        places = np.arange(len(rules.boxes))
        height = 0.8 / len(players)
        with drawing(path, ax, height=1.2 + 0.3 * len(places)) as (axes,):
            for number, player in enumerate(players):
                means = [player.boxes[box] or 0 for box in rules.box_ids]
                label = f"{legend_label(player.name) or 'Your cards'} ({len(player.cards)})"
                middles = places - 0.4 + (number + 0.5) * height
                axes.barh(middles, means, height, label=label, **bar_style(number + 1))
            if best := self.best:
                means = [best.boxes[box].points for box in rules.box_ids]
                axes.vlines(means, places - 0.45, places + 0.45, color="black", label="Best play")
            axes.set_yticks(places, [plain(box.title) for box in rules.boxes])
            axes.invert_yaxis()
            axes.set(xlabel="Card points", title=f"Box averages ({plain(rules.caption)})")
            axes.legend()
        return figure_of(axes)


def review_cards(solver: Solver, *sources: Source) -> CardReview:
    """Check the finished cards in some sheets, and compare them with the solver's best play."""
    texts = (read_content(each, most_bytes=LARGEST_FILE, error=RecordError) for each in sources)
    return review_sheets(texts, solver)


def review_sheets(texts: Iterable[tuple[str, Content]], solver: Solver) -> CardReview:
    """The same for files that have been read, each given as its name and its content."""
    cards: list[FinishedCard] = []
    problems: list[Problem] = []
    notes: list[str] = []
    for name, content in texts:
        checked = check_sheet(solver.rules, content, printable(name))
        cards += checked.cards
        problems += checked.problems
        notes += checked.notes
    best = None
    with suppress(TooLargeError):
        best = stats(solver) if cards else None
    return CardReview(solver.rules, tuple(cards), tuple(problems), best, tuple(notes))
