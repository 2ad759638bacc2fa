import pytest

from gofish_voice.decks import Decks
from gofish_voice.language import load_language
from gofish_voice.storage.decks.entries import Entry
from gofish_voice.storage.decks.naming import name_cards

# As listed: with its article, and its plural.
FORMS = {
    "en": {
        "mouse": "a mouse, mice",
        "sheep": "a sheep, sheep",
        "unicorn": "a unicorn, unicorns",
        "hour": "an hour, hours",
        "teddy bear": "a teddy bear, teddy bears",
        "socks": "a sock, socks",
        "scissors": "some scissors, scissors",
        "an egg": "an egg, eggs",
        "X-ray": "an X-ray, X-rays",
        "Christmas tree": "a Christmas tree, Christmas trees",
        "T-shirt": "a T-shirt, T-shirts",
        "milk": "milk, milk",
        "jump": "jump, jump",
        "Grandma": "Grandma, Grandma",
        "Uncle Bob": "Uncle Bob, Uncle Bob",
        "McKenzie": "McKenzie, McKenzie",
        "Peppa Pig": "Peppa Pig, Peppa Pig",
    },
    "es": {
        "lápiz": "un lápiz, lápices",
        "mano": "una mano, manos",
        "canción": "una canción, canciones",
        "águila": "un águila, águilas",
        "oso polar": "un oso polar, osos polares",
        "cepillo de dientes": "un cepillo de dientes, cepillos de dientes",
        "paraguas": "un paraguas, paraguas",
        "mesas": "una mesa, mesas",
        "el cometa": "un cometa, cometas",
        "Abuela": "Abuela, Abuela",
    },
    "fr": {
        "cheval": "un cheval, chevaux",
        "hibou": "un hibou, hiboux",
        "souris": "une souris, souris",
        "fromage": "un fromage, fromages",
        "brosse à dents": "une brosse à dents, brosses à dents",
        "l'école": "une école, écoles",
        "le tour": "un tour, tours",
        "ciseaux": "des ciseaux, ciseaux",
        "de la confiture": "confiture, confiture",
        "Tonton Paul": "Tonton Paul, Tonton Paul",
    },
}


def named(words, code="en", picture=""):
    return name_cards([Entry(word, picture=picture) for word in words], load_language(code))


@pytest.mark.parametrize("code", FORMS)
@pytest.mark.slow
def test_articles_and_plurals(code):
    forms = [f"{card.one}, {card.plural}" for card in named(FORMS[code], code)]
    assert forms == list(FORMS[code].values())


def test_a_gender_column_overrules_the_guess(tmp_path):
    listed = tmp_path / "mía.csv"
    listed.write_text("palabra;género\ncometa;m\ncasa;\nnogal;\nsoprano;femenino", "utf-8")
    cards = Decks().read(str(listed), load_language("es")).kept.deck.cards
    assert [card.one for card in cards] == ["un cometa", "una casa", "un nogal", "una soprano"]


@pytest.mark.parametrize(
    ("code", "listed"),
    [
        ("en", "to was my he they help I a can saw like Mr its it's dog"),
        ("en", "accident appear arrive believe bicycle breathe busy caught"),
        ("en", "big small happy sad run eat sleep swim"),
        ("en", "mouse mice foot feet child children"),
        ("en", "zog vap blem ack s t 4"),
        ("es", "el él y que muy fue correr rojo casa"),
        ("fr", "et est où ou manger petit dans chat"),
    ],
)
def test_a_list_that_is_not_of_things_is_never_inflected(code, listed):
    cards = named(listed.split(), code)
    assert [(c.word, c.plural, c.one) for c in cards] == [(w, w, w) for w in listed.split()]


@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("Cat Dog Tractor Grandma Lemon", "cat dog tractor Grandma lemon"),
        ("THE WAS I SAID MONDAY", "the was I said Monday"),
        ("Jack Rose McKenzie Oliver", "Jack Rose McKenzie Oliver"),
        ("cat dog iPad McKenzie Poppy", "cat dog iPad McKenzie Poppy"),
    ],
)
def test_capitals_are_kept_unless_the_whole_list_has_them(listed, meant):
    assert [card.word for card in named(listed.split())] == meant.split()


def test_photos_with_capitals_are_names_unless_all_are_plainly_things():
    photo = f"photo-{'0' * 32}"
    pets = named(["Poppy", "Biscuit", "Button", "Tiger"], picture=photo)
    assert [(card.plural, card.kind) for card in pets] == [(card.word, "name") for card in pets]
    things = named(["Cup", "Spoon", "Button", "Tiger"], picture=photo)
    assert [card.plural for card in things] == ["cups", "spoons", "buttons", "tigers"]


def test_a_word_gets_an_open_picture_only_if_one_fits():
    engine, cap, hour, chad, button = named(["fire engines", "cap", "hour", "Chad", "new"])
    assert (engine.picture, cap.picture) == ("1F692", "1F9E2")
    assert hour.picture is chad.picture is button.picture is None
    assert Decks().picture(engine.picture).data.startswith(b"<svg")


@pytest.mark.parametrize("picture", ["duck", "", "../LICENSE", "photo-../x", f"photo-{'0' * 32}"])
def test_an_id_that_names_nothing_has_no_picture(picture):
    assert Decks().picture(picture) is None
