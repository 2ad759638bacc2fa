import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.strategies import seeds, tables
from support.talk import DECK, Talk, next_words

from gofish_voice import Rules
from gofish_voice.dialogue import Expecting, Place
from gofish_voice.engine import shuffled_deck

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn"]
TALK = [
    *("my hand", "hint", "repeat", "history", "go back", "score", "counts", "help", "rules"),
    *("do I have any twos", "what's Ben's hand", "I don't know", "gibberish", "no", "skip"),
    *("twos", "threes", "fours", "fives", "what do we know about Ben", "what did I draw", "undo"),
    *("yes", "skip Ben", "Ben has to go", "Ben's back", "deal Gran in", "take Ada out"),
]


def revealed(talk):
    return [event for event in talk.match.game.events if event.audience is None]


def public(talk):
    """The last reply and the table, as everyone gets them."""
    lines = [line for line in talk.last if line.audience is None]
    return lines, talk.conversation.scene(Place.PUBLIC)


def a_move(talk, rng):
    own_devices = talk.conversation.state.own_devices
    scene = talk.conversation.scene(talk.match.game.turn if own_devices else Place.MACHINE)
    if scene.targets:
        scene = replace(scene, context=replace(scene.context, expecting=Expecting.ASK))
    return next_words(scene, rng)


@pytest.mark.slow
@settings(max_examples=120)
@given(tables(match_to=None, tie_break=False), seeds, st.booleans(), st.booleans())
def test_swapping_hidden_cards_never_changes_public_output(table, seed, own_devices, kids):
    """Two tables hear the same words. They must agree until the rules reveal a difference."""
    seats, rules = table
    rng = random.Random(seed)
    deck = shuffled_deck(rules.ranks, rng)
    swapped = list(deck)
    one, other = rng.sample(range(len(deck)), 2)
    swapped[one], swapped[other] = deck[other], deck[one]
    players = [
        name + rng.choice(["", ":hard"] if at > 1 else [""]) for at, name in enumerate(NAMES)
    ]
    first, second = (
        Talk(
            ",".join(players[:seats]),
            deck=" ".join(map(str, cards)),
            rules=rules,
            kids=kids,
            hands="private",
            own_devices=own_devices,
            settings={"answer": False},
        )
        for cards in (deck, swapped)
    )
    for _ in range(80):
        if revealed(first) != revealed(second):
            break
        assert public(first) == public(second)
        if first.match.is_over:
            break
        words = rng.choice(TALK) if rng.random() < 0.6 else a_move(first, rng)
        first(words)
        second(words)


def test_the_cover_comes_between_people_and_holds_back_a_draw():
    talk = Talk("Ada,Ben", deck=DECK, hands="private")
    assert talk.keys[-1] == "turn.cover"
    assert talk.scene.hand == ()
    assert talk.keys_of("my hand") == ["turn.covered"]
    assert "two fours" in talk("ready")
    assert talk.keys_of("kings")[-2:] == ["draw.hidden", "turn.cover"]
    assert talk.last[0].clears
    assert "four" not in talk("repeat") + talk("ready") + talk("repeat") + talk("Ada's hand")
    talk("twos")
    assert talk.keys_of("ready")[0] == "draw.secret"
    assert "four" in talk.said("draw.secret").text


def test_leaving_clears_a_secret_hand_from_the_screen():
    talk = Talk("Ada,Ben", hands="private")
    talk("ready")
    assert talk.conversation.close()[0].clears


def test_open_hands_are_read_to_all_but_a_computer_s_never():
    talk = Talk("Ada,Ben,Sam:easy", hands="open", deck="9H 2C", rules=Rules(hand_size=1))
    assert "two" in talk("what's Ben's hand")
    assert talk.keys_of("what's Sam's hand") == ["hand.secret", "report.cards_other"]
    assert "turn.not_now" in talk.keys_of("my hand", seat=2)
    assert talk.conversation.scene(2).hand == ()


def test_on_their_own_devices_people_see_only_their_own():
    talk = Talk("Ada,Ben", deck=DECK, own_devices=True)
    conversation = talk.conversation
    assert "two twos" in talk("my hand", seat=1)
    viewers = [0, 1, Place.MACHINE, Place.PUBLIC]
    assert [v for v in viewers if talk.seen_by(v)] == [1]
    assert [v for v in viewers if conversation.scene(v).hand] == [0, 1]
    assert talk.keys_of("twos", seat=1) == ["turn.not_yours"]
    assert talk.asks == ()


def test_headphones_need_a_yes_and_lapse_with_a_fault():
    talk = Talk("Ada,Ben", hands="private")
    talk("we have headphones")
    assert not talk.scene.headphones
    talk("yes")
    assert talk.scene.headphones
    talk.conversation.pause("The headphones have gone.")
    assert not talk.scene.headphones
