"""Verdicts from made-up scores, so that each rule is seen on its own."""

import pytest

from gofish_voice.dialogue import Context, Expecting
from gofish_voice.engine import Rank, parse_players
from gofish_voice.frontends.voice.judging import judge
from gofish_voice.speech.recognizers.recognition import Hypothesis

TWO = Context(parse_players("Ada,Sam"))
THREE = Context(parse_players("Ada,Sam,Maya"))


def verdict(scores, context=TWO):
    ranked = sorted(scores.items(), key=lambda each: -each[1])
    return judge([Hypothesis(*each) for each in ranked], context)


def test_a_clear_lead_is_played():
    heard = verdict({"Nines.": -1, "Fives.": -6})
    assert (heard.decision, heard.sure, heard.text) == ("act", True, "Nines.")
    assert (heard.intent.rank, heard.intent.target) == (Rank.NINE, 1)


@pytest.mark.parametrize("rival", ["Sam, any fives?", "Maya, any nines?", "Any nines?", ""])
def test_a_close_rival_with_another_meaning_is_checked_first(rival):
    heard = verdict({"Sam, any nines?": -1, rival: -2}, THREE)
    assert (heard.decision, heard.sure, heard.text) == ("confirm", False, "Sam, any nines?")


def test_counting_aloud_is_not_mended_into_a_move():
    assert verdict({"1, 5, 8.": 0, "1, 5, five.": -1}).decision == "confirm"


def test_rivals_with_the_same_meaning_add_up():
    rival = {"Any fives?": -2.5}
    assert verdict({"Any nines?": -1} | rival).decision == "confirm"
    same = dict.fromkeys(["Any nines?", "Got any nines?", "Sam, any nines?"], -1)
    assert verdict(same | rival).decision == "act"


@pytest.mark.parametrize(("score", "decision"), [(-2, "act"), (-7, "confirm"), (-20, "ignore")])
def test_the_further_an_ask_trails_other_talk_the_less_is_done(score, decision):
    scores = {"Do you have any knives?": 0, "Do you have any nines?": score}
    assert verdict(scores).decision == decision


def test_an_ask_inside_other_talk_is_ignored():
    assert verdict({"Don't ask Sam for kings.": 0, "Ask Sam for kings.": -3}).decision == "ignore"


def test_a_garbled_name_is_no_rival_to_the_right_one():
    assert verdict({"Mire, any nines?": 0, "Maya, any nines?": -1}, THREE).decision == "act"


def test_an_ask_that_leaves_words_unexplained_is_checked_first():
    assert verdict({"Samini nines I mean toos.": 0, "Sam, any nines?": 0.5}).decision == "confirm"


def test_a_doubtful_command_is_not_worth_a_question():
    assert verdict({"What a nice hat.": 0, "What's in my hand?": -7}).decision == "ignore"


@pytest.mark.parametrize("scores", [{}, {"": -1, "Two.": -2}, {"Dinner is ready.": -1}])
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
