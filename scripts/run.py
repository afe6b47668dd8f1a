"""The `yahtzee` command from a checkout, on any system: python scripts/run.py advise 11666"""

import sys

from environment import hand_over, prepare

prepare()
hand_over("-P", "-m", "yahtzee_solver", *sys.argv[1:])
