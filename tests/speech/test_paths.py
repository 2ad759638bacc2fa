"""The spoken turn under Wine proves the same with the real eSpeak and the real system call."""

import ctypes
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from gofish_voice.speech import libraries
from gofish_voice.speech.errors import SpeechError

FOLDER = PureWindowsPath(r"C:\Users\Zoë\voices")


@pytest.fixture
def windows_names_it(monkeypatch):
    def fake(short):
        def get_short_path(_, buffer, size):
            buffer.value = short

        system = SimpleNamespace(kernel32=SimpleNamespace(GetShortPathNameW=get_short_path))
        monkeypatch.setattr(ctypes, "windll", system, raising=False)
        monkeypatch.setattr(libraries, "sys", SimpleNamespace(platform="win32"))

    return fake


def test_an_accented_folder_goes_by_its_short_name(windows_names_it):
    windows_names_it(r"C:\Users\ZO~1\voices")
    assert libraries.openable(FOLDER) == r"C:\Users\ZO~1\voices"


@pytest.mark.parametrize("short", [str(FOLDER), ""])
def test_one_with_no_short_name_is_refused_before_a_library_ends_the_game(windows_names_it, short):
    windows_names_it(short)
    with pytest.raises(SpeechError, match=r"Zoë.*beyond A to Z"):
        libraries.openable(FOLDER)
