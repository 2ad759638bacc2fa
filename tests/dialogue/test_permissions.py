import random

import pytest
from support.talk import Talk, next_words

from gofish_voice import Rules
from gofish_voice.dialogue import Place, RuleChange
from gofish_voice.language import load_deck

TABLE = "Ada,Ben,Sam:easy"
SPOILERS = [
    *("new game", "change players", "teach me", "open hands", "harder", "let's play pairs"),
    *("add a computer", "skip Ada", "Ada has to go", "deal Grandma in", "step through turns"),
    *("go to sleep", "push to talk"),
]


def facts(talk):
    state = talk.conversation.state
    return state.game, state.plan, state.settings, state.asleep


@pytest.mark.parametrize("words", SPOILERS)
@pytest.mark.parametrize("other", [0, None], ids=["another seat", "the host"])
def test_what_is_the_table_s_needs_another_yes(words, other):
    talk = Talk(TABLE, own_devices=True)
    before = facts(talk)
    assert talk.keys_of(words, seat=1)[0] in ("votes.ask", "votes.ask_or_host")
    assert talk.conversation.state.proposal.by == 1
    talk("yes", seat=1)
    assert facts(talk) == before
    talk("yes", seat=other)
    assert facts(talk) != before


def test_a_proposal_calls_a_deck_by_its_title():
    talk = Talk(TABLE, own_devices=True, settings={"language": "fr"})
    talk.note(talk.conversation.act(RuleChange((("cards", "farm"),)), 1))
    assert load_deck(talk.scene.language, "farm").title in talk.said("votes.ask").text


def test_a_no_ends_a_proposal():
    talk = Talk(TABLE, own_devices=True)
    before = facts(talk)
    for words, seat in (("new game", 1), ("no", 0), ("yes", 0)):
        talk(words, seat=seat)
    assert facts(talk) == before


@pytest.mark.parametrize("players", [TABLE, "Ada,Sam:easy"])
def test_no_seat_can_close_the_table(players):
    talk = Talk(players, own_devices=True)
    for words in ("quit", "yes", "quit", "yes"):
        talk(words, seat=0)
    assert not talk.conversation.is_closed


@pytest.mark.parametrize("words", ["harder", "open hands"])
def test_with_several_people_even_an_untouched_deal_is_not_redealt_unasked(words):
    talk = Talk(TABLE, hands="private")
    before = facts(talk)
    assert talk.keys_of(words)[-1] == "setup.change_now"
    assert facts(talk) == before


def test_a_seat_s_settings_are_its_own():
    talk = Talk(TABLE, own_devices=True, deck="9H 9S")
    usual = talk.conversation.state.settings
    for words in ("dark theme", "be brief"):
        talk(words, seat=1)
        assert talk.seen_by(1)
        assert not talk.seen_by(0)
    themes = [talk.conversation.scene(viewer).settings.theme for viewer in (0, 1, Place.MACHINE)]
    assert themes == ["plain", "dark", "plain"]
    assert talk.conversation.state.settings == usual
    talk("Ben, any nines?", seat=0)
    assert talk.seen_by(0)[0].key == "ask.other"
    assert talk.seen_by(1)[0].key == "hit.other_gives"


def test_one_game_is_told_to_each_seat_in_its_own_way():
    talk = Talk(TABLE, own_devices=True, hands="open", rules=Rules(ranks=5))
    talk("sum up turns", seat=1)
    talk("teaching detail", seat=0)
    told, rng = {0: set(), 1: set()}, random.Random(0)
    while not talk.match.is_over:
        talk(next_words(talk.scene, rng))
        for seat, keys in told.items():
            keys.update(line.key for line in talk.seen_by(seat))
    assert told[0] & {"run.asks", "ask.computer"} == {"ask.computer"}
    assert told[1] & {"run.asks", "ask.computer"} == {"run.asks"}
