import pytest
from support.talk import DECK, Talk

from gofish_voice import Ask, Rank, Rules
from gofish_voice.dialogue import Command
from gofish_voice.language import language_codes, load_language


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("what was the last card I drew", "hand.last_draw"),
        ("what do we know about Sam", "known.holds"),
        ("what rules are we playing with", "rules.in_force"),
        ("what are the keyboard shortcuts", "help.keys"),
        ("which ranks are left", "report.all_remain"),
        ("what animals are there?", "rules.deck"),
        ("how am I doing against expert?", "report.no_record_against"),
        ("let's play with real cards", "remarks.real-cards"),
        ("what's the capital of France?", "retry.question"),
        ("thanks", "remarks.thanks"),
        ("he's cheating", "remarks.cheating"),
    ],
)
def test_it_is_answered_and_changes_nothing(words, key):
    talk = Talk(deck=DECK)
    talk("kings")
    game = talk.conversation.game
    assert talk.keys_of(words)[-1] == key
    assert talk.conversation.game == game


def test_a_question_never_gets_a_move_offer_however_many_were_missed():
    talk = Talk(deck=DECK)
    assert [talk.keys_of("blah") for _ in range(3)][-1] == ["asking.not_understood", "asking.offer"]
    assert talk.keys_of("what's the capital of France?") == ["retry.question"]


def test_yes_plays_a_hint_and_another_ask_owes_it_nothing():
    talk = Talk("Ada,Sam:hard,Maya:hard", deck="9H 9S 9D 4C 2C 2D")
    talk("hint")
    hinted = talk.last[0].about
    assert talk.keys_of("nines") == ["asking.who"]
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
    assert [key.split(".")[0] for key in talk.keys_of("last two moves")] == ["history"] * 2


def test_the_summary_says_who_is_known_to_hold_what():
    talk = Talk(
        "Ada,Sam:hard",
        deck="9H 2C 3D 5S 4C 6C",
        rules=Rules(hand_size=2),
        settings={"turns": "summary"},
    )
    talk("nines")
    assert talk.asks[0] == Ask(1, Rank.NINE)
    assert talk.scene.deck.card(talk.asks[1].rank).plural in talk.said("run.holds").text


def test_brief_counts_are_one_short_line():
    talk = Talk("Ada,Sam:hard,Maya:hard,Leo:hard", settings={"detail": "brief"})
    assert talk.keys_of("counts") == ["report.counts"]


def test_everyone_hears_their_hand_at_the_deal():
    talk = Talk("Ada,Ben", own_devices=True)
    assert {line.audience for line in talk.lines if line.key == "hand.you"} == {0, 1}


@pytest.mark.parametrize("code", language_codes())
def test_every_topic_of_the_grammar_has_a_reply(code):
    talk = Talk(language=load_language(code))
    for entry in talk.scene.context.grammar.commands:
        if entry.topic:
            assert talk.note(talk.conversation.act(Command(entry.verb, topic=entry.topic)))
