import re
from dataclasses import replace

import pytest
from support.talk import Talk

from gofish_voice import Ask, Rank, Rules
from gofish_voice.language import CardName, built_in_decks, load_deck, load_language

ANIMALS = load_deck(load_language(), "animals")
TOP = "2C 2D 3C 4C 5C 5D"


def deck(*words, quoted=False, language="en"):
    cards = (
        CardName(word, word, word, proper=True)
        if word.istitle()
        else CardName(word, word, word, quoted=True)
        if quoted
        else CardName(word, f"{word}s", f"a {word}")
        for word in words
    )
    return replace(ANIMALS, name="mine", title="our words", cards=tuple(cards), language=language)


def words_in_play(talk):
    return [talk.scene.deck.card(rank).word for rank in talk.scene.plan.rules.ranks_in_deck]


EIGHT = deck("bus", "kite", "drum", "lamp", "sock", "lemon", "tractor", "pig")


def test_a_short_game_says_so_and_goes_through_the_words():
    talk = Talk("Mia,Sam:easy", kids=True, cards=EIGHT)
    first = words_in_play(talk)
    assert {"decks.some_words", "decks.all_words"} <= {line.key for line in talk.lines}
    talk.finish()
    talk("yes")
    assert len(first) < len({*first, *words_in_play(talk)}) == 8


def test_all_the_words_can_be_used():
    talk = Talk("Mia,Sam:easy", kids=True, cards=EIGHT)
    talk("use all the words")
    assert len(words_in_play(talk)) == 8
    assert "decks.some_words" not in talk.keys


def test_a_name_takes_no_article_and_no_plural():
    cards = deck("Grandma", "bus", "kite", "drum")
    talk = Talk("Sam:easy,Mia", rules=Rules(ranks=4, hand_size=2), cards=cards, deck="2C 2D 2H 2S")
    assert "Grandma?" in talk.opening
    assert "two Grandma cards" in talk.opening
    assert not any(wrong in talk.finish() for wrong in ("Grandmas", "any Grandma", "a Grandma"))


def test_a_family_plays_with_its_own_faces():
    cards, rules = deck("Mum", "Mia", "Dad", "Rex"), Rules(ranks=4, hand_size=2)
    talk = Talk("Mia,Mum,Dad", rules=rules, hands="open", cards=cards, deck="2C 2D 4C 3C 3D 5C")
    assert "asks Mum for the Mum card." in talk("Mum, do you have Mum?")
    assert words_in_play(talk) == ["Mum", "Mia", "Dad", "Rex"]


@pytest.mark.parametrize(
    ("code", "wording"),
    [("en", "the word 'to'"), ("es", "la palabra «to»"), ("fr", "le mot « to »")],
)
@pytest.mark.parametrize("quoted", [True, False])
def test_a_word_and_a_foreign_thing_are_said_with_no_plural(code, wording, quoted):
    other = "fr" if code == "en" else "en"
    cards = deck("to", "was", "my", "sun", quoted=quoted, language=code if quoted else other)
    rules, settings = Rules(ranks=4, hand_size=2), {"language": code}
    talk = Talk(rules=rules, cards=cards, deck="2C 3C 4C 5C", settings=settings)
    said = talk.opening
    for _ in range(3):
        said += talk(f"Sam, {talk.scene.hand[0].plural}")
    assert len(talk.asks) >= 3
    assert wording in said
    assert not re.search(r"\b(tos|wass|mys|suns|a sun)\b", said)


def test_words_that_sound_alike_are_mentioned_once():
    talk = Talk(rules=Rules(ranks=4), cards=deck("cat", "cap", "lemon", "tractor"))
    assert "Cat and cap" in talk.said("decks.alike").text
    talk.finish()
    assert "decks.alike" not in talk.keys_of("yes")


@pytest.mark.parametrize("kids", [True, False])
def test_the_lesson_works_with_the_smallest_deck(kids):
    talk = Talk("", kids=kids, cards=deck("bus", "kite", "drum", "lamp"))
    talk("teach me")
    assert "bus" in talk.said("lesson.first").text
    talk.finish()
    assert "lesson.done" in talk.keys


def test_practice_models_a_sentence_once_and_counts_the_words():
    talk = Talk("Mia,Sam:easy", kids=True, deck=TOP, settings={"practice": True})
    assert talk.keys_of("ducks") == ["practice.model"]
    assert talk.said("practice.model").about == Ask(1, Rank.TWO)
    assert talk.asks == ()
    talk("ducks")
    talk("Sam, do you have any cats?")
    assert len(talk.asks) >= 2
    talk("which words did Mia ask for?")
    assert re.search("duck.*cat", talk.said("practice.words").text)
    talk.finish()
    assert "practice.tip" in talk.keys
    asked = sum(ask.target == 1 for ask in talk.asks)
    assert sum(count for _, _, count in talk.scene.word_counts) == asked
    talk("yes")
    talk("which words did Mia ask for?")
    assert talk.keys == ["practice.last_words"]


def test_a_deck_is_chosen_by_voice_and_remembered():
    talk = Talk("Mia,Sam:easy", kids=True)
    assert "dinosaurs" in talk("what decks are there?")
    talk("let's play with dinosaurs")
    assert talk.scene.deck.name == talk.scene.settings.cards == "dinosaurs"
    assert len(words_in_play(talk)) == 5
    assert talk.keys_of("let's play with dinosaurs") == ["setup.unchanged"]
    talk("let's play with numbers")
    assert (words_in_play(talk)[0], talk.scene.settings.cards) == ("two", None)


@pytest.mark.slow
@pytest.mark.parametrize("name", built_in_decks(load_language()))
def test_every_built_in_deck_is_had_by_its_title(name):
    talk, wanted = Talk(), load_deck(load_language(), name)
    talk(f"let's play with {wanted.title}")
    assert words_in_play(talk) == [card.word for card in wanted.cards]
    talk.finish()
