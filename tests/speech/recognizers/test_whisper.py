"""Whisper's parts, with a vocabulary that has nothing to do with cards."""

import sys
from dataclasses import replace

import ctranslate2
import numpy as np
import pytest
from support.models import model
from support.sound_card import silence, spoken

from gofish_voice.frontends.voice.vocabulary import orthography
from gofish_voice.language import load_language
from gofish_voice.speech.errors import SpeechError
from gofish_voice.speech.recognizers.recognition import RATE, Vocabulary
from gofish_voice.speech.recognizers.whisper.convert import SOURCE_FILES, convert
from gofish_voice.speech.recognizers.whisper.decoder import Decoder, Tree
from gofish_voice.speech.recognizers.whisper.features import altered_log_mel, log_mel, tidy
from gofish_voice.speech.recognizers.whisper.recognizer import WhisperRecognizer, said_once
from gofish_voice.speech.recognizers.whisper.rivals import Lexicon
from gofish_voice.speech.recognizers.whisper.scorer import TreeScorer
from gofish_voice.speech.recognizers.whisper.spelling import Speller
from gofish_voice.speech.recognizers.whisper.weights import Weights

ENGLISH = orthography(load_language("en"))
LAMPS = Vocabulary(
    ENGLISH,
    ["Turn the {room} light {state}.", "Call {person}."],
    {"room": ["kitchen", "garden"], "state": ["on", "off"], "person": ["Siobhan", "<|en|>", "李"]},
)


@pytest.fixture(scope="module")
def recognizer():
    return WhisperRecognizer(model("whisper"))


def test_the_tree_gives_the_probabilities_that_ctranslate2_does():
    folder = model("whisper")
    reference = ctranslate2.models.Whisper(str(folder), compute_type="float32", intra_threads=1)
    mel = log_mel(spoken("The kitchen light is on."), 80)
    audio = reference.encode(ctranslate2.StorageView.from_array(mel[None]))
    decoder = Decoder(Weights(folder / "model.bin"))
    speller = Speller(folder / "tokenizer.json", multilingual=True)
    start = speller.start("en")
    texts = [speller.tokens(t) for t in ("The kitchen light is on.", "The chicken might be on.")]
    tree = Tree(decoder, np.array(audio)[0])
    states = tree.grow([start + texts[0][:2]])
    states |= tree.grow(start + text for text in texts)
    vectors = decoder.embed(range(speller.end))
    for text in texts:
        [expected] = reference.align(audio, list(start[:-1]), [list(text)], 100)
        for at, token in enumerate(text):
            odds = np.exp((vectors @ states[start + text[:at]]).astype(float))
            found = np.log(odds[token] / odds.sum())
            assert found == pytest.approx(np.log(expected.text_token_probs[at]), abs=0.05)

    # Before a text is run, its known steps already bound its score.
    scorer = TreeScorer(Tree(decoder, np.array(audio)[0]), speller, start, texts[0])
    scorer.run(texts[:1])
    bound = sum(scorer.steps(texts[1], ends=True))
    scorer.run(texts[1:])
    assert sum(scorer.steps(texts[1], ends=True)) < bound < sum(scorer.steps(texts[0], ends=True))


def test_any_vocabulary_is_scored(recognizer):
    found = recognizer.recognize(spoken("Turn the garden light off."), LAMPS).hypotheses
    assert found[0].text == "Turn the garden light off."
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)


def test_a_clear_phrase_needs_no_second_decoder_and_scores_much_the_same(recognizer, monkeypatch):
    said, module = spoken("Turn the kitchen light on.", "rms"), sys.modules[recognizer.__module__]
    with monkeypatch.context() as patched:
        patched.delattr(module, "Tree")
        quick = recognizer.recognize(said, LAMPS).hypotheses[0]
    monkeypatch.setattr(module.Glance, "scores", lambda _: None)
    full = recognizer.recognize(said, LAMPS).hypotheses[0]
    assert (quick.text, quick.score) == (full.text, pytest.approx(full.score, abs=1))


def test_speech_that_has_been_outrun_gets_one_pass_of_the_decoder(recognizer, monkeypatch):
    said, passes, run = spoken("Turn the chicken light off."), [], TreeScorer.run
    monkeypatch.setattr(TreeScorer, "run", lambda *given: passes.append(run(*given)))
    assert recognizer.recognize(said, LAMPS, outrun=lambda: True).hypotheses
    assert len(passes) == 1
    recognizer.recognize(said, LAMPS)
    assert len(passes) > 2


def test_a_sentence_is_listed_only_word_for_word():
    lexicon = Lexicon(replace(LAMPS, pieces=[["", "okay, "], ["dim the {room} light"]]))
    assert lexicon.is_listed("turn the garden light off") and lexicon.is_listed(
        "Okay dim the kitchen light!"
    )
    assert not lexicon.is_listed("Turn the garden light off later.")


def test_words_outside_the_vocabulary_are_kept(recognizer):
    for vocabulary in (
        LAMPS,
        Vocabulary(ENGLISH, []),
        Vocabulary(ENGLISH, ["Call {nobody}."], {"nobody": []}),
    ):
        best = recognizer.recognize(spoken("It is raining today."), vocabulary).hypotheses[0]
        assert best.text == "It is raining today."


def test_more_than_one_window_of_speech_is_no_phrase(recognizer):
    speech = np.resize(spoken("Turn the garden light off."), 40 * RATE)
    assert not recognizer.recognize(speech, LAMPS).hypotheses


def test_long_pauses_are_cut_and_words_are_not():
    word = np.sin(np.arange(RATE // 2, dtype=np.float32) * 0.2) / 100
    kept = tidy(np.concatenate([silence(5), word, silence(3), word, silence(5)]))
    assert len(kept) / RATE == pytest.approx(2.0, abs=0.05)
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


def test_a_garbled_sentence_is_pieced_together_across_its_gaps():
    pieces = [["", "okay, "], ["how about ", "switch off "], ["the {room} light"], ["", ", please"]]
    lexicon = Lexicon(Vocabulary(ENGLISH, [], LAMPS.slots, pieces=pieces))
    found = lexicon.pieced_together("Halibut the kitsch in lied, police.")
    assert [each.text for each in found] == ["How about the kitchen light, please."]
    assert "How about the garden light, please." in [
        each.text for each in found[0].swaps(lexicon.fillers)
    ]
    assert lexicon.pieced_together("Garden") == []


def test_a_slot_that_is_likely_gets_a_sentence_even_if_it_was_not_heard():
    pieces = [["", "{person}, "], ["turn the {room} light off"]]
    lexicon = Lexicon(Vocabulary(ENGLISH, [], LAMPS.slots | {"person": ["Siobhan"]}, pieces=pieces))
    found = lexicon.pieced_together("Turn the garden light off.", likely=["person"])
    assert [each.text.split()[0] for each in found] == ["Turn", "Siobhan,"]


def test_a_second_hearing_has_less_steady_noise():
    hiss = np.random.default_rng(1).normal(0, 0.02, 2 * RATE).astype(np.float32)
    hiss[RATE:] += np.sin(np.arange(RATE, dtype=np.float32) * 0.2) / 2
    plain, altered = (
        mel.max() - mel[:, 10:90].mean() for mel in (log_mel(hiss, 80), altered_log_mel(hiss, 80))
    )
    assert altered > plain + 0.1


def test_numbers_have_several_spellings():
    assert ENGLISH.spellings("sixes") == ["sixes", "6s", "six's"]
    assert ENGLISH.spellings("James") == ["James"]


def test_articles_are_joined_as_the_language_says():
    assert ENGLISH.joined("A eight, a owl and a nine") == "An eight, an owl and a nine"


def test_damaged_weights_are_refused_and_nothing_is_written(tmp_path):
    for name in SOURCE_FILES:
        (tmp_path / name).write_text("{}" if name.endswith(".json") else "not weights")
    with pytest.raises(SpeechError, match="damaged"):
        convert(tmp_path, tmp_path / "out")
    assert not (tmp_path / "out").exists()
