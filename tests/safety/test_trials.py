"""No damage, full disk or kill gives a wrong answer, a crash or a loss. See `trials.py`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

QUICK = {"kernels": 12, "kills": 20, "disks": 12, "tables": 20, "checkpoints": 10}
SLOW = {"kernels": 1000, "kills": 200, "disks": 100, "tables": 500, "checkpoints": 200}


@pytest.mark.skipif(sys.platform != "linux", reason="forks, which is safe only on Linux")
@pytest.mark.parametrize("counts", [QUICK, pytest.param(SLOW, marks=pytest.mark.slow)])
def test_seeded_mishaps_do_no_harm(tmp_path, counts):
    wanted = [f"{kind}={count}" for kind, count in counts.items()]
    command = [sys.executable, "-P", Path(__file__).with_name("trials.py"), tmp_path, *wanted]
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    result = subprocess.run(command, env=settings, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    print(endings := json.loads(result.stdout))
    assert {kind: sum(each.values()) for kind, each in endings.items()} == counts
    assert endings["kills"]["killed, draft cleared"] > counts["kills"] / 4
