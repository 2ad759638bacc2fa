"""Two simulated speakers: a secret hand reaches only the private one."""

import pytest
from support.voice_game import VoiceGame

from gofish_voice.dialogue import Phase
from gofish_voice.frontends.voice.recordings import sentences
from gofish_voice.speech.audio.playback import Playback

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
    return {sentence.text for line in lines for sentence in sentences(line.text)}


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
