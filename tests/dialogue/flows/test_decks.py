from dataclasses import replace

import pytest
from support.talk import Talk

from gofish_voice import Rules
from gofish_voice.language import CardName, built_in_decks, load_deck, load_language

ANIMALS = load_deck(load_language(), "animals")
TOP = "2C 2D 3C 4C 5C 5D"


def deck(*words):
    cards = (
        CardName(word, word, word, proper=True)
        if word.istitle()
        else CardName(word, f"{word}s", f"a {word}")
        for word in words
    )
    return replace(ANIMALS, name="mine", title="our words", cards=tuple(cards))


def words_in_play(talk):
    return [word for _, word in talk.scene.rank_names]


def test_each_game_draws_other_words_from_a_long_list():
    talk = Talk(
        "Mia,Sam:easy", kids=True, cards=deck(*(f"{a}{b}g" for a in "bdfpz" for b in "aeu"))
    )
    first = words_in_play(talk)
    talk.finish()
    talk("yes")
    assert len(first) == 5
    assert set(words_in_play(talk)) != set(first)


def test_a_name_takes_no_article_and_no_plural():
    cards = deck("Grandma", "bus", "kite", "drum")
    talk = Talk("Sam:easy,Mia", rules=Rules(ranks=4, hand_size=2), cards=cards, deck="2C 2D 2H 2S")
    assert "Grandma?" in talk.opening
    assert "two of Grandma" in talk.opening
    assert not any(wrong in talk.finish() for wrong in ("Grandmas", "any Grandma", "a Grandma"))


def test_a_card_with_a_player_s_name_sits_out():
    talk = Talk("", cards=deck("Grandma", "bus", "kite", "drum", "lamp"))
    talk("Grandma")
    assert "Grandma is a player" in talk("yes")
    assert words_in_play(talk) == ["bus", "kite", "drum", "lamp"]


def test_words_that_sound_alike_are_mentioned_once():
    talk = Talk(rules=Rules(ranks=4), cards=deck("cat", "cap", "lemon", "tractor"))
    assert "Cat and cap sound alike" in talk.opening
    talk.finish()
    assert "alike" not in talk("yes")


@pytest.mark.parametrize("kids", [True, False])
def test_the_lesson_works_with_the_smallest_deck(kids):
    talk = Talk("", kids=kids, cards=deck("bus", "kite", "drum", "lamp"))
    assert "a bus" in talk("teach me") or "bus" in talk.last[-1].text
    assert "Now you know" in talk.finish()


def test_practice_models_a_sentence_once_and_counts_the_words():
    talk = Talk("Mia,Sam:easy", kids=True, deck=TOP, settings={"practice": True})
    assert talk("ducks").endswith("Sam, do you have any ducks?")
    assert talk.asks == ()
    talk("ducks")
    talk("Sam, do you have any cats?")
    assert len(talk.asks) >= 2
    assert talk("which words did Mia ask for?") == "Mia asked for duck once and cat once."
    assert "which words" in talk.finish()
    asked = sum(ask.target == 1 for ask in talk.asks)
    assert sum(count for _, _, count in talk.scene.word_counts) == asked


def test_a_deck_is_chosen_by_voice_and_remembered():
    talk = Talk("Mia,Sam:easy", kids=True)
    assert "dinosaurs" in talk("what decks are there?")
    talk("let's play with dinosaurs")
    assert talk.scene.deck.name == talk.scene.settings.cards == "dinosaurs"
    assert len(words_in_play(talk)) == 5
    assert "already" in talk("let's play with dinosaurs")
    talk("let's play with numbers")
    assert (words_in_play(talk)[0], talk.scene.settings.cards) == ("two", None)


@pytest.mark.parametrize("name", built_in_decks(load_language()))
def test_every_built_in_deck_is_had_by_its_title(name):
    talk, wanted = Talk(), load_deck(load_language(), name)
    talk(f"let's play with {wanted.title}")
    assert words_in_play(talk) == [card.word for card in wanted.cards]
    talk.finish()
