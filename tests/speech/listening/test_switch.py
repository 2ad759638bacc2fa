"""Any sound above a level as a switch, in a room where the program is speaking too."""

from contextlib import closing

import numpy as np
import pytest
from support.sound_card import RATE, spoken

from gofish_voice.speech.audio.playback import Clip, Playback
from gofish_voice.speech.audio.reference import Reference
from gofish_voice.speech.audio.waveform import Sound
from gofish_voice.speech.listening.listener import LiveListener

CLAP = np.random.default_rng(0).normal(0, 0.3, 2000) * np.exp(-np.arange(2000) / 400)


@pytest.fixture
def reference():
    return Reference()


@pytest.fixture
def presses(room, reference):
    presses = []
    with closing(LiveListener(room.source(), reference, room)) as listener:
        listener.switch_level = -35
        listener.on_switch = lambda: presses.append(room.now())
        room.advance(1)
        yield presses
        assert not listener.hearing_speech


@pytest.mark.slow
def test_each_loud_sound_is_one_press_however_long_and_a_soft_one_is_none(room, presses):
    room.say(CLAP / 30, 1, spoken("Well, I never.") / 30, 1)
    assert presses == []
    room.say(CLAP, 1, spoken("Aaah, that one there, please!"), 1)
    assert len(presses) == 2


@pytest.mark.slow
def test_the_programs_own_voice_presses_nothing(room, reference, presses):
    room.echo["spk"] = 1
    room.response = np.random.default_rng(0).normal(0, 0.02, 4000) * np.exp(-np.arange(4000) / 700)
    room.response[0] = 1
    playback = Playback(room.sink(), reference.push)
    for choice in ("Fives.", "Eights.", "Nines.", "Jacks.", "Pause.", "Quit the game.") * 2:
        playback.play(Clip.of(Sound(spoken(choice, "slt"), RATE), choice))
        room.wait_for(lambda: not playback.busy, "the choice")
        room.advance(0.8)
    assert presses == []
    room.say(CLAP, 0.2)
    assert len(presses) == 1
