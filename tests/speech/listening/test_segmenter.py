"""The segmenter, fed by the real voice detector but with no device and no clock."""

import numpy as np
import pytest
from support.sound_card import silence, spoken

from gofish_voice.speech.audio.frames import FRAME, RATE, SILENT_DB, Frame
from gofish_voice.speech.listening.echo import EchoGuard
from gofish_voice.speech.listening.segmenter import LONGEST_SECONDS, Segmenter

ASK = "Do you have any fives?"


def offers(*parts, noise=0.0003):
    """Each utterance offered, with the time of the offer. Speech starts after one second."""
    sound = np.concatenate([silence(1), *parts, silence(1)])
    sound = (sound + np.random.default_rng(0).normal(0, noise, len(sound))).astype(np.float32)
    guard, segmenter = EchoGuard(), Segmenter()
    found = []
    for start in range(0, len(sound) - FRAME, FRAME):
        frame = guard.process(sound[start : start + FRAME], silence(0.01), "")
        if utterance := segmenter.feed(frame):
            found.append((start / RATE - 1, utterance))
    return found


def energy(samples):
    return float(samples @ samples)


@pytest.mark.slow
def test_a_quarter_second_word_is_kept_whole():
    word = spoken("No.", "slt")[: RATE // 4]
    [(_, utterance)] = offers(word)
    assert energy(utterance.samples) >= 0.99 * energy(word)


@pytest.mark.slow
@pytest.mark.parametrize("gain", [0.02, 1, 20], ids=["quiet", "ordinary", "shouted"])
def test_an_ask_is_offered_whole_at_its_first_short_pause(gain):
    ask = np.clip(spoken(ASK) * gain, -1, 1)
    when, utterance = offers(ask, noise=0.0001)[-1]
    assert when - len(ask) / RATE < 0.25
    assert energy(utterance.samples) >= 0.99 * energy(ask)


@pytest.mark.slow
def test_an_ask_is_found_in_steady_noise():
    ask = spoken(ASK)
    when, utterance = offers(ask, noise=ask.std() / 4)[-1]
    assert when - len(ask) / RATE < 0.4
    assert energy(utterance.samples) >= energy(ask)


@pytest.mark.slow
def test_talk_in_the_background_does_not_hold_an_ask_open():
    ask = spoken(ASK)
    room = np.resize(spoken("and then we all went round to see the new house", "awb"), 12 * RATE)
    room *= ask.std() / room.std() / 8
    room[8 * RATE : 8 * RATE + len(ask)] += ask
    end = 8 + len(ask) / RATE
    [utterance] = [utterance for when, utterance in offers(room) if end - 0.2 < when < end + 0.5]
    assert len(ask) <= len(utterance.samples) < len(ask) + 1.5 * RATE


@pytest.mark.slow
def test_speech_after_a_long_pause_extends_the_utterance_without_the_pause():
    start, end = spoken("Do you have"), spoken("fives?")
    found = [utterance for _, utterance in offers(start, silence(1.5), end)]
    assert len(found) >= 2
    assert found[0].number == found[-1].number
    assert energy(found[-1].samples) >= 0.99 * (energy(start) + energy(end))
    assert len(found[-1].samples) < len(start) + len(end) + 1.2 * RATE


def pause_begins(unvoiced_frames):
    """When the pause starts, in frames, if the detector gives up on a sound that stays loud."""
    levels = [(-18, True)] * 20 + [(-20, False)] * unvoiced_frames + [(SILENT_DB, False)] * 50
    segmenter = Segmenter()
    for at, (level, voiced) in enumerate([(SILENT_DB, False)] * 100 + levels, start=-99):
        if segmenter.feed(Frame(silence(0.01), level, voiced)):
            return at - round(segmenter.quiet_for * 100)
    return None


def test_a_long_vowel_that_the_detector_loses_is_not_counted_as_a_pause():
    assert pause_begins(45) == 65


def test_a_loud_noise_after_a_word_does_not_hold_it_open():
    assert pause_begins(500) < 100


@pytest.mark.parametrize(("level", "offer_by", "frame"), [(-33, 9, 138), (-18, 1.7, 170)])
def test_a_voice_like_noise_that_never_pauses_is_offered_too(level, offer_by, frame):
    levels = [(SILENT_DB, False)] * 100 + [(-18, True)] * 20 + [(level, True)] * 100
    segmenter = Segmenter()
    segmenter.offer_by = offer_by
    offered = [segmenter.feed(Frame(silence(0.01), *each)) for each in levels]
    assert [at for at, utterance in enumerate(offered, start=1) if utterance] == [frame]


@pytest.mark.parametrize(("level", "seconds"), [(-33, 0.2), (-18, 0)])
def test_sound_that_stays_faint_counts_as_quiet_until_a_word_comes(level, seconds):
    word, ringing = [(-18, True)] * 20, [(-33, True)] * 25
    segmenter = Segmenter()
    for each in [(SILENT_DB, False)] * 100 + word + ringing + [(level, True)] * 20:
        segmenter.feed(Frame(silence(0.01), *each))
    assert segmenter.faded_for(1.45) == seconds
    assert segmenter.faded_for(1.2) == 0


@pytest.mark.slow
def test_endless_talk_is_bounded():
    found = offers(*[spoken(ASK)] * 15)
    assert max(len(utterance.samples) for _, utterance in found) <= LONGEST_SECONDS * RATE


def test_silence_hiss_and_clicks_are_not_offered():
    click = silence(0.5)
    click[:40] = 0.9
    hiss = np.random.default_rng(1).normal(0, 0.02, 3 * RATE)
    assert offers(silence(3), click, click, hiss) == []


def test_a_stop_inside_a_word_starts_decoding_but_does_not_end_the_word():
    vowel, stop, hiss = [(-18, True)] * 20, [(SILENT_DB, False)] * 10, [(-30, False)] * 8
    segmenter = Segmenter()
    frames = (Frame(silence(0.01), *each) for each in stop * 10 + vowel + stop + hiss + stop * 3)
    early, whole = filter(None, map(segmenter.feed, frames))
    assert (early.ended, whole.ended) == (1.2, 1.38)
    assert (whole.number, whole.pauses) == (early.number, ())


def test_a_pause_with_no_new_sound_is_not_offered_again():
    word, ringing, quiet = [(-18, True)] * 20, [(-33, True)] * 16, [(SILENT_DB, False)] * 100
    segmenter = Segmenter()
    frames = (Frame(silence(0.01), *each) for each in quiet + word + ringing + quiet)
    assert [each.ended for each in map(segmenter.feed, frames) if each] == [1.36]
