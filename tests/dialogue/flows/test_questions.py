import pytest
from support.talk import DECK, Talk

from gofish_voice import Ask, Rank, Rules


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("what was the last card I drew", "The last card that you drew was a four."),
        ("what do we know about Sam", "Sam has at least"),
        ("what rules are we playing with", "We are playing with the standard rules."),
        ("what are the keyboard shortcuts", "Enter chooses"),
        ("which ranks are left", "everything is still in play"),
        ("what animals are there?", "The deck has twos"),
        ("how am I doing against expert?", "not finished a game against expert"),
        ("let's play with real cards", "I can't play with real cards"),
        ("what's the capital of France?", "Help|help"),
        ("thanks", "welcome|pleasure"),
        ("he's cheating", "peeking|fib"),
    ],
)
def test_it_is_answered_and_changes_nothing(words, reply):
    talk = Talk(deck=DECK)
    talk("kings")
    game = talk.conversation.game
    answer = talk(words)
    assert any(each in answer for each in reply.split("|")), answer
    assert talk.conversation.game == game


def test_a_question_never_gets_a_move_offer_however_many_were_missed():
    talk = Talk(deck=DECK)
    assert "understand" in [talk("blah") for _ in range(3)][-1]
    assert "Sam for" not in talk("what's the capital of France?")


def test_yes_plays_a_hint_and_another_ask_owes_it_nothing():
    talk = Talk("Ada,Sam:hard,Maya:hard", deck="9H 9S 9D 4C 2C 2D")
    talk("hint")
    hinted = talk.last[0].about
    assert "Who are you asking" in talk("nines")
    talk("hint")
    talk("yes")
    assert talk.asks[0] == hinted


def test_two_things_in_one_breath():
    talk = Talk(deck=DECK, settings={"volume": 60})
    talk("slower and louder")
    assert (talk.scene.settings.rate, talk.scene.settings.volume) == (140, 80)


def test_a_number_of_moves_can_be_recalled():
    talk = Talk(deck=DECK)
    for words in ("nines", "kings"):
        talk(words)
    assert talk("last two moves").count("asked") == 2


def test_the_summary_says_who_is_known_to_hold_what():
    talk = Talk(
        "Ada,Sam:hard",
        deck="9H 2C 3D 5S 4C 6C",
        rules=Rules(hand_size=2),
        settings={"turns": "summary"},
    )
    reply = talk("nines")
    assert talk.asks[0] == Ask(1, Rank.NINE)
    assert f"Sam has {talk.scene.deck.card(talk.asks[1].rank).plural}." in reply


def test_brief_counts_are_one_short_line():
    talk = Talk("Ada,Sam:hard,Maya:hard,Leo:hard", settings={"detail": "brief"})
    assert talk("counts") == "Pond thirty-two, you five, Sam five, Maya five, Leo five."


def test_everyone_hears_their_hand_at_the_deal():
    talk = Talk("Ada,Ben", own_devices=True)
    assert {line.audience for line in talk.lines if line.key == "hand.you"} == {0, 1}
