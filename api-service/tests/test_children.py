"""A worker that refuses to start signals gunicorn, and no other process."""

import os
import signal
import subprocess
import sys

import pytest

from signalbox_api.runtime.children import REFUSAL_FILE

PARENT = """
import os
from signalbox_api.runtime.children import refuse_start

gunicorn = {gunicorn}
if os.fork() == 0:
    refuse_start(gunicorn or os.getpid(), "the cause")
    os._exit(0)
os.wait()
"""


@pytest.mark.parametrize(
    ("gunicorn", "code"),
    [("os.getpid()", -signal.SIGTERM), (None, 0)],
    ids=["its parent is gunicorn", "its parent is a stranger"],
)
def test_a_refusal_stops_only_gunicorn(tmp_path, gunicorn, code):
    command = [sys.executable, "-c", PARENT.format(gunicorn=gunicorn)]
    env = os.environ | {"PROMETHEUS_MULTIPROC_DIR": str(tmp_path)}
    assert subprocess.run(command, env=env, timeout=60).returncode == code
    assert (tmp_path / REFUSAL_FILE).read_text() == "the cause\n"
