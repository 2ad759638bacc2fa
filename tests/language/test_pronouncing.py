from dataclasses import replace

import pytest

from gofish_voice.language import CardName, as_pronounced, load_deck, load_language

CARDS = (
    CardName("quay", "quays", "a quay", pronounced="kee"),
    CardName("Siobhán", "Siobhán", "Siobhán", proper=True, pronounced="shivawn"),
    CardName("mouse", "mice", "a mouse", pronounced="mowss"),
)


@pytest.mark.parametrize(
    ("line", "spoken"),
    [
        ("Quays? You draw a quay.", "kees? You draw a kee."),
        ("Do you have Siobhán?", "Do you have shivawn?"),
        ("Two mice on the quayside.", "Two mice on the quayside."),
    ],
)
def test_only_a_cards_own_word_is_respelled(line, spoken):
    deck = replace(load_deck(load_language(), "animals"), cards=CARDS)
    assert as_pronounced(line, deck) == spoken
