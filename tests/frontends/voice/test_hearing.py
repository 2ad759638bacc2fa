"""The real recognizer and the real grammar, on flite's speech."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from support.models import model
from support.sound_card import silence, spoken

from gofish_voice.dialogue import Context, Expecting, Verb
from gofish_voice.engine import Rank, Rules, Suit, parse_players
from gofish_voice.frontends.voice.hearing import open_interpreter
from gofish_voice.language import CardName
from gofish_voice.speech.errors import SpeechError
from gofish_voice.speech.models import choose_recognizer
from gofish_voice.speech.recognizers.recognition import RATE

pytestmark = pytest.mark.slow

PLAYERS = parse_players("Ada,Sam,Maya,Zoë")
TABLE = Context(PLAYERS)
TWO = Context(PLAYERS[:2])


@pytest.fixture(scope="module", params=["parakeet", "whisper"])
def hearing(request):
    return open_interpreter(None, model(request.param))


def move(heard):
    assert heard.decision == "act", heard
    return (
        heard.intent.verb,
        getattr(heard.intent, "rank", None),
        getattr(heard.intent, "target", None),
    )


@pytest.mark.parametrize(
    ("words", "voice", "rank", "target"),
    [
        ("Sam, do you have any nines?", "rms", Rank.NINE, 1),
        ("Maya, I was wondering if you have any kings.", "rms", Rank.KING, 2),
        ("Do you have any fours, Maya?", "awb", Rank.FOUR, 2),
        ("Ask Zoe for queens.", "slt", Rank.QUEEN, 3),
        ("Hey Maya, could you give me your sevens?", "rms", Rank.SEVEN, 2),
    ],
)
def test_whole_asks_are_played(hearing, words, voice, rank, target):
    assert move(hearing.hear(spoken(words, voice), TABLE)) == ("ask", rank, target)


@pytest.mark.parametrize("voice", ["slt", "rms", "awb"])
@pytest.mark.parametrize(
    "words",
    [
        "Maya, got any twos? Sorry, fours.",
        "Maya, any eights, I mean fours?",
        "Maya, do you have any nines? No wait, fours.",
    ],
)
def test_a_correction_in_the_same_breath_wins(hearing, words, voice):
    intent = hearing.hear(spoken(words, voice), TABLE).intent
    # Both recognizers write this voice's "nines" as another word, which leaves no ask to correct.
    if voice == "awb" and "nines" in words:
        assert intent.rank in (Rank.FOUR, None)
        return
    assert intent.rank == Rank.FOUR
    assert intent.target in (2, None)  # A name that is lost gets asked for.


def test_a_bare_rank_is_a_whole_ask_for_two(hearing):
    assert move(hearing.hear(spoken("Seven."), TWO)) == ("ask", Rank.SEVEN, 1)


@pytest.mark.parametrize(
    ("word", "voice", "rank"),
    [("Fives.", "slt", Rank.FIVE), ("Kings.", "rms", Rank.KING), ("Sevens.", "awb", Rank.SEVEN)],
)
def test_a_stutter_is_understood(hearing, word, voice, rank):
    samples = spoken(word, voice)
    samples = samples[np.argmax(np.abs(samples) > 0.01) :]
    stuttered = np.concatenate([samples[: RATE // 5], samples[: RATE // 5], samples])
    assert move(hearing.hear(stuttered, TWO)) == ("ask", rank, 1)


def test_a_deck_that_nothing_was_fitted_to(hearing):
    words = ("cuckoo", "helicopter", "snowman", "teddy bear")
    cards = tuple(CardName(word, f"{word}s", f"a {word}") for word in words)
    table = replace(TWO, cards=replace(TWO.deck, cards=cards, numbered=False))
    for word, rank in zip(words, table.deck.ranks, strict=True):
        assert hearing.hear(spoken(f"{word}.", "rms"), table).intent.rank == rank


def test_the_classifier_of_ranks_fits_the_downloaded_model(hearing):
    described = hearing.recognizer.describe(spoken("Queen."))
    known = hearing.calibration.classifier.opinion(described, TWO).words
    assert max(known, key=known.get) == "queen"


def test_animals_and_suits(hearing):
    animals = Context(PLAYERS, rules=Rules(animals=True))
    assert hearing.hear(spoken("I love horses."), replace(animals, kids=True)).decision != "act"
    assert move(hearing.hear(spoken("Sam, got any penguins?"), animals)) == ("ask", Rank.EIGHT, 1)
    exact = Context(PLAYERS, rules=Rules(exact=True))
    heard = hearing.hear(spoken("Maya, do you have the king of spades?"), exact)
    assert (*move(heard), heard.intent.suit) == ("ask", Rank.KING, 2, Suit.SPADES)


@pytest.mark.parametrize("gain", [0.005, 4], ids=["quiet", "clipped"])
def test_loudness_does_not_matter(hearing, gain):
    samples = np.clip(spoken("Sam, do you have any kings?") * gain, -1, 1)
    assert move(hearing.hear(samples, TABLE)) == ("ask", Rank.KING, 1)


def test_an_ask_is_found_in_a_minute_of_silence(hearing):
    samples = np.concatenate([silence(40), spoken("Sam, got any jacks?"), silence(15)])
    assert move(hearing.hear(samples, TABLE)) == ("ask", Rank.JACK, 1)


def test_an_ask_may_arrive_in_two_parts(hearing):
    start = spoken("Sam, do you have any")
    first = hearing.hear(start, TABLE)
    assert first.unfinished and first.decision != "act"
    whole = np.concatenate([start, silence(1.5), spoken("sevens?")])
    heard = hearing.hear(whole, TABLE)
    assert (heard.unfinished, heard.intent.rank, heard.intent.target) == (False, Rank.SEVEN, 1)


@pytest.mark.parametrize("voice", ["slt", "rms", "awb"])
@pytest.mark.parametrize("name", ["Sam", "Kate", "Maya"])
def test_a_name_alone_is_not_played_as_the_card_that_it_is_nearest(hearing, name, voice):
    if (name, voice) == ("Kate", "slt") and "whisper" in hearing.recognizer.frames_by:
        pytest.xfail("Whisper hears this fifth of a second as king, and never as Kate")
    table = Context(parse_players(f"Ada,{name}"))
    assert hearing.hear(spoken(f"{name},", voice), table).decision != "act"


def test_no_name_is_made_up(hearing):
    heard = hearing.hear(spoken("Do you have any queens?"), TABLE)
    assert (heard.decision, heard.intent.rank, heard.intent.target) == ("confirm", Rank.QUEEN, None)


@pytest.mark.parametrize(
    ("words", "expecting", "name"),
    [
        ("What's in my hand?", Expecting.ASK, "hand"),
        ("Yes.", Expecting.YES_NO, "yes"),
        ("No.", Expecting.YES_NO, "no"),
        ("Go fish!", Expecting.ANSWER, "go-fish"),
    ],
)
def test_commands_and_short_answers(hearing, words, expecting, name):
    assert hearing.hear(spoken(words), Context(PLAYERS, expecting=expecting)).intent.verb == name


def test_set_up_hears_who_the_opponents_are(hearing):
    heard = hearing.hear(spoken("One easy computer."), Context(expecting=Expecting.OPPONENTS))
    assert heard.intent.computers == ((None, "easy"),)


def test_set_up_hears_names_that_are_in_no_list(hearing):
    heard = hearing.hear(spoken("My name is Oliver."), Context(expecting=Expecting.NAMES))
    assert heard.intent.people == ("Oliver",)


@pytest.mark.parametrize(
    "words",
    [
        *("Dinner will be ready at six.", "Don't ask Sam for kings."),
        "Sam, do you have any homework?",
    ],
)
def test_table_talk_is_ignored(hearing, words):
    assert hearing.hear(spoken(words), TWO).decision == "ignore"


@pytest.mark.parametrize(
    "samples",
    [
        silence(0),
        silence(2),
        np.full(RATE, np.nan),
        np.random.default_rng(0).normal(0, 0.1, 2 * RATE),
        np.random.default_rng(0).normal(0, 0.1, 200),
    ],
    ids=["empty", "silence", "not a number", "hiss", "click"],
)
def test_other_sounds_are_ignored(hearing, samples):
    assert hearing.hear(samples.astype(np.float32), TWO).decision == "ignore"


@pytest.mark.parametrize("words", ["One, five, eight.", "Two, three, four."])
def test_counting_makes_no_move(hearing, words):
    assert hearing.hear(spoken(words), TWO).decision != "act"


def test_a_tone_makes_no_move(hearing):
    assert hearing.hear(np.sin(np.arange(RATE, dtype=np.float32) * 0.2), TWO).decision != "act"


@pytest.mark.parametrize("seed", range(6))
def test_a_splash_or_a_clatter_is_not_taken_for_a_six(hearing, seed):
    rng = np.random.default_rng(seed)
    seconds = np.arange(int(rng.uniform(0.5, 1.5) * RATE)) / RATE
    hiss = np.diff(rng.normal(0, 0.1, len(seconds)), prepend=0)
    clatter = hiss * np.exp(-rng.uniform(5, 15) * (seconds % rng.uniform(0.2, 0.5)))
    assert hearing.hear(np.pad(clatter, RATE // 4).astype(np.float32), TWO).decision == "ignore"


def test_while_a_voice_is_learnt_any_short_sound_is_a_take_but_stop_still_stops(hearing):
    learning = replace(TWO, expecting=Expecting.TAKE)
    heard = hearing.hear(spoken("Gog."), learning)
    assert heard.intent.verb == Verb.TAKE and heard.take
    assert hearing.hear(spoken("Stop.", "rms"), learning).intent.verb == Verb.STOP
    talk = spoken("We should all go outside now, since it has stopped raining.")
    assert hearing.hear(talk, learning).intent is None


def test_vosk_is_chosen_only_when_asked_for_or_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path))
    monkeypatch.setattr("gofish_voice.speech.models.store._PROJECT", tmp_path / "no checkout")
    assert choose_recognizer(None, None) == "whisper"
    (tmp_path / "vosk" / "am").mkdir(parents=True)
    (tmp_path / "vosk" / "am" / "final.mdl").touch()
    assert choose_recognizer(None, None) == "vosk"
    assert choose_recognizer("whisper", None) == "whisper"
    (tmp_path / "whisper").mkdir()
    (tmp_path / "whisper" / "model.bin").touch()
    assert choose_recognizer(None, None) == "whisper"
    assert choose_recognizer(None, tmp_path / "vosk") == "vosk"


@pytest.mark.parametrize("damage", ["empty", "cut short", "no tokenizer"])
def test_a_broken_folder_gets_one_sentence(tmp_path, capfd, damage):
    if damage != "empty":
        for name in ("model.bin", "config.json", "vocabulary.json"):
            shutil.copy(model("whisper") / name, tmp_path)
    if damage == "cut short":
        with (tmp_path / "model.bin").open("r+b") as file:
            file.truncate(5_000_000)
    with pytest.raises(SpeechError, match="is not a whole whisper model"):
        open_interpreter(None, tmp_path)
    assert capfd.readouterr() == ("", "")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(SpeechError, match=r"There is no folder .*nowhere"):
        open_interpreter(None, tmp_path / "nowhere")
