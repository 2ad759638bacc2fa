"""The echo guard in simulated rooms, with the real canceller."""

import numpy as np
import pytest
from support.sound_card import silence, spoken

from gofish_voice.speech.audio.frames import FRAME, RATE, SOUNDING_DB, level_of
from gofish_voice.speech.audio.reference import Reference
from gofish_voice.speech.listening.echo import EchoGuard
from gofish_voice.speech.listening.segmenter import Segmenter

pytestmark = pytest.mark.slow

OWN = "Mia, do you have any nines? Shall we ask Sam for ducks? You have two fours and a king."


def own_voice(text=OWN, times=1):
    return np.concatenate([silence(0.5), *[spoken(text, "slt")] * times, silence(2)])


def in_a_room(played, delay=0.08, gain=0.5, ring=0.02):
    response = np.random.default_rng(0).normal(0, ring, 4000) * np.exp(-np.arange(4000) / 700)
    response[0] = 1
    return np.concatenate([silence(delay), np.convolve(played, response) * gain])[: len(played)]


def wobbling(played):
    """An echo that no canceller can learn: its delay never holds still."""
    time = np.arange(len(played))
    return np.interp(time - 1600 - 500 * np.sin(time / 4000), time, played)


def listen(heard, played, guard):
    heard = (heard + np.random.default_rng(1).normal(0, 0.0003, len(heard))).astype(np.float32)
    segmenter = Segmenter()
    for start in range(0, len(heard) - FRAME, FRAME):
        now = slice(start, start + FRAME)
        words = OWN if level_of(played[now]) > SOUNDING_DB else ""
        if utterance := segmenter.feed(guard.process(heard[now], played[now], words)):
            yield utterance


def speak_into(heard, seconds, text):
    words = spoken(text)
    heard[int(seconds * RATE) :][: len(words)] += words
    return words


@pytest.mark.parametrize("delay", [0.02, 0.1, 0.35])
@pytest.mark.parametrize("gain", [0.05, 1])
def test_own_voice_is_never_offered_and_the_canceller_earns_trust(delay, gain):
    played, guard = own_voice(times=2), EchoGuard()
    assert list(listen(in_a_room(played, delay, gain), played, guard)) == []
    assert guard.trusted
    assert guard.audible


@pytest.mark.parametrize("delay", [0.02, 0.1])
def test_what_is_left_of_a_suddenly_louder_sentence_is_not_offered(delay):
    played = np.concatenate([0.5 * own_voice(), own_voice("You make a pair of threes!")])
    guard = EchoGuard()
    assert list(listen(in_a_room(played, delay, gain=1), played, guard)) == []
    assert guard.trusted


@pytest.mark.parametrize("delay", [0.02, 0.1])
def test_the_silence_after_a_sentence_that_is_cut_off_is_not_offered(delay):
    cut_off = own_voice("You make a pair of threes!")[: int(0.7 * RATE)]
    played = np.concatenate([0.3 * own_voice(), cut_off, silence(2)])
    assert list(listen(in_a_room(played, delay, gain=1, ring=0), played, EchoGuard())) == []


def test_echo_that_cannot_be_cancelled_never_passes_for_a_player():
    played, guard = own_voice(times=3), EchoGuard()
    for utterance in listen(wobbling(played), played, guard):
        assert utterance.own_words == OWN
        assert guard.likeness(len(utterance.samples) / RATE) > 0.2
        guard.distrust()
    assert not guard.trusted


def test_a_short_no_straight_after_the_question_is_heard_while_taking_turns():
    played, guard = own_voice("Did you mean to ask Sam for nines?"), EchoGuard()
    heard = in_a_room(played)
    word = speak_into(heard, len(played) / RATE - 2 + 0.2, "No.")
    [utterance] = listen(heard, played, guard)
    assert not guard.trusted
    assert utterance.own_words == ""
    assert utterance.samples @ utterance.samples > 0.5 * word @ word


@pytest.mark.parametrize("gain", [0, 0.3], ids=["headphones", "loudspeaker"])
def test_a_player_is_heard_over_the_voice_once_echo_is_cancelled(gain):
    played, guard = own_voice(times=2), EchoGuard()
    heard = in_a_room(played, gain=gain)
    speak_into(heard, 6, "Sam, do you have any fives?")
    utterance = list(listen(heard, played, guard))[-1]
    assert utterance.voiced_seconds > 0.6
    assert guard.likeness(10) < 0.2
    assert guard.audible == bool(gain)


def test_the_reference_keeps_its_order_and_sheds_a_backlog():
    reference = Reference()
    frames = (np.full(FRAME, number, np.float32) for number in range(1, 1000))
    for _ in range(40):
        reference.push(next(frames), "")
    taken = []
    for _ in range(300):
        reference.push(next(frames), "")
        taken.append(reference.next_frame())
    numbers = [played.samples[0] for played in taken]
    assert numbers == sorted(set(numbers))
    assert 340 - numbers[-1] <= 3
    assert sum(played.slip for played in taken) == numbers[-1] - 300


def test_speech_counts_as_sounding_at_once_however_long_the_backlog():
    reference = Reference()
    reference.push(silence(0.5), "")
    assert reference.next_frame().words == ""
    reference.push(spoken(OWN)[: RATE // 10], OWN)
    assert reference.next_frame().words == OWN


def test_a_short_word_over_a_loud_speaker_reaches_the_recognizer_unchopped():
    played, guard = own_voice(times=2), EchoGuard()
    heard = in_a_room(played, gain=1)
    word = speak_into(heard, 7, "Stop!")
    [utterance] = listen(heard, played, guard)
    overlap = np.correlate(np.pad(utterance.samples, len(word)), word).max()
    assert overlap > 0.9 * np.linalg.norm(word) * np.linalg.norm(utterance.samples)


def test_an_utterance_that_the_programs_voice_breaks_into_is_marked():
    played, guard = np.concatenate([silence(1.5), own_voice()]), EchoGuard()
    heard = in_a_room(played)
    speak_into(heard, 1, "Do you have any fives, no wait, eights?")
    assert list(listen(heard, played, guard))[-1].cut_short


@pytest.mark.parametrize("ring", [0, 0.02, 0.06])
def test_echo_that_begins_when_headphones_come_out_is_recognized(ring):
    played, guard = own_voice(times=3), EchoGuard()
    heard = in_a_room(played, ring=ring)
    heard[: 6 * RATE] = 0
    for utterance in listen(heard, played, guard):
        assert utterance.own_words == OWN
        assert guard.likeness(len(utterance.samples) / RATE) > 0.2
    assert guard.audible
