"""The game as a user installs it, outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from support import require_program
from support.spoken_turn import play_a_spoken_turn
from support.talk import DECK

ROOT = Path(__file__).parents[2]
UV = [sys.executable, "-m", "uv"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, errors="replace", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def no_checkout(monkeypatch, tmp_path):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def source(tmp_path):
    """The working tree, committed or not."""
    source = tmp_path / "source"
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "gofish_voice", source / "gofish_voice", ignore=caches)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, source)
    return source


@pytest.fixture
def git_url(source):
    git = [require_program("git"), "-C", source, "-c", "user.name=t", "-c", "user.email=t@t"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


def install_with_uv(package, folder):
    """As docs/install.md says: with its own dependencies, and none that only the tests have."""
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run(*UV, "tool", "install", "--python", sys.executable, package, env=os.environ | places)
    return shutil.which("gofish", path=folder / "bin")


@pytest.mark.slow
def test_uv_installs_every_file_from_a_wheel(source, tmp_path):
    run(*UV, "build", "--wheel", "--python", sys.executable, source)
    gofish = install_with_uv(next(source.glob("dist/*.whl")), tmp_path / "Zoë Smith")
    flags = ["--text", "--players", "Ada,Sam:master", "--deck", DECK]
    assert "You ask Sam for nines." in run(gofish, *flags, input="sam 9\naces")

    installed = next(tmp_path.glob("*/tools/**/site-packages"))
    written = [path.relative_to(source) for path in (source / "gofish_voice").rglob("*")]
    assert [path for path in written if not (installed / path).exists()] == []


def test_uv_installs_a_game_that_talks_from_a_git_url(git_url, card, tmp_path):
    play_a_spoken_turn(card, [install_with_uv(git_url, tmp_path)])


def test_pip_installs_a_game_that_talks_from_a_git_url(git_url, card, tmp_path):
    """pip would take a minute over the dependencies, so they are borrowed from here."""
    target = tmp_path / "environment"
    venv.create(target, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": target, "platbase": target})
    python = shutil.which("python", path=paths["scripts"])
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", git_url)
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    play_a_spoken_turn(card, [shutil.which("gofish", path=paths["scripts"])])
