"""Each kind of shortcut, read back by the system's own code where this machine has it."""

import json
import os
import plistlib
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import require_program
from support.sound_card import wait_for

from gofish_voice.cli import launchers, main, shortcut

AWKWARD = 'Zoë "Z" O\'Neil, $HOME `id` 100%f \\ a\\'
on_posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.fixture(autouse=True)
def own_menus(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.chdir(tmp_path)
    if sys.platform == "win32":
        from win32com.shell import shell

        assert launchers.place("win32", "Go Fish").match("Start Menu/Programs/Go Fish.lnk")
        monkeypatch.setattr(shell, "SHGetFolderPath", lambda *_: str(tmp_path / "Programs"))


@pytest.fixture
def launch(tmp_path):
    """A command that records how it was started."""
    folder = tmp_path / "Zoë's games"
    folder.mkdir()
    script = "import json, os, sys; json.dump(sys.argv[1:], open('t', 'w')); os.rename('t', 'ran')"
    return launchers.Launch("Go Fish", "A game", (sys.executable, "-c", script, AWKWARD), folder)


def assert_it_ran(launch):
    wait_for((launch.folder / "ran").exists, "the shortcut's command")
    assert json.loads((launch.folder / "ran").read_bytes()) == [AWKWARD]


def written(path, launch):
    launchers.write(path, launch)
    return path


def holds(path, flag):
    files = [each for each in (path, *path.rglob("*")) if each.is_file()]
    return any(flag.encode() in file.read_bytes().replace(b"\0", b"") for file in files)


def with_program(folder, name, script):
    """An environment in which `name` is that shell script."""
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return os.environ | {"PATH": f"{folder}:{os.environ['PATH']}"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a freedesktop.org desktop")
def test_a_desktop_entry_is_valid_and_starts_in_a_terminal(launch, tmp_path):
    entry = written(launchers.place("linux", "Go Fish"), launch)
    check = subprocess.run([require_program("desktop-file-validate"), entry], capture_output=True)
    assert (check.returncode, check.stdout) == (0, b"")
    assert launchers._ICON.is_file()
    # The first terminal that GLib looks for, in old versions and in new.
    with_program(tmp_path, "gnome-terminal", 'shift; touch terminal; exec "$@"')
    environment = with_program(tmp_path, "xdg-terminal-exec", 'touch terminal; exec "$@"')
    subprocess.run([require_program("gio"), "launch", entry], env=environment, check=True)
    assert_it_ran(launch)
    assert (launch.folder / "terminal").exists()


@pytest.mark.slow
@on_posix
def test_a_mac_application_hands_the_command_to_terminal(launch, tmp_path):
    contents = written(launchers.place("darwin", "Zoë's Go Fish"), launch) / "Contents"
    assert contents.parent == tmp_path / "Applications" / "Zoë's Go Fish.app"
    executable = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    environment = with_program(tmp_path, "open", '[ "$1 $2" = "-a Terminal" ] && exec "$3"')
    subprocess.run([contents / "MacOS" / executable], env=environment, check=True)
    assert_it_ran(launch)


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_a_start_menu_link_starts_the_command(launch):
    os.startfile(written(launchers.place("win32", "Go Fish"), launch))
    assert_it_ran(launch)


@pytest.fixture(params=[sys.platform, pytest.param("darwin", marks=on_posix)])
def place(request, monkeypatch):
    monkeypatch.setattr(shortcut, "sys", SimpleNamespace(**vars(sys) | {"platform": request.param}))
    return lambda name: launchers.place(request.param, name)


def test_a_shortcut_is_made_remade_and_removed(place, capsys):
    assert main(["shortcut"]) == main(["shortcut", "--name", "Little Fish", "--kids"]) == 0
    assert '"Go Fish" is in' in capsys.readouterr().out
    assert holds(place("Little Fish"), "--kids")
    assert not holds(place("Go Fish"), "--kids")
    assert main(["shortcut", "serve", "--lan"]) == 0
    assert holds(place("Go Fish"), "--lan")

    assert main(["shortcut", "--remove"]) == main(["shortcut", "--remove"]) == 0
    assert 'Removed the shortcut "Go Fish".\nThere is no' in capsys.readouterr().out
    assert not place("Go Fish").exists()
    assert place("Little Fish").exists()


@pytest.mark.parametrize("flags", [[], ["--remove"]])
def test_another_program_of_that_name_is_left_alone(place, flags, capsys):
    other = launchers.Launch("Chess", "", (sys.executable, "chess"), Path.home())
    written(place("Chess"), other)
    assert main(["shortcut", "--name", "Chess", *flags]) == 2
    assert "Another program" in capsys.readouterr().err
    assert holds(place("Chess"), "chess")


@pytest.mark.parametrize(
    "flags", [["--name", "../up"], ["--name", "a" * 41], ["--name", " "], ["--kidz"], ["shortcut"]]
)
def test_a_wrong_name_or_flag_gets_one_sentence_and_no_shortcut(flags, capsys, tmp_path):
    assert main(["shortcut", *flags]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert not any(tmp_path.iterdir())


def test_a_menu_that_cannot_be_written(place, capsys):
    menu = place("Go Fish").parent
    menu.parent.mkdir(exist_ok=True)
    menu.write_text("a file is in the way")
    assert main(["shortcut"]) == 2
    assert "check that you may write there" in capsys.readouterr().err
