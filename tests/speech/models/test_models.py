import errno
import io
import os
import re
import shutil
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from support.model_server import WEIGHTS, serving
from support.sound_card import wait_for

from gofish_voice.speech import libraries, models
from gofish_voice.speech.errors import SpeechError
from gofish_voice.speech.models import download, install


@pytest.fixture
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


def redefine(monkeypatch, name, **changes):
    monkeypatch.setitem(models.CATALOG, name, replace(models.CATALOG[name], **changes))


def fetched():
    return (models.fetch("tiny") / "weights.bin").read_bytes()


def refusal(name="tiny"):
    with pytest.raises(SpeechError) as caught:
        models.fetch(name)
    assert models.find(name) is None
    assert re.fullmatch(r"[^\n]+; [^\n]+\.", str(caught.value))
    return str(caught.value)


def give_up_halfway(server):
    server.stop_after, server.refusals = 500_000, [None, (403, "")]
    assert "error 403" in refusal()
    server.stop_after = None
    server.starts.clear()


def test_every_file_is_pinned():
    for model in models.CATALOG.values():
        for file in model.files:
            assert re.fullmatch(r"[0-9a-f]{64}", file.sha256)
            assert re.match(r"https://.*(/resolve/[0-9a-f]{40}/|-[\d.]+\.zip$)", file.url)


def test_a_model_is_downloaded_once_and_leaves_nothing_behind(server):
    assert models.find("tiny") is None
    folder = models.fetch("Tiny")
    assert fetched() == WEIGHTS
    assert models.require("tiny") == folder == models.download_folder() / "tiny"
    assert server.starts == [0]
    assert list(models.download_folder().rglob("*.bin")) == [folder / "weights.bin"]


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_an_unfinished_download_carries_on(server, honours_ranges):
    server.honours_ranges = honours_ranges
    give_up_halfway(server)
    assert fetched() == WEIGHTS
    assert server.starts == [500_000]


def test_a_spoilt_partial_download_is_started_again(server):
    give_up_halfway(server)
    next(models.download_folder().rglob("weights.bin")).write_bytes(bytes(1000))
    assert fetched() == WEIGHTS
    assert server.starts == [1000, 0]


def test_a_connection_that_keeps_breaking_still_gets_there(server):
    server.stop_after = 100_000
    assert fetched() == WEIGHTS
    assert server.starts == list(range(0, 1_000_000, 100_000))


def test_only_tries_that_gain_nothing_are_counted(server):
    server.stop_after, server.honours_ranges = 100_000, False
    assert "connection broke" in refusal()
    assert len(server.starts) == 6


@pytest.mark.parametrize("as_date", [False, True])
@pytest.mark.slow
def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(server, as_date):
    until = int(time.time()) + 1
    wait = formatdate(until, usegmt=True) if as_date else "1"
    server.refusals = [(503, "soon"), (429, wait), (502, "")]
    assert fetched() == WEIGHTS
    assert time.time() >= until


def test_a_very_long_wait_is_not_begun(server):
    server.refusals = [(429, "86400")]
    assert "error 429" in refusal()
    assert len(server.starts) == 1


@pytest.mark.parametrize(
    "content", [WEIGHTS[::-1], WEIGHTS * 2, b"<p>Log in to the Wi-Fi</p>", b""], ids=len
)
def test_the_wrong_content_is_thrown_away(server, content):
    server.files["/weights.bin"] = content
    assert "not the right file" in refusal()
    assert not models.is_unfinished("tiny")
    assert not list(models.download_folder().rglob("*.bin"))


@pytest.mark.slow
def test_a_stalled_network_times_out(server, monkeypatch):
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
    server.stop_after, server.stalls = 0, True
    assert "stopped answering" in refusal()


def test_no_network(server):
    server.shutdown()
    server.server_close()
    assert "check the internet connection, then run 'gofish models get tiny'" in refusal()


def test_the_hubs_files_come_from_a_mirror_if_one_is_named(server):
    assert "error 404" in refusal("john")
    assert server.starts == [0]


def test_a_full_disk_is_noticed_before_downloading(server, monkeypatch, tmp_path):
    full = shutil.disk_usage(tmp_path)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    assert "too full" in refusal()
    assert server.starts == []


@pytest.mark.parametrize(
    ("system", "fault", "fix"),
    [
        ("win32", "OSError('Could not find module ctranslate2.dll')", "VCRedist"),
        ("win32", "ImportError('DLL load failed while importing _ext')", "VCRedist"),
        ("win32", "ModuleNotFoundError()", "install the game with uv"),
        ("linux", "ImportError('GLIBC_2.28 not found')", "GLIBC_2.28"),
    ],
)
def test_nothing_is_downloaded_for_a_library_that_cannot_load(
    server, monkeypatch, tmp_path, system, fault, fix
):
    (tmp_path / "unloadable.py").write_text(f"raise {fault}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(libraries, "sys", SimpleNamespace(platform=system))
    redefine(monkeypatch, "tiny", libraries=("unloadable",))
    assert fix in refusal()
    said = []
    with pytest.raises(SpeechError):
        models.fetch("tiny", said.append)
    assert server.starts == said == []


def test_a_disk_that_fills_while_unpacking_keeps_the_download(server, monkeypatch):
    def fill(source, target):
        (target / "half").write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        redefine(patch, "tiny", build=fill)
        assert "too full" in refusal()
    assert fetched() == WEIGHTS
    assert not (models.find("tiny") / "half").exists()
    assert server.starts == [0]


def test_a_folder_that_cannot_be_written(server):
    models.download_folder().write_text("a file is in the way")
    assert "set GOFISH_MODELS" in refusal()


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "weights.bin").write_bytes(WEIGHTS[:-1]),
        lambda folder: (folder / "weights.bin").write_bytes(WEIGHTS[:9] + b"!" + WEIGHTS[10:]),
        lambda folder: (folder / "weights.bin").unlink(),
        lambda folder: (folder / "checksums.json").write_text("[1"),
    ],
    ids=["cut", "one byte", "missing", "checksums"],
)
def test_damage_is_named_and_the_fix_works(server, damage):
    damage(folder := models.fetch("tiny"))
    fix = "damaged; run 'gofish models get tiny'"
    with pytest.raises(SpeechError, match=fix), models.loading(folder, "tiny"):
        pytest.fail("a library was given the damaged model")
    assert fetched() == WEIGHTS
    assert models.is_intact(folder)


def test_a_second_fetch_waits_for_the_first(server):
    server.stop_after, server.stalls = 500_000, True
    second_waits = threading.Event()
    with ThreadPoolExecutor() as pool:
        first = pool.submit(models.fetch, "tiny")
        wait_for(lambda: server.starts, "the first to begin")
        second = pool.submit(models.fetch, "tiny", lambda _: second_waits.set())
        assert second_waits.wait(30)
        with pytest.raises(SpeechError, match="Another gofish is downloading"):
            models.remove("tiny")
        server.released.set()
        assert first.result() == second.result()
    assert server.starts == [0]


@pytest.mark.slow
def test_a_killed_download_frees_its_lock_and_is_resumed(server):
    server.stop_after, server.stalls = 500_000, True
    script = f"""
from gofish_voice.speech.models.catalog import *
from gofish_voice.speech.models import fetch
CATALOG["tiny"] = Model("tiny", "recognizer", {models.CATALOG["tiny"].files!r})
fetch("tiny")
"""
    weights = models.download_folder() / ".partial/tiny/downloads/weights.bin"
    with subprocess.Popen([sys.executable, "-c", script]) as child:
        try:
            wait_for(lambda: download.size_of(weights) > 400_000, "half of the file")
        finally:
            child.kill()
    assert models.find("tiny") is None
    server.stop_after, server.stalls = None, False
    assert fetched() == WEIGHTS
    assert 400_000 < server.starts[1] <= 500_000


def offer_vosk(server, monkeypatch, *names):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in names:
            archive.writestr(name, "content")
    redefine(monkeypatch, "vosk", files=(server.offer("model.zip", packed.getvalue()),))


def test_vosk_is_unzipped_without_its_top_folder(server, monkeypatch):
    offer_vosk(server, monkeypatch, "top/am/final.mdl", "top/README")
    assert (models.fetch("vosk") / "am" / "final.mdl").read_text() == "content"
    assert not list(models.download_folder().rglob("*.zip"))


@pytest.mark.parametrize("name", ["top/../../out", "{tmp}/out"])
def test_an_archive_cannot_write_outside_its_folder(server, monkeypatch, tmp_path, name):
    offer_vosk(server, monkeypatch, "top/README", name.format(tmp=tmp_path))
    models.fetch("vosk")
    assert not list(tmp_path.rglob("*out"))


def test_a_checkouts_own_model_is_used_and_never_removed(server, tmp_path):
    own = tmp_path / "models" / "vosk-model-small-en-us-0.15"
    (own / "am").mkdir(parents=True)
    assert models.find("vosk") is None
    (tmp_path / "run.py").touch()
    assert models.require("vosk") == own
    assert not models.remove("vosk")
    assert own.is_dir()


def test_a_model_placed_by_hand_is_not_downloaded_over(server):
    (models.download_folder() / "tiny").mkdir(parents=True)
    (models.download_folder() / "tiny" / "weights.bin").write_bytes(b"my own")
    assert fetched() == b"my own"
    assert server.starts == []


def test_removing_takes_unfinished_downloads_too(server):
    give_up_halfway(server)
    assert models.remove("tiny")
    assert not list(models.download_folder().rglob("*.bin"))
    assert not models.remove("tiny")


@pytest.mark.skipif(os.name == "nt", reason="links need an administrator")
def test_removing_a_link_leaves_what_it_points_to(server, tmp_path):
    elsewhere = models.fetch("tiny").rename(tmp_path / "elsewhere")
    (models.download_folder() / "tiny").symlink_to(elsewhere)
    assert models.remove("tiny")
    assert models.is_intact(elsewhere)


def test_a_slow_download_is_told_in_five_sentences(server, monkeypatch):
    monkeypatch.setattr(install, "_QUIET_SECONDS", 0)
    redefine(monkeypatch, "tiny", files=(server.offer("weights.bin", WEIGHTS * 3),))
    said = []
    for _ in range(2):
        models.fetch("tiny", lambda news: said.append(str(news)))
    assert said == [
        "Downloading the tiny recognizer, 3 megabytes.",
        "The download of the tiny recognizer is a quarter done.",
        "The download of the tiny recognizer is half done.",
        "The download of the tiny recognizer is three quarters done.",
        "The tiny recognizer is downloaded.",
    ]
