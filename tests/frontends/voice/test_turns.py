"""What the judge makes of possible echo and of unfinished talk, with the real recognizer."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from support.models import model
from support.sound_card import silence, spoken

from gofish_voice.dialogue import AskFor, Command, Context, Expecting, Verb
from gofish_voice.engine import Rank, parse_players
from gofish_voice.frontends.voice import recordings
from gofish_voice.frontends.voice.hearing import Heard, open_interpreter
from gofish_voice.frontends.voice.judging.clues import Chance
from gofish_voice.frontends.voice.turns import BREATH_SECONDS, Judge, Pace
from gofish_voice.speech.listening.segmenter import Utterance
from gofish_voice.speech.voices.text import pieces

pytestmark = pytest.mark.slow

PLAYERS = parse_players("Ada,Sam:easy")


@pytest.fixture(scope="module")
def hearing():
    return open_interpreter("parakeet", model("parakeet"))


def utterance(text, own_words=""):
    samples = np.concatenate([silence(0.3), spoken(text), silence(0.15)])
    return Utterance(samples, 1, 1.0, own_words)


def test_a_whole_ask_waits_one_breath_and_half_of_one_waits_longer(hearing):
    judge = Judge(hearing, lambda: Context(PLAYERS))
    assert judge(utterance("Sam, do you have"))[1] > 1.5
    whole = utterance("Sam, do you have any nines?")
    heard, patience = judge(whole)
    assert (heard.decision, patience) == ("act", pytest.approx(BREATH_SECONDS, abs=0.2))


def test_noise_after_the_last_word_counts_as_quiet(hearing):
    ask = utterance("Sam, do you have any nines?")
    rattle = np.random.default_rng(0).normal(0, 0.03, 16_000).astype(np.float32)
    noisy = replace(ask, samples=np.concatenate([ask.samples, rattle]))
    heard, patience = Judge(hearing, lambda: Context(PLAYERS))(noisy)
    assert heard.decision == "act" and patience < 0


def test_sound_that_adds_no_words_counts_as_quiet_for_any_recognizer(hearing):
    ask = utterance("Sam, do you have any nines?")
    heard = replace(hearing.hear(ask.samples, Context(PLAYERS)), after_words=None)
    judge = Judge(Mock(hear=lambda *_: heard), lambda: Context(PLAYERS))
    waits = [judge(replace(ask, ended=ended))[1] for ended in (1, 1.6)]
    assert waits[0] == BREATH_SECONDS and waits[1] < 0
    assert judge(replace(ask, number=2, ended=5))[1] == BREATH_SECONDS


@pytest.mark.parametrize(
    ("words", "own_words", "expecting", "decision"),
    [
        ("Do you have any nines?", "Ada, do you have any nines?", Expecting.ASK, "confirm"),
        ("Do you have any fives?", "Ada, do you have any nines?", Expecting.ASK, "act"),
        ("Yes.", "Did you say: New game. Yes or no?", Expecting.YES_NO, "ignore"),
    ],
)
def test_possible_echo_of_the_games_words_is_never_acted_on(
    hearing, words, own_words, expecting, decision
):
    echoes = []
    judge = Judge(hearing, lambda: Context(PLAYERS, expecting=expecting), lambda: echoes.append(1))
    heard, _ = judge(utterance(words, own_words))
    assert heard.decision == decision
    assert bool(echoes) == (decision != "act")


def test_a_doubtful_stop_over_the_games_voice_still_stops_it():
    doubtful = Heard("stop", Command(Verb.STOP, sure=False), "act")
    judge = Judge(Mock(hear=lambda *_: doubtful), lambda: Context(PLAYERS))
    assert judge(utterance("Stop!", "Seven cards each."))[0].decision == "act"


def test_recorded_sentences_are_reused_and_bounded(monkeypatch):
    model("ljspeech")
    monkeypatch.setattr(recordings, "KEPT_SENTENCES", 2)
    store = recordings.Recordings(Mock(notify=pytest.fail))
    store.use_voice("ljspeech", "en")
    first, *others = pieces("Go fish. You have two fours. Sam has a book of kings.")
    clip = store.clip(first, 0, 170)  # This voice never says a thing twice in the same way.
    assert np.array_equal(store.clip(first, 0, 170).samples, clip.samples)
    for sentence in others:
        store.clip(sentence, 0, 120)
    assert not np.array_equal(store.clip(first, 0, 170).samples, clip.samples)
    store.close()


@pytest.mark.parametrize(("began", "decision"), [(2.7, "confirm"), (5, "act")])
def test_a_lone_card_straight_after_other_talk_is_checked(hearing, began, decision):
    judge = Judge(hearing, lambda: Context(PLAYERS))
    assert not judge.settle(judge(replace(utterance("The bus leaves at"), ended=2))[0])
    assert judge(replace(utterance("Seven."), number=2, began=began))[0].decision == decision


def test_an_ask_whose_end_may_be_missing_is_checked(hearing):
    cut = replace(utterance("Sam, do you have any nines?"), cut_short=True)
    heard, _ = Judge(hearing, lambda: Context(PLAYERS))(cut)
    assert (heard.decision, heard.sure) == ("confirm", False)


@pytest.mark.parametrize("words", ["New game.", "The bus leaves at"])
@pytest.mark.parametrize(("began", "decision"), [(2.7, "confirm"), (5, "act")])
def test_a_yes_that_runs_on_from_other_words_agrees_to_nothing(hearing, words, began, decision):
    context = Context(PLAYERS)
    judge = Judge(hearing, lambda: context)
    judge.settle(judge(replace(utterance(words), ended=2))[0])
    context = replace(context, expecting=Expecting.YES_NO)
    assert judge(replace(utterance("Yes please."), number=2, began=began))[0].decision == decision


def judge_of(*verdicts):
    heard = iter(verdicts)
    return Judge(
        Mock(hear=lambda *_: next(heard)), lambda: Context(PLAYERS), pace=lambda: Pace(1, True)
    )


def nines(probability):
    ask = AskFor(Rank.NINE, target=1, sure=probability > 0.9, in_sentence=False)
    chances = (Chance("Any nines?", ask, probability),)
    return Heard("Any nines?", ask, "act" if ask.sure else "confirm", chances=chances)


@pytest.mark.parametrize(("began", "decision"), [(2.7, "ignore"), (5, "confirm")])
def test_a_doubtful_scrap_straight_after_other_talk_gets_no_reply(began, decision):
    judge, said = judge_of(Heard("The bus", None, "ignore"), nines(0.4)), utterance("Nine.")
    judge.settle(judge(replace(said, ended=2))[0])
    assert judge(replace(said, number=2, began=began))[0].decision == decision


def test_only_a_very_clear_ask_is_played_before_a_breath_has_passed():
    clear, barely = (judge_of(nines(each))(utterance("Nine."))[1] for each in (0.99, 0.93))
    assert clear < barely == BREATH_SECONDS


def test_a_yes_at_the_end_of_halting_talk_agrees_to_nothing():
    offer, yes = (Heard("Word", Command(verb), "act") for verb in (Verb.NEW_GAME, Verb.YES))
    judge, said = judge_of(offer, Heard("likes", None, "ignore"), yes), utterance("Nine.")
    for number in range(2):
        judge.settle(judge(replace(said, number=number, began=number, ended=number + 0.5))[0])
    assert not judge(replace(said, number=2, began=2.5))[0].sure
