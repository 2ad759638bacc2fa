import sys

import pytest

from gofish_voice.storage import decoded, home_folder, write_atomically

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes or plain links")


def open_to_others(path):
    return path.stat().st_mode & 0o077


@posix
def test_new_files_and_folders_are_private(home):
    write_atomically(home / "games" / "a.json", "{}")
    assert [path for path in (home, *home.rglob("*")) if open_to_others(path)] == []


@posix
def test_a_folder_from_an_earlier_release_is_made_private(home):
    home.mkdir()
    home.chmod(0o755)
    assert not open_to_others(home_folder())


@posix
def test_a_folder_that_belongs_to_everyone_is_left_open(home):
    home.mkdir()
    home.chmod(0o1777)
    assert open_to_others(home_folder()) == 0o077


@posix
@pytest.mark.parametrize("exists", [True, False])
def test_a_link_stays_a_link(tmp_path, exists):
    link, target = tmp_path / "link.ini", tmp_path / "target.ini"
    link.symlink_to("target.ini")
    if exists:
        target.write_text("old")
        target.chmod(0o664)
    write_atomically(link, "new")
    assert link.is_symlink()
    assert target.read_text() == "new"
    assert target.stat().st_mode & 0o777 == (0o664 if exists else 0o600)
    assert sorted(tmp_path.iterdir()) == [link, target]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["piña\nlimón\nplátano", "café\nthé\ngâteau", "cat\ndog", ""])
def test_text_as_it_is_saved(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_a_picture_is_not_text():
    assert decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))) is None
