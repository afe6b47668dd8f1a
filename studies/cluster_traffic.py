"""The data that a solve moves over a cluster, level by level, counted from its real tasks.

.venv/bin/python -m studies.cluster_traffic [GAME] [--cores N]
"""

import argparse

import yahtzee_solver as ys
from yahtzee_solver.engine.backward.mean import MeanRecurrence
from yahtzee_solver.engine.run.executor import Executor
from yahtzee_solver.text import show_size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="painted")
    parser.add_argument("--cores", type=int, default=64)
    arguments = parser.parse_args()
    recurrence = MeanRecurrence(ys.Position.start(ys.load_rules(arguments.game)))
    space = recurrence.space
    executor = Executor(map, arguments.cores, is_remote=True)

    rows = []
    largest = 0
    for level in range(1, space.levels):
        tasks = recurrence.split(level, executor)
        sent = [int(recurrence.reads(task)[1].sum()) + len(task.items) for task in tasks]
        rows.append((level, len(space.states(level)), len(tasks), sum(sent)))
        largest = max(largest, *sent)
    rows.append(("All", *(sum(row[column] for row in rows) for column in (1, 2, 3))))

    print("| Open boxes | States | Tasks | To the workers | Back |\n|--:|--:|--:|--:|--:|")
    for level, states, tasks, sent in rows:
        sizes = f"{show_size(8 * sent)} | {show_size(8 * states)}"
        print(f"| {level} | {states:,} | {tasks:,} | {sizes} |")
    print(f"\nThe largest task carries {show_size(8 * largest)}.")


if __name__ == "__main__":
    main()
