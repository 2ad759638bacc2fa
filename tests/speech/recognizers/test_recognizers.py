"""Parakeet and Whisper through their one interface, with words that are not about cards."""

import subprocess
from dataclasses import replace
from string import ascii_lowercase

import numpy as np
import pytest
from support import require_program
from support.models import model
from support.sound_card import silence, spoken

from gofish_voice.speech.audio.files import read_audio
from gofish_voice.speech.models import open_recognizer
from gofish_voice.speech.recognizers.recognition import (
    RATE,
    Hypothesis,
    Vocabulary,
    as_heard,
    pooled,
)
from gofish_voice.speech.recognizers.tidying import tidy
from gofish_voice.speech.recognizers.whisper.recognizer import said_once

pytestmark = pytest.mark.slow

ROOMS = Vocabulary("en", ascii_lowercase, ("kitchen", "garden", "<|en|>", "李"))


@pytest.fixture(scope="module", params=["parakeet", "whisper"])
def recognizer(request):
    return open_recognizer(request.param, model(request.param), 1)


@pytest.mark.parametrize("words", ["Turn the garden light off.", "It is raining today."])
def test_anything_is_written_as_it_was_said_with_its_rivals(recognizer, words):
    found = recognizer.recognize(spoken(words, "rms"), ROOMS).hypotheses
    sounds, scores = [as_heard(each.text) for each in found], [each.score for each in found]
    assert sounds[0] == as_heard(words)
    assert len(set(sounds)) == len(sounds) > 1
    assert scores == sorted(scores, reverse=True) and -3 < scores[0] < 0.1


def test_a_favoured_spelling_is_found(recognizer):
    said = spoken("Please call Katherine today.", "rms")
    for name in ("Kathryn", "Catherine"):
        found = recognizer.recognize(said, replace(ROOMS, favoured=(name,))).hypotheses
        assert any(name.lower() in as_heard(each.text) for each in found)


def test_an_awaited_word_is_scored_though_it_was_not_said(recognizer):
    found = recognizer.recognize(spoken("Garden.", "rms"), replace(ROOMS, awaited=("guard",)))
    scores = {as_heard(text): score for text, score in found.hypotheses}
    assert scores["garden"] > scores["guard"]


def test_too_much_speech_is_no_phrase(recognizer):
    speech = np.resize(spoken("Turn the garden light off."), 40 * RATE)
    assert not recognizer.recognize(speech, ROOMS).hypotheses


def test_parakeet_keeps_to_the_alphabet_and_tells_when_the_words_ended():
    recognizer = open_recognizer("parakeet", model("parakeet"), 1)
    said = np.concatenate([spoken("Turn the garden light off.", "rms"), silence(2)])
    found = recognizer.recognize(said, replace(ROOMS, letters=ascii_lowercase.replace("g", "")))
    assert not any("g" in each.text.lower() for each in found.hypotheses)
    assert 1.5 < found.after_words < 2.7


@pytest.mark.parametrize(
    ("language", "words"), [("es", "puerta luna verde gracias"), ("fr", "porte lune merci jardin")]
)
def test_parakeet_leans_towards_the_language_that_it_is_told(language, words, tmp_path):
    recognizer, wav = open_recognizer("parakeet", model("parakeet"), 1), tmp_path / "word.wav"

    def score(word, told):
        found = recognizer.recognize(
            read_audio(wav), replace(ROOMS, language=told, awaited=(word,))
        )
        return {as_heard(text): score for text, score in found.hypotheses}.get(word, -30)

    gains = []
    for word in words.split():
        subprocess.run([require_program("espeak-ng"), "-v", language, "-w", wav, word], check=True)
        gains.append(score(word, language) - score(word, "en"))
    assert np.mean(gains) > 1


def test_transcripts_that_sound_the_same_are_added_up():
    rivals = [("Nine.", -1), ("nine", -1.5), ("Fine!", -0.8), ("...", -9)]
    found = pooled(Hypothesis(*each) for each in rivals)
    assert [each.text for each in found] == ["Nine.", "Fine!", ""]
    assert found[0].score == pytest.approx(np.logaddexp(-1, -1.5))


def test_long_pauses_are_cut_and_words_are_not():
    word = np.sin(np.arange(RATE // 2, dtype=np.float32) * 0.2) / 100
    kept, cut = tidy(np.concatenate([silence(5), word, silence(3), word, silence(5)]))
    assert (len(kept) / RATE, cut) == pytest.approx((2.0, 4.75), abs=0.05)
    assert np.abs(kept).max() == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("transcript", "once"),
    [
        ("Eight, eight, eight, eight", "Eight"),
        ("I want more. I want more. I wa", "I want more."),
        ("Turn the big light off, please. Turn the big li", "Turn the big light off, please."),
        ("Two two three", "Two two three"),
        ("Nine", "Nine"),
        ("", ""),
    ],
)
def test_a_repeating_transcript_is_cut(transcript, once):
    assert said_once(transcript) == once
