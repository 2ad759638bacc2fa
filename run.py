"""Plays or tests the game from a checkout, on a machine that has only Python.

python run.py [FLAGS]       play, with any of gofish's commands and flags
python run.py test [FLAGS]  run the tests on every core, with any of pytest's flags

The first run makes a virtual environment in .venv and installs the game there.
"""

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IN_PARALLEL = ["--numprocesses=logical", "--maxprocesses=6", "--dist=worksteal"]


def install(extras: str) -> None:
    """Install the game, unless this very pyproject.toml has been installed already."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Go Fish. This happens once, and takes a few minutes.", file=sys.stderr)
    has_pip = PYTHON.exists() and not run_quietly("-m", "pip", "--version").returncode
    if not has_pip:
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            sys.exit(
                f"Python could not make {ENVIRONMENT}; check that the folder can be written to, "
                "and on Debian or Ubuntu install python3-venv."
            )
    # An older version with a wheel is better than a newer one that needs a compiler.
    pip = run_quietly("-m", "pip", "install", "-q", "--prefer-binary", "--editable", f".{extras}")
    if pip.returncode:
        sys.exit(f"{pip.stdout}{explain(pip.stdout)}")
    # An editable install is not compiled by pip, which would slow the start.
    run_quietly("-m", "compileall", "-q", "gofish_voice")
    stamp.write_text(wanted)


def explain(pip_output: str) -> str:
    # The network comes first, as pip goes on to report what it could not reach as not existing.
    if re.search(r"Retrying \(Retry|Connection\w*Error|ProxyError|SSLError|timed out", pip_output):
        return "The set-up could not download the libraries; check the network and run this again."
    if re.search(r"No space left|not enough space|Disk quota", pip_output):
        return "The disk is too full for the set-up; free 600 megabytes and run this again."
    if re.search(
        r"No matching dist|ResolutionImpossible|Failed (to )?build|subprocess-exited", pip_output
    ):
        return (
            f"A library is not made for Python {platform.python_version()} on "
            f"{sysconfig.get_platform()}; install the game with uv, as docs/install.md says."
        )
    return f"The set-up failed for the reason above; delete {ENVIRONMENT} and run this again."


def run_quietly(*arguments: str) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        [PYTHON, *arguments],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Go Fish needs Python 3.11 or newer; install it from python.org.")
    testing = arguments[:1] == ["test"]
    install("[test]" if testing else "")
    if testing:
        os.chdir(ROOT)
    module = ["pytest", *IN_PARALLEL, *arguments[1:]] if testing else ["gofish_voice", *arguments]
    command = [str(PYTHON), "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec that keeps the console, so wait, and leave Ctrl+C to the game.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
