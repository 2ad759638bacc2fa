import csv
import json
import shutil
import sys

import pexpect
import pytest
from PIL import Image

from gofish_voice.cli import main
from gofish_voice.decks import Decks
from gofish_voice.storage import Store

pytestmark = pytest.mark.slow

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
    assert "Week 3" in gofish("--text", typed="yes")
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
    assert all(Decks().picture(card.picture) for card in Store().unfinished_games()[0].cards.cards)


def test_the_game_after_a_resumed_one_draws_from_the_whole_deck(gofish):
    gofish(*GAME, "--kids", "--cards", "food", "--deck", "2C 3C 4C 5C 6C 2D", typed="hint\nyes")
    shown = gofish("--text", "--resume", typed="let's play with thirteen ranks\nyes\nrules")
    assert all(word in shown.rpartition("The deck has")[2] for word in ("apples", "bananas"))


def test_what_is_left_out_is_said_in_play_and_in_json(gofish, tmp_path):
    (tmp_path / "toys.csv").write_text("Week 3\nfront,back\nkite,a\ndrum,b\nball,c\ndoll,d")
    shown = gofish(*GAME, "--cards", "toys.csv")
    assert '"Week 3"' in shown and "column 2: a, b, c" in shown
    left_out = json.loads(gofish("cards", "toys.csv", "--json"))["left_out"]
    assert [(each["line"], each["column"]) for each in left_out] == [
        (None, 2),
        (1, None),
        (2, None),
    ]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_once_and_a_pipe_is_refused(gofish, tmp_path):
    (tmp_path / "toys.csv").write_text(
        "kite;cometa\ndrum;tambor\nball;pelota\ndoll;muñeca", "utf-8"
    )
    assert "line 1 of toys.csv" in gofish("cards", "toys.csv", "--json", status=2)
    flags = ["-m", "gofish_voice", *GAME, "--screen-reader", "--cards", "toys.csv"]
    with pexpect.spawn(sys.executable, flags, encoding="utf-8", timeout=120) as game:
        for answer in ("what?", "1"):
            game.expect_exact("from 1 to 3:")
            game.sendline(answer)
        game.expect_exact("column 2: cometa")
    assert json.loads(gofish("cards", "toys.csv", "--json"))["cards"][1]["plural"] == "drums"


def test_another_list_of_the_same_name_says_what_it_is_called(gofish, tmp_path):
    gofish(*GAME, "--cards", "Week 3.txt")
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "Week 3.txt").write_text("hen\npig\ncow\ngoat")
    assert "this one is called Week 3 2" in gofish(*GAME, "--cards", "b/Week 3.txt")


def test_word_counts_outlast_the_game_and_stay_text_in_a_spreadsheet(gofish, tmp_path):
    (tmp_path / "sums.txt").write_text("1/2\n@home\nwas\ntrue")
    asks = "".join(f"the word {word}\n" for word in ("1/2", "@home", "was", "true")) * 9
    shown = gofish(*GAME, "--pairs", "--hand-size", "2", "--cards", "sums.txt", typed=asks)
    assert "Last game, with sums, Ada asked for" in gofish(*GAME, typed="which words?")
    assert "Ada, with sums: " in gofish("cards", "--counts")
    gofish("cards", "sums", "--counts", "--write", "counts.csv")
    rows = list(csv.DictReader((tmp_path / "counts.csv").read_text("utf-8-sig").splitlines()))
    assert sum(int(row["times asked"]) for row in rows) == shown.count("You ask Sam") > 0
    assert {row["word"] for row in rows} <= {"'1/2", "'@home", "was", "'true"}
    assert "there already" in gofish("cards", "--counts", "--write", "counts.csv", status=2)


def test_a_deck_is_written_out_and_a_damaged_one_is_named(gofish, home):
    gofish(*GAME, "--cards", "Week 3.txt")
    gofish("cards", "week 3", "--write", "copy.csv")
    kept, copy = (json.loads(gofish("cards", name, "--json")) for name in ("week 3", "copy.csv"))
    assert kept["cards"] == copy["cards"]
    next((home / "decks").iterdir()).write_text("{")
    assert "set it aside" in gofish("--text")


def test_cards_checks_a_list_without_keeping_it(gofish, tmp_path):
    (tmp_path / "farm.txt").write_text("Sounds for Mia:\ncat\ncap\nhour\nBen")
    shown = gofish("cards", "farm.txt")
    for fact in ("Sounds for Mia", "an hour, hours", "Cat and cap sound alike", "OpenMoji"):
        assert fact in shown
    assert json.loads(gofish("cards", "farm.txt", "--json"))["name"] == "my farm"
    assert not any(deck["own"] for deck in json.loads(gofish("cards", "--json")))
    assert "called nothing.txt" in gofish("cards", "nothing.txt", status=2)
