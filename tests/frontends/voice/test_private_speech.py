"""Two simulated speakers: a secret hand reaches only the private one."""

import numpy as np
import pytest
from support.models import model
from support.voice_game import VoiceGame

from gofish_voice.dialogue import Phase
from gofish_voice.speech.audio.playback import Playback
from gofish_voice.speech.audio.sounds import effect
from gofish_voice.speech.voices.text import pieces

pytestmark = pytest.mark.slow

TABLE = ("--players", "Ada,Ben", "--hands", "private", "--seed", "1", "--ranks", "6")
QUICK = ("--no-listen", "--rate", "400")


@pytest.fixture
def sent(monkeypatch):
    """The sentences handed to each device. The recordings show what really came out."""
    played, play = {"spk": [], "ears": []}, Playback.play

    def noting(playback, clip):
        played[playback.device.name].append(clip.words)
        play(playback, clip)

    monkeypatch.setattr(Playback, "play", noting)
    return played


def secrets(game):
    lines = (line for line in game.lines if line.audience is not None)
    return {sentence.text for line in lines for sentence in pieces(line.text)}


def agree_to_headphones(game):
    for text in ("ready", "we have headphones", "yes", "my hand"):
        game.type(text)
    game.wait_until_quiet()


def test_a_hand_is_spoken_only_on_the_private_device_and_losing_it_pauses(room, sent):
    speaker, ears = room.record(), room.record("ears")
    with VoiceGame(room, *TABLE, *QUICK, "--private-device", "ears") as game:
        game.wait_until_quiet()
        assert len(speaker.sounds()) > 50
        assert len(ears.sounds()) == 0
        game.type("ready")
        game.wait_until_quiet()
        speaker.wait_for_quiet(0.3)
        quiet, before = speaker.now, len(ears.sounds())
        game.type("my hand")
        game.wait_until_quiet()
        assert len(ears.sounds()) > before + 50
        assert len(speaker.sounds(quiet)) == 0

        room.unplug("ears")
        game.wait_for(lambda: game.scene.phase == Phase.PAUSED, "a pause")
        game.type("ready")
        game.wait_to_read("plug it in again", times=2)
        game.wait_for(lambda: game.scene.phase == Phase.PAUSED, "another pause")
        room.plug("ears")
        game.wait_to_read("working again")
        sent["ears"].clear()
        game.type("ready")
        game.type("my hand")
        game.wait_for(lambda: secrets(game) & set(sent["ears"]), "the hand")
    assert not secrets(game) & set(sent["spk"])


def test_a_hand_is_spoken_on_the_ordinary_device_only_while_it_is_the_agreed_headphones(room, sent):
    room.plug("ears", default=True)
    with VoiceGame(room, *TABLE, *QUICK) as game:
        game.type("ready")
        game.type("my hand")
        game.wait_until_quiet()
        assert secrets(game)
        assert not secrets(game) & set(sent["ears"])
        game.type("we have headphones")
        game.type("yes")
        game.type("my hand")
        game.wait_for(lambda: secrets(game) & set(sent["ears"]), "the hand")
        game.wait_until_quiet()

        speaker = room.record()
        room.unplug("ears")
        game.type("my hand")
        game.wait_for(lambda: game.scene.phase == Phase.PAUSED, "a pause")
        game.wait_for(lambda: len(speaker.sounds()), "the news")
    assert not secrets(game) & set(sent["spk"])


def test_the_agreed_headphones_are_the_chosen_speaker_and_nothing_stands_in(room, sent):
    with VoiceGame(room, *TABLE, *QUICK, "--speaker", "ears") as game:
        agree_to_headphones(game)
        assert secrets(game) & set(sent["ears"])
        room.unplug("ears")
        game.type("my hand")
        game.wait_to_read("for now")
        game.wait_until_quiet()
        assert game.scene.phase == Phase.PAUSED
    assert sent["spk"]
    assert not secrets(game) & set(sent["spk"])


@pytest.mark.parametrize("ring", [0, 0.03], ids=["dry", "ringing"])
def test_a_jack_that_falls_back_to_the_loudspeaker_is_noticed_before_a_word(room, ring):
    """The device stays the same, so only the microphone can tell."""
    model("whisper")
    room.response = np.random.default_rng(0).normal(0, ring, 2000) * np.exp(-np.arange(2000) / 700)
    room.response[0] = 1
    room.echo["spk"] = 0.01  # What a headset's own microphone picks up.
    speaker = room.record()
    with VoiceGame(room, *TABLE, "--rate", "400", "--no-sounds") as game:
        agree_to_headphones(game)
        game.type("my hand")
        room.say("And then we all went round to see the new house.")
        game.wait_until_quiet()
        assert game.scene.phase == Phase.PLAYING

        room.echo["spk"] = 0.3
        asked = speaker.now
        game.type("my hand")
        game.wait_for(lambda: game.scene.phase == Phase.PAUSED, "a pause")
        assert speaker.now - asked < effect("deal").seconds
        assert "hear the headphones in the room" in game.transcript
        assert not game.scene.headphones
