"""Stops `pip install` with a clear message where it would try to compile Numba and LLVM."""

import runpy
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class NumbaCheck(BuildHookInterface):
    def initialize(self, version, build_data):
        environment = runpy.run_path(str(Path(__file__).with_name("environment.py")))
        if not environment["works"](sys.executable, "-c", environment["HAS_NUMBA"]):
            sys.exit(environment["NO_NUMBA"])
