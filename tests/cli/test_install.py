"""The game as a user installs it. Its dependencies are borrowed from this environment."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from support import require_program
from support.talk import DECK

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def from_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", source / "dist", source)
    return next((source / "dist").glob("*.whl"))


def from_git(source):
    git = [require_program("git"), "-C", source, "-c", "user.name=t", "-c", "user.email=t@t"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_wheel, from_git])
def test_it_plays_when_installed_outside_the_checkout(package, tmp_path):
    source, target = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(
        ROOT / "gofish_voice", source / "gofish_voice", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source)
    venv.create(target, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": target, "platbase": target})
    python = shutil.which("python", path=paths["scripts"])
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", package(source))
    libraries = Path(paths["purelib"])
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    gofish = shutil.which("gofish", path=paths["scripts"])
    flags = ["--text", "--players", "Ada,Sam:master", "--deck", DECK]
    assert "three nines" in run(gofish, *flags, input="sam 9\naces", cwd=tmp_path)
    shipped = {p.relative_to(libraries) for p in (libraries / "gofish_voice").rglob("*.*")}
    written = {p.relative_to(source) for p in (source / "gofish_voice").rglob("*.*")}
    assert written <= shipped
