"""`yahtzee solve --targets`"""

from __future__ import annotations

from yahtzee_solver.analysis.plots import check_plot
from yahtzee_solver.cli import options
from yahtzee_solver.cli.output import REPORTER, say, say_json
from yahtzee_solver.engine.space.reachable import count_turn_starts
from yahtzee_solver.position import Position
from yahtzee_solver.rules.game import Rules
from yahtzee_solver.tables.targets import solve_to_file, stored_needs
from yahtzee_solver.text import printable


def solve_targets(rules: Rules, flags: options.Flags) -> None:
    """Solve a game's target table afresh, and say what it holds."""
    needs = stored_needs(Position.start(rules), flags["reach"])
    if flags["plot"] is not None:
        check_plot(flags["plot"])
    solver = options.read_solver(flags, rules)
    value = solver.value()
    targets, seconds = solve_to_file(
        rules, flags["output"], flags["reach"], flags["threads"], REPORTER
    )
    states, path = count_turn_starts(targets.table.space), str(targets.table.path)
    if flags["plot"] is not None:
        from yahtzee_solver.analysis.targets import read_chances

        read_chances(solver, targets, Position.start(rules), None, 1).plot(flags["plot"])
    if flags["as_json"]:
        found = {"value": value, "states": states, "seconds": seconds, "path": path}
        say_json(rules.to_json() | found | {"needs": [needs[0], needs[-1]]})
        return
    say(f"Solved the best chance of every need from {needs[0]} to {needs[-1]} in {rules.label}.")
    if rules.note:
        say(rules.note)
    say(f"{states:,} turn starts took {seconds:.3f} s. Table: {printable(path)}")
