import pytest

import yahtzee_solver as ys
from tests.support.match_records import SMALL
from yahtzee_solver.rules.loader import parse_rules


@pytest.fixture(scope="session")
def small(shared_cache):
    return ys.Solver(parse_rules(SMALL, "small"), threads=1)
