"""The `yahtzee` command, which is also `python -m yahtzee_solver`."""

from yahtzee_solver.cli.interrupts import ending_on_ctrl_c


def main() -> None:
    with ending_on_ctrl_c():  # Ctrl-C may come while the command line is being imported.
        from yahtzee_solver.cli import main

        main.main()


if __name__ == "__main__":
    main()
