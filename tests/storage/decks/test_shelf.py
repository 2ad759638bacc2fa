"""Which source may change a deck, damaged decks, decks of version 0.1, and writing one out."""

import json
import os
import shutil
from dataclasses import asdict
from pathlib import Path

import msgspec
import pytest
from PIL import Image

from gofish_voice.decks import Decks
from gofish_voice.engine import SetupError
from gofish_voice.frontends.web.deck_drafts import Draft, editable_json
from gofish_voice.language import load_language
from gofish_voice.storage.decks.exports import write_list

ENGLISH, SPANISH = load_language(), load_language("es")
OLD_DECKS = Path(__file__).parents[1] / "fixtures" / "decks-1"  # Written by version 0.1.


def kept(path, text=None, language=ENGLISH):
    if text:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    reading = Decks().read(str(path), language)
    Decks().keep(reading)
    return reading.kept.deck


def photos(folder, shade):
    folder.mkdir(parents=True)
    for number, word in enumerate(("Dad", "Mum", "kite", "lamp")):
        Image.new("RGB", (9, 9), (shade, number * 60, 0)).save(folder / f"{word}.png")
    return folder


def save(name, words, old_name=""):
    draft = {"name": name, "old_name": old_name, "cards": [{"word": w} for w in words.split()]}
    msgspec.convert(draft, Draft).save(Decks(), ENGLISH, {})


def first_words():
    return {deck.name: deck.cards[0].word for deck in Decks().own()}


def make_old(home):
    for photo in (home / "pictures").iterdir():
        os.utime(photo, (0, 0))


def test_only_the_same_source_updates_a_deck(tmp_path):
    a, b = tmp_path / "a" / "words.txt", tmp_path / "b" / "words.txt"
    kept(a, "cat, dog, hen, pig")
    kept(b, "bus, car, van, jet")
    assert first_words() == {"words": "cat", "words 2": "bus"}
    kept(b, "tram, car, van, jet")
    kept(a, "cow, dog, hen, pig")
    kept(tmp_path / "copy" / "words.txt", "cow, dog, hen, pig")
    assert first_words() == {"words": "cow", "words 2": "tram"}


def test_another_folder_of_the_same_name_takes_no_photos(tmp_path, home):
    first = kept(photos(tmp_path / "a" / "family", 0))
    make_old(home)
    assert kept(photos(tmp_path / "b" / "family", 200)).name == "family 2"
    assert all(Decks().picture(card.picture) for card in first.cards)


def test_a_list_never_undoes_what_was_changed_on_a_page(tmp_path):
    kept(tmp_path / "pets.txt", "cat, dog, hen, pig")
    save("pets", "kitten dog hen pig", "pets")
    assert kept(tmp_path / "pets.txt").cards[0].word == "kitten"
    kept(tmp_path / "pets.txt", "cow, dog, hen, pig")
    assert first_words() == {"pets": "kitten", "pets 2": "cow"}


def test_a_page_renames_a_deck_but_never_over_another():
    save("one", "cat dog hen pig")
    save("two", "bus car van jet")
    for name in ("ONE", "Dinosaurs"):
        with pytest.raises(SetupError, match="already"):
            save(name, "bus car van jet", "two")
    save("three", "bus car van jet", "two")
    assert first_words() == {"one": "cat", "three": "bus"}


def test_a_list_from_a_page_cannot_name_a_file_on_this_computer(tmp_path):
    listed = f"word\tpicture\ncat\t{photos(tmp_path / 'private', 0) / 'Dad.png'}"
    assert "cannot find the picture" in Draft([], words=listed).preview(ENGLISH)["fault"]


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c:d", "{name}", "家族"])
def test_any_name_stays_in_the_folder_of_decks(name, home):
    save(name, "cat dog hen pig")
    assert [deck.name for deck in Decks().own()] == [name]
    assert len(list((home / "decks").iterdir())) == 1


def test_a_removed_deck_takes_its_photos_with_it(tmp_path, home):
    kept(photos(tmp_path / "family", 0))
    Decks().remove("family")
    assert not [*(home / "pictures").iterdir(), *Decks().own()]


@pytest.mark.parametrize("damage", [lambda d: d[:300], lambda d: b"", lambda d: b'{"deck": 3}'])
def test_a_damaged_deck_is_set_aside_with_its_photos(tmp_path, home, damage):
    deck = kept(photos(tmp_path / "family", 0))
    (file,) = (home / "decks").iterdir()
    file.write_bytes(damaged := damage(file.read_bytes()))
    make_old(home)
    notices = []
    assert Decks(notices.append).own() == []
    save("other", "cat dog hen pig")
    (aside,) = (notice.details["path"] for notice in notices)
    assert aside.read_bytes() == damaged
    assert {p.stem for p in aside.with_suffix("").iterdir()} == {c.picture for c in deck.cards}


def test_a_deck_keeps_its_language_and_its_name(tmp_path):
    deck = kept(tmp_path / "Comida.txt", "bun, pear, plum, pie")
    assert (
        Decks().named("comida", SPANISH) == kept(tmp_path / "Comida.txt", language=SPANISH) == deck
    )
    assert deck.own_language == ENGLISH


def test_a_list_first_read_in_the_wrong_language_is_read_again(tmp_path):
    kept(tmp_path / "casa.txt", "cuchara, silla, cama, ventana")
    assert kept(tmp_path / "casa.txt", language=SPANISH).cards[0].one == "una cuchara"


@pytest.fixture
def old_decks(home):
    shutil.copytree(OLD_DECKS, home, dirs_exist_ok=True)
    return Decks().own()


def test_decks_of_version_0_1_open_whole(old_decks):
    assert [deck.own_language.code for deck in old_decks] == ["en", "es", "en"]
    for file in (OLD_DECKS / "decks").iterdir():
        written = json.loads(file.read_bytes())["deck"]
        deck = Decks().named(written["name"], ENGLISH)
        for card, old in zip(deck.cards, written["cards"], strict=True):
            del old["origin"]
            assert json.loads(json.dumps(asdict(card))) == old | {"quoted": False}
            assert not card.has_photo or Decks().picture(card.picture)


def test_a_deck_of_version_0_1_is_updated_only_by_a_list_of_its_cards(old_decks, tmp_path):
    assert kept(tmp_path / "a" / "week 3.csv", "hen, pig, cow, goat").name == "week 3 2"
    assert kept(tmp_path / "week 3.csv", "cactus, Siobhán, socks, to, cat").name == "week 3"


def test_opening_and_saving_a_deck_changes_no_card(old_decks):
    for deck in old_decks:
        page = editable_json(deck)
        draft = {"name": deck.name, "old_name": deck.name, "cards": page["given"]}
        msgspec.convert(draft | {"language": page["language"]}, Draft).save(Decks(), ENGLISH, {})
        assert Decks().named(deck.name, ENGLISH).cards == deck.cards


def test_a_deck_that_is_written_out_reads_back_the_same(old_decks, tmp_path):
    save("odd", '-at =1+1 1/2 \'tis Week: a,b word 1. #1 TRUE McKenzie I (x) A. "hi" x__y')
    for deck in Decks().own():
        path = tmp_path / f"{deck.name}.csv"
        write_list(deck, path, Decks().shelf)
        assert Decks().read(str(path), load_language("fr")).kept.deck.cards == deck.cards
