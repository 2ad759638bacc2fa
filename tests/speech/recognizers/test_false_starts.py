"""Stutters are found in the sound, and fluent speech is left alone."""

import numpy as np
import pytest
from support.sound_card import silence, spoken

from gofish_voice.speech.recognizers.false_starts import without_false_starts
from gofish_voice.speech.recognizers.recognition import RATE


@pytest.mark.slow
@pytest.mark.parametrize("gap", [0, 0.2])
@pytest.mark.parametrize("repeats", [1, 3])
def test_repeated_beginnings_are_cut_even_in_mid_sentence(gap, repeats):
    opening, word = spoken("Where is the"), np.trim_zeros(spoken("garden"))
    word = word[np.argmax(np.abs(word) > 0.02) :]
    starts = [0.7 * word[: RATE // 5], silence(gap)] * repeats
    fluent = without_false_starts(np.concatenate([opening, *starts, word]))
    assert len(fluent) == pytest.approx(len(opening) + len(word), abs=0.05 * RATE)


@pytest.mark.slow
@pytest.mark.parametrize("words", ["Garden.", "Where is the garden?"])
def test_fluent_speech_has_none(words):
    assert without_false_starts(spoken(words)) is None


@pytest.mark.parametrize("samples", [silence(0), silence(1), np.full(RATE, np.nan, np.float32)])
def test_nor_has_silence(samples):
    assert without_false_starts(samples) is None
