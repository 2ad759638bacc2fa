"""Own cards that are also commands, small words or players."""

from dataclasses import replace

import pytest

from gofish_voice import parse_players
from gofish_voice.dialogue.intents import AskFor, Verb
from gofish_voice.dialogue.understanding import Context, Expecting, understand
from gofish_voice.language import CardName, load_deck, load_language

FIRST_WORDS = {
    "en": """the of and a to in is you that it he was for on are as with his they I at be this
        have from or one had by word but not what all were we when your can said there use an
        each which she do how their if will up other about out many then them these so some her
        would make like him into time has look two more go see no yes way could my me help stop
        again please any got its it's we're don't play new big little thank say too""",
    "es": "el él la de que qué y a en un no sí si se por con tú tu tienes hay ayuda mi yo carta",
    "fr": "le la de un et est à a as tu ou où oui non pas je il des que aide encore deux mot c'est",
}
ASKS = {
    "en": ["Sam, do you have the word {}?", "Sam do you have any {} cards", "Sam, do you have {}?"],
    "es": ["Sam, ¿tienes la palabra {}?", "Sam, ¿tienes cartas de «{}»?", "Sam, ¿tienes {}?"],
    "fr": [
        "Sam, as-tu le mot {} ?",
        "Sam, tu as des cartes « {} » ?",
        "Sam, est-ce que tu as {} ?",
    ],
}


def table(words, code="en", players="Mia,Sam:easy,Dad", **options):
    language = load_language(code)
    cards = (
        CardName(word, word, word, proper=word[1:].islower() and word[0].isupper(), quoted=True)
        for word in words
    )
    deck = replace(load_deck(language, "animals"), cards=tuple(cards))
    return Context(parse_players(players), language=language, cards=deck, **options)


def asked(text, context, spoken=False):
    intent = understand(text, context, spoken)
    if not isinstance(intent, AskFor):
        return intent and intent.verb
    return intent.target, intent.rank and context.deck.card(intent.rank).word, intent.sure


@pytest.mark.parametrize("code", FIRST_WORDS)
@pytest.mark.parametrize("spoken", [False, True])
def test_every_first_reading_word_can_be_asked_for(code, spoken):
    words, missed = FIRST_WORDS[code].split(), {}
    for start in range(0, len(words), 13):
        context = table(words[start : start + 13], code)
        for word in words[start : start + 13]:
            for text in (ask.format(word) for ask in ASKS[code]):
                if (found := asked(text, context, spoken)) != (1, word, True):
                    missed[text] = found
    assert missed == {}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("help", Verb.HELP),
        ("can I have some help", Verb.HELP),
        ("help me", Verb.HELP),
        ("what do I have", Verb.HAND),
        ("whose turn is it", Verb.TURN),
        ("Sam, do you have a cat", (1, "cat", True)),
        ("Sam, do you have it? No, to", (1, "to", True)),
        ("Sam, to", (1, "to", True)),
        ("I have to go to the shop", None),
    ],
)
def test_elsewhere_the_words_keep_their_usual_meanings(text, meant):
    assert asked(text, table(["help", "I", "have", "a", "to", "it", "you", "cat"])) == meant


@pytest.mark.parametrize("talk", ["it", "I want to", "to", "can I have it", "give it to me", "you"])
def test_small_words_in_talk_never_make_a_move(talk):
    found = asked(talk, table(["I", "to", "it", "you", "me"], players="Mia,Sam:easy"), spoken=True)
    assert not isinstance(found, tuple) or not (found[1] and found[2])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Dad, do you have Dad?", (2, "Dad", True)),
        ("Dad, do you have Mia?", (2, "Mia", True)),
        ("Sam, have you got any Dads?", (1, "Dad", True)),
        ("do you have Sam, Dad?", (2, "Sam", True)),
        ("ask Dad for Sam", (2, "Sam", True)),
        ("Dad, any Rex cards?", (2, "Rex", True)),
        ("do you have Dad?", (None, "Dad", True)),
        ("Dad", (2, None, True)),
        ("Mia", (None, "Mia", True)),
    ],
)
def test_a_player_s_face_is_a_card_inside_an_ask(text, meant):
    assert asked(text, table(["Mia", "Sam", "Dad", "Rex"])) == meant


@pytest.mark.parametrize("wanted", ["du pain", "de la confiture", "de l'eau"])
def test_french_amounts_are_asked_for_with_their_articles(wanted):
    found = asked(f"Sam, as-tu {wanted} ?", table(["pain", "confiture", "eau", "lait"], "fr"))
    assert found[0] == 1 and found[2] and wanted.endswith(found[1])


def test_aloud_a_word_of_the_same_sound_will_do_unless_two_cards_share_it():
    heard = "Sam, do you have the word two?"
    assert asked(heard, table(["to", "my", "was", "he"]), spoken=True) == (1, "to", True)
    for words, spoken in ((["to", "my", "was", "he"], False), (["to", "too", "was", "he"], True)):
        assert asked(heard, table(words), spoken) not in [(1, "to", True), (1, "too", True)]


def test_a_name_alone_is_what_was_asked_about():
    family = ["Mia", "Sam", "Dad", "Rex"]
    assert asked("Dad", table(family, expecting=Expecting.RANK))[:2] == (None, "Dad")
    assert asked("Dad", table(family, expecting=Expecting.TARGET))[:2] == (2, None)
