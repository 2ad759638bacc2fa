"""Choosing devices, and a microphone that is muted, denied or without an echo canceller."""

import sys

import pytest
from support.models import model
from support.voice_game import DEAL, QUICK, VoiceGame

from gofish_voice.frontends.voice import microphone

pytestmark = pytest.mark.slow

SILENT = "I hear nothing at all"


@pytest.fixture(autouse=True)
def whisper():
    model("whisper")


def open_devices(room):
    return sorted(connection.device.name for connection in room.connections)


@pytest.mark.parametrize(
    ("system", "fix"),
    [("linux", "sound settings"), ("darwin", "Privacy and Security"), ("win32", "desktop apps")],
)
def test_a_muted_microphone_is_mentioned_once_within_20_seconds(room, monkeypatch, system, fix):
    room.muted.add("mic")
    monkeypatch.setattr(microphone, "platform", system)
    with VoiceGame(room, *DEAL, "--no-speak") as game:
        room.advance(16)
        assert fix in game.lines[-1].text
        room.advance(40)
    assert game.transcript.count(SILENT) == 1


def test_a_quiet_room_is_no_fault_but_muting_in_mid_game_is(room):
    with VoiceGame(room, *DEAL, "--no-speak") as game:
        for told in range(2):
            room.muted.clear()
            room.advance(25)
            assert game.transcript.count(SILENT) == told
            room.muted.add("mic")
            room.advance(16)
            assert game.transcript.count(SILENT) == told + 1


def test_a_microphone_that_gates_out_the_room_is_not_nagged_about(room):
    with VoiceGame(room, *DEAL, "--no-speak") as game:
        for _ in range(3):
            room.muted.add("mic")
            room.advance(16)
            room.muted.clear()
            room.advance(1)
    assert game.transcript.count(SILENT) == 1


def test_a_denied_microphone_is_mentioned_once_and_used_when_allowed(room):
    room.denied.add("mic")
    with VoiceGame(room, *DEAL, "--no-speak") as game:
        room.advance(20)
        assert game.transcript.count("allow it in your privacy settings") == 1
        room.denied.clear()
        game.say("Sam, do you have any fives?")
        assert game.asks() == ["five"]


def test_chosen_devices_are_used_and_the_defaults_stand_in_while_they_are_away(room):
    room.plug("usb mic")
    with VoiceGame(room, *DEAL, *QUICK, "--microphone", "USB", "--speaker", "ear") as game:
        game.wait_to_speak()
        assert open_devices(room) == ["ears", "usb mic"]
        room.unplug("usb mic")
        room.unplug("ears")
        room.advance(7)
        assert open_devices(room) == ["mic", "spk"]
        room.plug("usb mic")
        room.plug("ears")
        room.advance(3)
        assert open_devices(room) == ["ears", "usb mic"]
    for news in ("stopped working", "for now", "working again"):
        assert game.transcript.count(news) == 2


def test_a_player_can_check_the_microphone_and_change_it(room):
    room.plug("usb mic")
    with VoiceGame(room, *DEAL, *QUICK) as game:
        game.say("Can you hear me?")
        assert "Yes, I can hear you." in game.transcript
        game.type("change microphone")
        room.advance(3)
        assert open_devices(room) == ["spk", "usb mic"]


@pytest.mark.parametrize(("name", "fault"), [("radio", "No micro"), ("usb", "More than one")])
def test_a_name_that_fits_no_one_microphone_is_told_once(room, name, fault):
    room.plug("usb mic one")
    room.plug("usb mic two")
    with VoiceGame(room, *DEAL, "--no-speak", "--microphone", name) as game:
        room.advance(10)
        assert open_devices(room) == ["mic"]
    [told] = [line.text for line in game.lines if name in line.text]
    assert told.startswith(fault)
    assert told.endswith('I am using "mic" for now.')


@pytest.mark.parametrize("echo", [0, 1], ids=["headphones", "loudspeaker"])
def test_without_the_canceller_the_game_says_so_and_takes_turns(room, monkeypatch, echo):
    monkeypatch.setitem(sys.modules, "pywebrtc_audio", None)
    room.echo["spk"] = echo
    with VoiceGame(room, *DEAL, "--rate", "300", patient=True) as game:
        game.say("Sam, do you have any fives?")
        game.wait_until_quiet()
        assert game.voice.interruptible == (not echo)
        assert game.asks() == ["five"]
    assert game.transcript.count("cannot talk over me") == 1


def test_a_turn_is_spoken_on_a_real_card_after_its_sound_server_restarts(card):
    model("ljspeech")
    with VoiceGame(card, *DEAL, *QUICK) as game:
        game.wait_to_speak()
        card.crash()
        game.wait_for(lambda: not game.voice.listener, "the fault")
        card.start_server()
        card.plug("spk")
        speaker = card.record()
        # As after a real restart, nobody makes it the default again.
        card.control("load-module", "module-null-sink", "sink_name=mic", "norewinds=1")
        game.wait_to_read("The microphone is working again")
        game.wait_to_read("The speaker is working again")
        game.wait_to_speak()
        game.say("Sam, do you have any fives?")
        asked = speaker.now
        game.wait_for(lambda: len(speaker.sounds(asked - 1)), "the answer")
        assert game.asks() == ["five"]
