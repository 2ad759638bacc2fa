import numpy as np
import pytest

from gofish_voice.speech.audio.sounds import EFFECTS, effect
from gofish_voice.speech.audio.waveform import SPEECH_LOUDNESS, loudness


def test_each_moment_has_a_sound_of_its_own():
    assert set(EFFECTS) == {"deal", "hit", "splash", "catch", "book", "turn", "win", "listening"}
    assert len({effect(name).samples.tobytes() for name in EFFECTS}) == len(EFFECTS)


@pytest.mark.parametrize("name", EFFECTS)
def test_sounds_are_short_level_and_free_of_clicks(name):
    sound = effect(name)
    assert 0.1 < sound.seconds < (1.5 if name == "win" else 0.8)
    assert np.abs(sound.samples).max() < 0.95
    assert sound.samples[0] == sound.samples[-1] == 0
    softer = SPEECH_LOUDNESS - loudness(sound)
    assert 9 < softer < 15 if name == "listening" else 0 < softer < 5
