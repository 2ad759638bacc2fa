"""What run.py says when the set-up fails, given what the real pip printed."""

import os
import runpy
import socket
import subprocess
import sys
from pathlib import Path

import pytest

explain = runpy.run_path(str(Path(__file__).parents[2] / "run.py"))["explain"]


def pip_failure(*arguments):
    command = [sys.executable, "-m", "pip", "--isolated", "install", "-q", "--dry-run", *arguments]
    environment = os.environ | {"no_proxy": "127.0.0.1", "PIP_CONFIG_FILE": os.devnull}
    done = subprocess.run(command, capture_output=True, errors="replace", env=environment)
    assert done.returncode
    return done.stderr


@pytest.mark.slow
def test_a_library_with_no_wheel_is_not_blamed_on_the_network(tmp_path):
    (tmp_path / "compiled-1.0-cp27-cp27m-win32.whl").touch()
    said = explain(pip_failure("--no-index", "--find-links", tmp_path, "compiled"))
    assert f"is not made for Python 3.{sys.version_info.minor}" in said


@pytest.mark.slow
def test_a_dead_network_is():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        output = pip_failure("--retries=1", "--timeout=1", "--index-url", index, "compiled")
    assert "check the network" in explain(output)


def test_a_full_disk():
    assert "too full" in explain("ERROR: OSError: [Errno 28] No space left on device")
