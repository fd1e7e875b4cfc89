import os
import subprocess
import sys


def test_no_index_leaves_its_array(pytestconfig):
    run = subprocess.run(
        [sys.executable, "-m", "tests.kernel.checked_run"],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert (run.returncode, run.stdout) == (0, "in bounds\n"), run.stderr
