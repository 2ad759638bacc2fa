"""Two virtual speakers: a secret hand reaches only the private one."""

import pytest
from support.models import model
from support.voice_game import VoiceGame

from gofish_voice.dialogue import Phase
from gofish_voice.frontends.voice.recordings import sentences
from gofish_voice.speech.audio.player import Player

TABLE = ("--players", "Ada,Ben", "--hands", "private", "--seed", "1", "--ranks", "6")
QUICK = ("--no-listen", "--rate", "400")


@pytest.fixture
def sent(monkeypatch):
    """The sentences handed to each device. The recordings show what really came out."""
    model("ljspeech")
    played, play = {"spk": [], "ears": []}, Player.play

    def noting(player, clip):
        played[player.device.name].append(clip.words)
        play(player, clip)

    monkeypatch.setattr(Player, "play", noting)
    return played


def secrets(game):
    lines = (line for line in game.lines if line.audience is not None)
    return {sentence.text for line in lines for sentence in sentences(line.text)}


def test_a_hand_is_spoken_only_on_the_private_device_and_losing_it_pauses(card, sent):
    speaker, ears = card.record(), card.record("ears")
    with VoiceGame(card, *TABLE, *QUICK, "--private-device", "ears") as game:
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

        card.unplug("ears")
        game.wait_for(lambda: game.scene.phase == Phase.PAUSED, "a pause")
        game.type("ready")
        game.wait_to_read("plug it in again", times=2)
        game.wait_for(lambda: game.scene.phase == Phase.PAUSED, "another pause")
        card.plug("ears")
        game.wait_to_read("working again")
        sent["ears"].clear()
        game.type("ready")
        game.type("my hand")
        game.wait_for(lambda: secrets(game) & set(sent["ears"]), "the hand")
    assert not secrets(game) & set(sent["spk"])


def test_a_hand_is_spoken_on_the_ordinary_device_only_while_it_is_the_agreed_headphones(card, sent):
    card.control("set-default-sink", "ears")
    with VoiceGame(card, *TABLE, *QUICK) as game:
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

        others = card.record(), card.record("mic")
        card.unplug("ears")
        game.type("my hand")
        game.wait_for(lambda: game.scene.phase == Phase.PAUSED, "a pause")
        game.wait_for(lambda: any(len(other.sounds()) for other in others), "the news")
    assert not secrets(game) & set(sent["spk"])
