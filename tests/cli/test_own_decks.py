import json
import shutil
import sys

import pytest
from PIL import Image

from gofish_voice.cli import main
from gofish_voice.decks import picture_of
from gofish_voice.storage import Store

WORDS = "fire engine\ncafé\nGrandma\n<b>{cat}\nmouse\n"
GAME = ("--text", "--players", "Ada,Sam:easy", "--seed", "1")
STACKED = ("--hand-size", "3", "--deck", "2C 2D 3C 3D 4C 4D")


@pytest.fixture
def gofish(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Week 3.txt").write_text(WORDS, encoding="utf-8")

    def run(*flags, typed="", status=0):
        (tmp_path / "typed").write_text(typed, encoding="utf-8")
        with (tmp_path / "typed").open(encoding="utf-8") as keys:
            monkeypatch.setattr(sys, "stdin", keys)
            assert main(flags) == status
        shown = capsys.readouterr()
        return shown.err if status else shown.out

    return run


def test_own_words_are_asked_for_by_typing(gofish):
    typed = "any fire engines\ncafe\nSam, do you have grandma?"
    shown = gofish(*GAME, *STACKED, "--cards", "Week 3.txt", typed=typed)
    assert "Type, for example: Sam, do you have any fire engines?" in shown
    for cards in ("fire engines", "cafés", "Grandma"):
        assert f"You ask Sam for {cards}." in shown


def test_a_deck_is_remembered_and_had_by_name_once_its_list_is_gone(gofish, tmp_path):
    gofish(*GAME, "--cards", "Week 3.txt")
    (tmp_path / "Week 3.txt").unlink()
    assert "playing with Week 3" in gofish("--text", typed="yes")
    assert "playing with Week 3" in gofish(*GAME, "--cards", "week 3")
    assert "playing with" not in gofish("--text", "--cards", "playing", typed="yes")
    assert Store().settings.rules.ranks == 13
    shown = gofish(*GAME, typed="what decks are there?\nlet's play with week three")
    assert "vehicles and Week 3." in shown
    assert "playing with Week 3" in shown
    gofish("cards", "--remove", "week 3")
    assert "playing with" not in gofish("--text", typed="yes")


def test_a_save_opens_whole_after_its_photos_and_its_deck_are_gone(gofish, tmp_path):
    (tmp_path / "photos").mkdir()
    for shade, word in enumerate(("Dad", "Grandma", "kite", "lamp")):
        Image.new("L", (9, 9), shade * 60).save(tmp_path / "photos" / f"{word}.png")
    gofish(*GAME, *STACKED, "--cards", "photos", typed="dad")
    shutil.rmtree(tmp_path / "photos")
    gofish("cards", "--remove", "photos")
    assert "You ask Sam for Grandma." in gofish("--text", "--resume", typed="grandma")
    assert all(picture_of(card.picture) for card in Store().unfinished_games()[0].cards.cards)


def test_the_game_after_a_resumed_one_draws_from_the_whole_deck(gofish):
    gofish(*GAME, "--kids", "--cards", "food", "--deck", "2C 3C 4C 5C 6C 2D", typed="hint\nyes")
    shown = gofish("--text", "--resume", typed="let's play with thirteen ranks\nyes\nrules")
    assert all(word in shown.rpartition("The deck has")[2] for word in ("apples", "bananas"))


def test_a_card_that_is_a_player_is_named_by_its_line(gofish, tmp_path):
    flags = ("--text", "--players", "Grandma,Sam:easy", "--cards", "Week 3.txt")
    assert "Grandma, in line 3 of Week 3.txt, is a player" in gofish(*flags)
    (tmp_path / "Week 3.txt").write_text("cat,dog,hen\nGrandma")
    assert gofish(*flags, status=2).startswith("Grandma, in line 2 of Week 3.txt, is both")


def test_cards_checks_a_list_without_keeping_it(gofish, tmp_path):
    (tmp_path / "farm.txt").write_text("Sounds for Mia:\ncat\ncap\nhour\nBen")
    shown = gofish("cards", "farm.txt")
    for fact in ("title: Sounds for Mia", "an hour, hours", "Cat and cap sound alike", "OpenMoji"):
        assert fact in shown
    assert json.loads(gofish("cards", "farm.txt", "--json"))["name"] == "my farm"
    assert not any(deck["own"] for deck in json.loads(gofish("cards", "--json")))
    assert "called nothing.txt" in gofish("cards", "nothing.txt", status=2)
