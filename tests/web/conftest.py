"""Node and Chromium. A test that needs a missing one is skipped, or under `.ci/run` fails."""

import json
import os
import shutil
import subprocess

import pytest


def program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    stop = pytest.fail if os.environ.get("YAHTZEE_TEST_EVERYTHING") else pytest.skip
    return stop(f"This test needs {names[0]} on the PATH.")


@pytest.fixture(scope="session")
def node():
    """`node(code, given)` runs the body of an async function of `given`, and returns its result."""
    path = program("node")

    def run(code, given=None):
        script = f"""
            import {{ json }} from "node:stream/consumers";
            const run = async (given) => {{ {code} }};
            console.log(JSON.stringify(await run(await json(process.stdin))));
        """
        command = [path, "--input-type=module", "--eval", script]
        done = subprocess.run(command, input=json.dumps(given), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
