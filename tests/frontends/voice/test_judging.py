"""Verdicts from made-up scores and Parakeet's weights, so that each effect is seen alone."""

from itertools import groupby

import numpy as np
import pytest

from gofish_voice.dialogue import AskFor, Context, Expecting, Lineup, Verb
from gofish_voice.engine import RANKS, Rank, parse_players
from gofish_voice.frontends.voice.judging import Calibration, Clues, judge
from gofish_voice.frontends.voice.judging.calibration import probabilities
from gofish_voice.frontends.voice.judging.classifier import Opinion
from gofish_voice.frontends.voice.judging.evidence import meanings
from gofish_voice.frontends.voice.judging.wordings import meant
from gofish_voice.frontends.voice.vocabulary import vocabulary
from gofish_voice.language import load_language
from gofish_voice.speech.models import RECOGNIZERS
from gofish_voice.speech.recognizers.recognition import Hypothesis, Recognition

CALIBRATION = Calibration.load("parakeet", "made up")
TWO = Context(parse_players("Ada,Sam"))
THREE = Context(parse_players("Ada,Sam,Maya"))


TORN = {"Nine.": -2, "Five.": -2.5}


def verdict(scores, context=TWO, **clues):
    ranked = sorted(scores.items(), key=lambda each: -each[1])
    hypotheses = [Hypothesis(*each) for each in ranked]
    transcript = ranked[0][0] if ranked else ""
    loudness = np.pad(np.ones(18 + 2 * len(transcript), np.float32), 10)
    frames = np.ones((len(loudness), 4), np.float32)
    recognition = Recognition(hypotheses, frames, loudness)
    return judge(recognition, context, CALIBRATION, Clues(**clues))


def test_a_clear_lead_is_played():
    heard = verdict({"Nines.": -1, "Fives.": -6})
    assert (heard.decision, heard.sure, heard.text) == ("act", True, "Nines.")
    assert (heard.intent.rank, heard.intent.target) == (Rank.NINE, 1)


@pytest.mark.parametrize("rival", ["Sam, any fives?", "Maya, any nines?"])
def test_a_close_rival_with_another_meaning_is_checked_first(rival):
    heard = verdict({"Sam, any nines?": -1, rival: -2}, THREE)
    assert (heard.decision, heard.sure, heard.text) == ("confirm", False, "Sam, any nines?")


def test_counting_aloud_is_not_mended_into_a_move():
    assert verdict({"1, 5, 8.": 0, "1, 5, five.": -1}).decision == "ignore"
    assert verdict({"5, 5, 5.": 0, "Five.": -1}).intent.rank == Rank.FIVE


def test_rivals_with_the_same_meaning_add_up():
    rival = {"Any fives?": -2.5}
    assert verdict({"Any nines?": -1} | rival).decision == "confirm"
    same = dict.fromkeys(["Any nines?", "Got any nines?", "Sam, any nines?", "Sam, nines?"], -1)
    assert verdict(same | rival).decision == "act"


def test_the_further_an_ask_trails_other_talk_the_less_is_done():
    decisions = [
        verdict({"Do you have any knives?": 0, "Do you have any nines?": score}).decision
        for score in range(3, -20, -1)
    ]
    assert [each for each, _ in groupby(decisions)] == ["act", "confirm", "ignore"]


def test_an_ask_inside_other_talk_is_never_played():
    scores = ({"Don't ask Sam for kings.": 0, "Ask Sam for kings.": x} for x in (-1, -3, -9))
    assert [verdict(each).decision for each in scores] == ["confirm", "ignore", "ignore"]


def test_a_garbled_name_is_no_rival_to_the_right_one():
    assert verdict({"Mire, any nines?": 0, "Maya, any nines?": -1}, THREE).intent.target == 2


def test_a_doubtful_command_is_not_worth_a_question():
    assert verdict({"What a nice hat.": 0, "What's in my hand?": -7}).decision == "ignore"


@pytest.mark.parametrize("scores", [{}, {"Dinner is ready.": -1}])
def test_noise_and_other_talk_carry_no_intent(scores):
    heard = verdict(scores)
    assert (heard.decision, heard.intent, heard.sure) == ("ignore", None, False)


def test_a_name_that_was_not_clearly_said_is_never_played():
    heard = verdict({"Any nines?": 0, "Sam, any nines?": -0.5}, THREE)
    assert (heard.decision, heard.sure) == ("confirm", False)


def test_yes_counts_only_when_something_was_asked():
    asked = Context(TWO.players, expecting=Expecting.YES_NO)
    assert verdict({"Yes.": 0, "No.": -8}, asked).decision == "act"
    assert verdict({"Yes.": 0, "No.": -1}, asked).decision == "confirm"
    assert verdict({"Yes.": 0, "No.": -8}).decision == "ignore"


@pytest.mark.parametrize(
    ("text", "unfinished"),
    [
        ("Sam.", True),
        ("Um.", True),
        ("Sam, do you have...", True),
        ("Sam, do you have any", True),
        ("Sam, any fives? No, wait.", True),
        ("Sam, do you have any fives?", False),
        ("What do I have?", False),
        ("Dinner is ready.", False),
    ],
)
def test_the_first_part_of_an_ask_waits_for_more(text, unfinished):
    assert verdict({text: 0}, THREE).unfinished == unfinished


def test_a_doubtful_word_is_checked_just_after_the_prompt_and_let_pass_a_minute_later():
    decisions = [
        [verdict({"Eat.": -1, "Eight.": score}, seconds_since_prompt=s).decision for s in (0, 60)]
        for score in np.arange(-2, -14, -0.5)
    ]
    assert ["confirm", "ignore"] in decisions and ["ignore", "confirm"] not in decisions
    assert verdict({"Eight.": -0.3}, seconds_since_prompt=3600).decision == "act"


def test_five_heard_as_bye_does_not_offer_to_quit():
    assert verdict({"Bye.": -1, "Five.": -3}).intent.rank == Rank.FIVE
    assert verdict({"I'm done playing.": -0.5}).intent.verb == Verb.QUIT


def test_a_letter_is_not_a_shortcut():
    assert verdict({"C.": -1, "Three.": -3}).intent.rank == Rank.THREE


def test_the_hand_picks_the_guess():
    for rank in (Rank.FIVE, Rank.NINE):
        heard = verdict(TORN, held=frozenset({rank}))
        assert (heard.decision, heard.intent) == ("confirm", AskFor(rank, None, 1, False))


def test_the_hand_never_changes_whether_the_game_acts_or_replies():
    rng = np.random.default_rng(0)
    for _ in range(100):
        scores = {text: -rng.exponential(4) for text in ("Five.", "Nine.", "Fine.", "Help.")}
        plain = verdict(scores)
        heard = verdict(scores, held=frozenset(RANKS[at] for at in rng.choice(13, 5)))
        assert heard.decision == plain.decision
        assert heard.intent == plain.intent or not heard.sure


def test_a_second_try_adds_to_the_first():
    first = verdict({"Fine.": -1, "Five.": -2, "Four.": -3})
    second = {"Mine.": -1, "Nine.": -2.4, "Five.": -2.5}
    assert verdict(second).intent.rank == Rank.NINE
    assert verdict(second, earlier=first.chances).intent.rank == Rank.FIVE


def test_what_was_refused_is_left_out_unless_it_is_said_plainly():
    first = verdict(TORN)
    clues = {"earlier": first.chances, "refused": frozenset({first.intent})}
    assert verdict(TORN, **clues).intent.rank == Rank.FIVE
    assert verdict({"Nine.": -0.1}, **clues).intent.rank == Rank.NINE


@pytest.mark.parametrize("name", RECOGNIZERS)
def test_each_recognizer_has_a_weight_for_every_measure_and_for_no_other(name):
    recognition = Recognition([Hypothesis("Nine.", 0), Hypothesis("Got any twos?", -2)])
    opinions = Opinion(), Opinion(-5, {card.word: -3 for card in TWO.deck.cards})
    found = [each for opinion in opinions for each in meanings(recognition, TWO, opinion)]
    weights = Calibration.load(name, "made up").weights
    assert {measure for each in found for measure in each.measures} == set(weights)


def test_a_measure_without_a_weight_is_an_error():
    with pytest.raises(KeyError):
        probabilities({"score": 1}, [{"renamed": 1}])


def test_the_odds_are_probabilities():
    odds = [each.probability for each in verdict(TORN).chances]
    assert odds == sorted(odds, reverse=True) and 0.5 < sum(odds) < 1


UNUSUAL = Context(parse_players("Ada,Zainab,Joaquin,Mario,Marco"))


@pytest.mark.parametrize(
    ("text", "seat", "sure"),
    [
        ("Zaynab, do you have any nines?", 1, True),
        ("I want Zaynab's nines.", 1, True),
        ("Ask Joe Quinn for nines.", 2, True),
        ("Do you have any nines, walk in?", 2, False),
        ("Marlo, do you have any nines?", 3, False),
        ("Zenub, do you have any nines?", 1, True),
        ("Zara, do you have any nines?", 1, False),
    ],
)
def test_a_name_is_found_by_its_sound_and_is_sure_only_without_a_rival(text, seat, sure):
    ask = meant(text, UNUSUAL)
    assert (ask.rank, ask.target, ask.sure) == (Rank.NINE, seat, sure)


def test_a_misspelt_name_is_found_in_a_command():
    assert meant("How many cards does Zaynab have?", UNUSUAL).target == 1


def test_words_like_no_name_are_left_alone():
    assert meant("Ted, do you have any nines?", UNUSUAL).target is None
    assert meant("Sum.", THREE) is None


def test_a_common_word_stands_for_the_card_of_its_sound_only_in_an_ask():
    assert meant("Sam, do you have any force?", TWO).rank == Rank.FOUR
    assert meant("Force.", TWO) is None


def test_a_scrap_of_a_word_is_never_surely_a_name():
    assert not meant("Se got any fours?", Context(parse_players("Ada,Zoe,Ben"))).sure


def at_set_up(expecting, *people):
    return Context(expecting=expecting, form=Lineup(people))


def test_a_common_name_is_chosen_over_a_near_miss_of_it():
    heard = verdict(
        {"Nanor and Charlie.": -1, "Nana and Charlie.": -1.5}, at_set_up(Expecting.NAMES)
    )
    assert heard.intent.people == ("Nana", "Charlie")


def test_a_rare_name_that_was_clearly_heard_is_taken():
    heard = verdict({"I'm Ngozi.": -0.5}, at_set_up(Expecting.NAMES))
    assert (heard.decision, heard.intent.people) == ("act", ("Ngozi",))


def test_names_that_a_recognizer_wrote_as_words_are_asked_about():
    heard = verdict({"Wren and lark.": -0.5}, at_set_up(Expecting.NAMES))
    assert heard.intent.people == ("Wren", "Lark") and "Lark" in heard.intent.doubtful


@pytest.mark.parametrize("expecting", [Expecting.YES_NO, Expecting.OPPONENTS])
def test_a_misheard_yes_at_set_up_is_no_new_player(expecting):
    context = at_set_up(expecting, "Ada")
    assert vocabulary(context).awaited == ("yes", "no")
    assert verdict({"Pes.": -2, "Yes.": -4}, context).intent.verb == Verb.YES


def test_one_word_can_say_how_many_computers():
    assert len(verdict({"Two.": -0.5}, at_set_up(Expecting.OPPONENTS, "Ada")).intent.computers) == 2


def test_the_yeah_that_a_recognizer_writes_for_any_mumble_agrees_to_nothing():
    check = Context(TWO.players, expecting=Expecting.YES_NO)
    assert not verdict({"Yeah.": -3, "Okay.": -4, "": -5}, check).sure
    assert verdict({"Yeah.": -0.1}, check).decision == "act"


@pytest.mark.parametrize(("code", "written"), [("es", "See."), ("es", "Sea, sea."), ("fr", "We.")])
def test_a_lone_yes_that_was_written_in_english_is_a_yes(code, written):
    check = Context(TWO.players, expecting=Expecting.YES_NO, language=load_language(code))
    assert meant(written, check).verb == Verb.YES
