"""The player and the listener on a virtual sound card."""

import subprocess
import sys

import numpy as np
import pytest
from support.sound_card import RATE, spoken, wait_for

from gofish_voice.speech.audio.devices import devices, find_device
from gofish_voice.speech.audio.player import LEAD_IN_SECONDS, Clip, Player
from gofish_voice.speech.audio.waveform import Sound
from gofish_voice.speech.errors import SpeechError
from gofish_voice.speech.listening.listener import Listener


def tone(seconds):
    time = np.arange(int(seconds * 22_050)) / 22_050
    return Clip.of(Sound((0.5 * np.sin(2 * np.pi * 440 * time)).astype(np.float32), 22_050))


@pytest.fixture
def player(card):
    player = Player()
    yield player
    player.close()


def test_devices_are_listed_default_first_and_found_by_part_of_a_name(card):
    assert devices("speaker")[0].name == "spk"
    assert find_device("speaker", " EAR").name == "ears"
    with pytest.raises(SpeechError, match='No speaker is called "radio"'):
        find_device("speaker", "radio")
    with pytest.raises(SpeechError, match="More than one microphone"):
        find_device("microphone", "monitor")


def test_a_dummy_output_is_no_speaker_and_no_library_complains(card):
    for name in ("spk", "ears", "mic"):
        card.unplug(name)
    card.control("load-module", "module-always-sink")
    script = """
from gofish_voice.speech import errors
from gofish_voice.speech.audio import player
from gofish_voice.speech.listening import listener
for part in (player.Player, listener.Listener):
    try:
        part()
    except errors.SpeechError as fault:
        print(fault)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr == ""
    assert "find a speaker" in done.stdout
    assert "find a microphone" in done.stdout


def test_only_a_cold_speaker_gets_a_lead_in_and_it_is_never_left_in_pure_silence(card):
    blocks = []
    speaker = card.record()
    player = Player(tap=lambda samples, words: blocks.append(samples))
    player.play(tone(0.2))
    wait_for(lambda: not player.busy, "the first tone")
    assert np.flatnonzero(np.concatenate(blocks))[0] >= LEAD_IN_SECONDS * RATE
    speaker.wait_for_quiet()
    assert speaker.samples(speaker.now - 0.4).any()
    player.play(tone(0.2))
    asked = len(blocks)
    wait_for(lambda: not player.busy, "the second tone")
    assert np.concatenate(blocks[asked : asked + 3]).any()
    player.close()


def test_volume_hold_and_stop(card, player):
    speaker = card.record()
    player.volume = 0.2
    player.play(tone(120))
    wait_for(lambda: len(speaker.sounds()) > 20, "the tone")
    assert abs(speaker.samples()).max() == pytest.approx(0.1, rel=0.2)
    player.hold()
    speaker.wait_for_quiet(0.2)
    held = speaker.now
    player.release()
    wait_for(lambda: len(speaker.sounds(held)), "the tone to go on")
    player.stop()
    speaker.wait_for_quiet(0.2)
    assert not player.busy


def test_sound_for_an_unplugged_device_is_not_moved_to_the_loudspeaker(card):
    speaker, ears = card.record(), card.record("ears")
    player = Player(find_device("speaker", "ears"))
    player.play(tone(120))
    wait_for(lambda: len(ears.sounds()), "the tone")
    card.unplug("ears")
    with pytest.raises(SpeechError, match='"ears" has stopped working'):
        wait_for(player.check, "the fault")
    player.close()
    assert len(speaker.sounds()) == 0


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_stereo_microphone_is_heard_until_it_is_unplugged(card, rate):
    card.unplug("mic")
    card.plug("mic", rate)
    ask = spoken("Do you have any fives?")
    with Listener() as listener:
        card.say(ask)
        utterances = iter(listener)
        heard = next(utterances)
        assert heard @ heard == pytest.approx(ask @ ask, rel=0.2)
        card.unplug("mic")
        with pytest.raises(SpeechError, match="microphone has stopped working"):
            next(utterances)


def test_devices_of_one_name_can_be_told_apart(card):
    for sink in ("left", "right"):
        card.control("load-module", "module-null-sink", f"sink_name={sink}")
    names = [device.name for device in devices("speaker")]
    assert len(set(names)) == 5
    assert [find_device("speaker", name).name for name in names] == names
    assert find_device("speaker", "right").name.endswith("(right)")
