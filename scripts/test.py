"""Run the tests, on any system: python scripts/test.py. Arguments go to pytest."""

import os
import sys

from environment import ROOT, hand_over, prepare

prepare("test")
os.chdir(ROOT)
hand_over("-m", "pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", *sys.argv[1:])
