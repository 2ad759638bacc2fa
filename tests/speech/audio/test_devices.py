"""Playback and the listener on a virtual sound card, and where that adds nothing, simulated."""

import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from support.sound_card import spoken, wait_for

from gofish_voice.speech.audio.devices import SoundSystem
from gofish_voice.speech.audio.playback import LEAD_IN_SECONDS, Clip, Playback
from gofish_voice.speech.audio.waveform import Sound
from gofish_voice.speech.errors import SpeechError
from gofish_voice.speech.listening.listener import LiveListener

SYSTEM = SoundSystem()


def tone(seconds):
    time = np.arange(int(seconds * 22_050)) / 22_050
    return Clip.of(Sound((0.5 * np.sin(2 * np.pi * 440 * time)).astype(np.float32), 22_050))


def test_devices_are_listed_default_first_and_found_by_part_of_a_name(card):
    assert SYSTEM.devices("speaker")[0].name == "spk"
    assert SYSTEM.find("speaker", " EAR").name == "ears"
    with pytest.raises(SpeechError, match='No speaker is called "radio"'):
        SYSTEM.find("speaker", "radio")
    with pytest.raises(SpeechError, match="More than one microphone"):
        SYSTEM.find("microphone", "monitor")


def test_a_dummy_output_is_no_speaker_and_no_library_complains(card):
    for name in ("spk", "ears", "mic"):
        card.unplug(name)
    card.control("load-module", "module-always-sink")
    script = """
from gofish_voice.speech import errors
from gofish_voice.speech.audio import devices, playback
from gofish_voice.speech.listening import listener
system = devices.SoundSystem()
for part, device in (playback.Playback, system.sink()), (listener.LiveListener, system.source()):
    try:
        part(device)
    except errors.SpeechError as fault:
        print(fault)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stderr == ""
    assert "find a speaker" in done.stdout
    assert "find a microphone" in done.stdout


def test_only_a_cold_speaker_gets_a_lead_in_and_it_is_never_left_in_pure_silence(room):
    speaker, playback = room.record(), Playback(room.sink())
    playback.play(tone(0.2))
    room.advance(2)
    assert speaker.sounds()[0] == pytest.approx(LEAD_IN_SECONDS, abs=0.011)
    assert speaker.samples(1.5).any()
    playback.play(tone(0.2))
    room.advance(1)
    assert speaker.sounds(1.5)[0] == 2


def test_volume_hold_and_stop(room):
    speaker, playback = room.record(), Playback(room.sink())

    def sounds_next():
        start = speaker.now
        room.advance(0.1)
        return len(speaker.sounds(start)) > 0

    playback.volume = 0.2
    playback.play(tone(5))
    room.advance(1)
    assert abs(speaker.samples()).max() == pytest.approx(0.1, rel=0.2)
    playback.hold()
    assert not sounds_next()
    playback.release()
    assert sounds_next()
    playback.stop()
    assert not sounds_next()
    assert not playback.busy


def test_sound_for_an_unplugged_device_is_not_moved_to_the_loudspeaker(card):
    speaker, ears = card.record(), card.record("ears")
    playback = Playback(SYSTEM.sink(SYSTEM.find("speaker", "ears")))
    playback.play(tone(60))
    wait_for(lambda: len(ears.sounds()), "the tone")
    card.unplug("ears")
    with pytest.raises(SpeechError, match='"ears" has stopped working'):
        wait_for(playback.check, "the fault")
    playback.close()
    assert len(speaker.sounds()) == 0


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_stereo_microphone_is_heard_until_it_is_unplugged(card, rate):
    card.unplug("mic")
    card.plug("mic", rate)
    ask = spoken("Do you have any fives?")
    with closing(LiveListener(SYSTEM.source())) as listener:
        utterances = listener.understood(lambda utterance: (utterance.samples, 0.6))

        def heard_whole():
            card.say(ask)
            heard = next(utterances)
            return heard @ heard == pytest.approx(ask @ ask, rel=0.2)

        wait_for(heard_whole, "an ask from which a busy machine has dropped nothing")
        card.unplug("mic")
        with pytest.raises(SpeechError, match="has stopped working"):
            list(utterances)


def test_devices_of_one_name_can_be_told_apart(card):
    for sink in ("left", "right"):
        card.control("load-module", "module-null-sink", f"sink_name={sink}")
    names = [device.name for device in SYSTEM.devices("speaker")]
    assert len(set(names)) == 5
    assert [SYSTEM.find("speaker", name).name for name in names] == names
    assert SYSTEM.find("speaker", "right").name.endswith("(right)")
