"""How some recorded games were played, each by its own aim."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

from yahtzee_solver.advice.solver import Solver
from yahtzee_solver.analysis.review.aims import AdviserAt, plain_advisers
from yahtzee_solver.analysis.review.games import MOST_AIMED, Review, review_records
from yahtzee_solver.errors import RecordError
from yahtzee_solver.io.text_files import Source, read_source
from yahtzee_solver.records.reader import LARGEST_FILE, parse_records
from yahtzee_solver.records.record import Problem, Record
from yahtzee_solver.reporting import SILENT, Reporter
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.store import TableStore


def review(*sources: Source, threads: int | None = None, reporter: Reporter = SILENT) -> Review:
    """Review the recorded games in some files, each under the rules that it names."""
    records: list[Record] = []
    problems: list[Problem] = []
    for source in sources:
        name, text = read_source(source, most_bytes=LARGEST_FILE, error=RecordError)
        records += parse_records(text, name, report=problems.append)
    return review_games(records, problems, partial(Solver, threads=threads, reporter=reporter))


def review_games(
    records: Sequence[Record],
    problems: Sequence[Problem],
    solver_for: Callable[[Rules], Solver],
    *,
    aims_all: bool = False,
) -> Review:
    """The same for games that have been read. One that is part of a match has the match's aim."""
    solver_for = cache(solver_for)

    def advisers_for(store: TableStore, record: Record) -> AdviserAt:
        if not record.format:
            return plain_advisers(store, record)
        from yahtzee_solver.play.format_review import format_advisers

        match = (record.source, record.format)
        games = [each for each in records if (each.source, each.format) == match]
        so_far = [each for each in games if each.number <= record.number]
        return format_advisers(so_far, solver_for)

    most = math.inf if aims_all else MOST_AIMED
    return review_records(records, problems, solver_for, advisers_for, most)
