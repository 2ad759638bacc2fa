"""Each fault gets one sentence, and play goes on with what is left."""

import logging
import os
import re
import shutil
import subprocess
import sys
import threading

import pytest
from support import require_program
from support.model_server import serving
from support.models import model
from support.voice_game import VoiceGame

from gofish_voice.speech import models
from gofish_voice.speech.listening.segmenter import Segmenter
from gofish_voice.table import Table

pytestmark = pytest.mark.slow

DEAL = ("--players", "Ada,Sam:easy", "--deck", "5H 5S 8H 8S", "--rate", "500", "--detail", "brief")


@pytest.fixture(autouse=True)
def folders():
    return {name: model(name) for name in ("whisper", "ljspeech")}


def test_with_no_devices_the_command_says_so_once_and_typed_play_works(card):
    for name in ("spk", "ears", "mic"):
        card.unplug(name)
    command = [sys.executable, "-m", "gofish_voice", *DEAL, "--seed=1"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, env=os.environ | card.environment, **pipes) as game:
        watchdog = threading.Timer(180, game.kill)
        watchdog.start()
        said = ""
        while said.count("I can't find") < 2 and (line := game.stdout.readline()):
            said += line
        rest, noise = game.communicate("fives\n")
        watchdog.cancel()
    assert (said + rest).count("I can't find a speaker") == 1
    assert (said + rest).count("I can't find a microphone") == 1
    assert "five" in rest
    assert (game.returncode, noise) == (0, "")


def test_devices_unplugged_in_mid_game_are_reported_and_used_again_when_back(room):
    with VoiceGame(room, *DEAL) as game:
        game.wait_to_speak()
        for name in ("mic", "ears", "spk"):
            room.unplug(name)
        game.wait_to_read('The microphone "mic" has stopped working')
        game.wait_to_read('The speaker "spk" has stopped working')
        game.type("fives")
        room.plug("spk")
        speaker = room.record()
        game.wait_to_read("The speaker is working again")
        assert not game.voice.listener
        room.plug("mic")
        game.wait_to_read("The microphone is working again")
        game.say("Sam, do you have any eights?")
        assert game.asks() == ["five", "eight"]
        assert len(speaker.sounds())
    assert game.transcript.count("plug") == 2


def test_a_damaged_model_and_an_unknown_voice_leave_the_rest_working(room, folders, tmp_path):
    damaged = shutil.copytree(folders["whisper"], tmp_path / "whisper")
    (damaged / "model.bin").write_bytes(b"not a model")
    speaker = room.record()
    with VoiceGame(room, *DEAL, "--model", str(damaged), "--voice", "nobody") as game:
        game.wait_to_read("damaged")
        game.wait_to_read("no voice called")
        game.type("fives")
        game.wait_for(lambda: len(speaker.sounds()) > 20, "speech")
        assert game.asks() == ["five"]


def test_a_failed_download_is_told_once_and_the_system_voice_speaks(room, monkeypatch, tmp_path):
    require_program("espeak-ng")
    speaker = room.record()
    with (
        serving(monkeypatch, tmp_path),
        VoiceGame(room, *DEAL, "--no-sounds", "--voice", "ljspeech") as game,
    ):
        game.wait_to_read("gofish models get whisper")
        game.type("fives")
        game.wait_for(lambda: len(speaker.sounds()) > 20, "speech")
    assert game.transcript.count("gofish models get whisper") == 1
    assert game.transcript.count("gofish models get ljspeech") == 1


def test_the_first_run_plays_while_the_voice_downloads(room, folders, monkeypatch, tmp_path):
    require_program("espeak-ng")
    speaker = room.record()
    offered = []
    monkeypatch.setattr(Table, "equip", lambda table, voices=(), **_: offered.extend(voices[:1]))
    with serving(monkeypatch, tmp_path) as server:
        for file in models.CATALOG["ljspeech"].files:
            path = file.url.removeprefix("https://huggingface.co")
            server.files[path] = (folders["ljspeech"] / path.rpartition("/")[2]).read_bytes()
        server.stop_after, server.stalls = 1000, True
        with VoiceGame(room, *DEAL, "--no-listen", "--no-sounds", "--voice", "ljspeech") as game:
            game.wait_to_read("Downloading")
            game.type("fives")
            game.wait_for(lambda: len(speaker.sounds()) > 20, "the system voice")
            server.released.set()
            game.wait_to_read("is downloaded")
            game.wait_for(lambda: offered[-1:] == ["ljspeech"], "the natural voice")


def test_a_sound_library_that_will_not_load_leaves_typed_play(room, monkeypatch):
    monkeypatch.setitem(sys.modules, "gofish_voice.speech.audio.devices", None)
    with VoiceGame(room, *DEAL) as game:
        game.wait_to_read("A sound library will not load")
        game.type("fives")
        assert game.asks() == ["five"]
        assert not (game.voice.busy or game.voice.is_aloud)


def test_the_log_holds_what_was_heard_and_the_traceback_of_a_library(room, caplog, monkeypatch):
    def broken(*_):
        raise ZeroDivisionError

    caplog.set_level(logging.DEBUG, "gofish_voice")
    with VoiceGame(room, *DEAL, "--no-speak") as game:
        game.say("Sam, do you have any fives?")
        monkeypatch.setattr(Segmenter, "feed", broken)
        game.wait_to_read("Listening failed (ZeroDivisionError)")
        assert room.connections == []
    assert re.search(r"do you have any fives.*decision=.act", caplog.text, re.IGNORECASE)
    assert "raise ZeroDivisionError" in caplog.text
