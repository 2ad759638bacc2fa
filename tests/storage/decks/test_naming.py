import pytest

from gofish_voice.decks import keep_deck, picture_of
from gofish_voice.language import load_language
from gofish_voice.storage.decks.entries import Entry
from gofish_voice.storage.decks.naming import name_cards

# As listed: with its article, and its plural.
FORMS = {
    "en": {
        "MOUSE": "a mouse, mice",
        "Sheep": "a sheep, sheep",
        "unicorn": "a unicorn, unicorns",
        "hour": "an hour, hours",
        "teddy bear": "a teddy bear, teddy bears",
        "socks": "a sock, socks",
        "scissors": "some scissors, scissors",
        "an egg": "an egg, eggs",
        "x-ray": "an X-ray, X-rays",
        "s": "an S, S's",
        "grandma": "Grandma, Grandma",
        "UNCLE BOB": "Uncle Bob, Uncle Bob",
        "priya": "Priya, Priya",
        "peppa pig": "Peppa Pig, Peppa Pig",
    },
    "es": {
        "LÁPIZ": "un lápiz, lápices",
        "mano": "una mano, manos",
        "canción": "una canción, canciones",
        "águila": "un águila, águilas",
        "oso polar": "un oso polar, osos polares",
        "cepillo de dientes": "un cepillo de dientes, cepillos de dientes",
        "paraguas": "un paraguas, paraguas",
        "mesas": "una mesa, mesas",
        "el cometa": "un cometa, cometas",
        "abuela": "Abuela, Abuela",
    },
    "fr": {
        "CHEVAL": "un cheval, chevaux",
        "hibou": "un hibou, hiboux",
        "souris": "une souris, souris",
        "fromage": "un fromage, fromages",
        "brosse à dents": "une brosse à dents, brosses à dents",
        "l'école": "une école, écoles",
        "le tour": "un tour, tours",
        "ciseaux": "des ciseaux, ciseaux",
        "tonton paul": "Tonton Paul, Tonton Paul",
    },
}


def named(words, code="en"):
    return name_cards([Entry("", word) for word in words], load_language(code))


@pytest.mark.parametrize("code", FORMS)
def test_articles_and_plurals(code):
    forms = [f"{card.one}, {card.plural}" for card in named(FORMS[code], code)]
    assert forms == list(FORMS[code].values())


def test_a_gender_column_overrules_the_guess():
    listed = "palabra;género\ncometa;m\ncasa;\nnogal;\nsoprano;femenino"
    cards = keep_deck("mía", listed, [], load_language("es")).cards
    assert [card.one for card in cards] == ["un cometa", "una casa", "un nogal", "una soprano"]


def test_a_word_that_may_be_a_name_goes_with_its_deck():
    assert named(["jack", "mum", "oliver"])[0].one == "Jack"
    assert named(["Jack", "jam", "jug"])[0].one == "a jack"


def test_a_word_gets_an_open_picture_only_if_one_fits():
    engine, cap, hour, chad, button = named(["fire engines", "cap", "hour", "Chad", "new"])
    assert (engine.picture, cap.picture) == ("1F692", "1F9E2")
    assert hour.picture is chad.picture is button.picture is None
    assert picture_of(engine.picture).data.startswith(b"<svg")


@pytest.mark.parametrize("picture", ["duck", "", "../LICENSE", "photo-../x", f"photo-{'0' * 32}"])
def test_an_id_that_names_nothing_has_no_picture(picture):
    assert picture_of(picture) is None
