import os
import subprocess
import sys

import pytest
from support.talk import DECK

from gofish_voice.cli import main

GAME = ["--players", "Ada,Sam:hard", "--seed", "7", "--deck", DECK]


def gofish(*flags, typed=""):
    done = subprocess.run(
        [sys.executable, "-m", "gofish_voice", "--text", *flags],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"},
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_same_seed_and_input_give_the_same_game():
    typed = "nines\nkings\nhint\naces"
    assert gofish(*GAME, typed=typed) == gofish(*GAME, typed=typed)


def test_the_next_start_offers_to_continue():
    gofish(*GAME, typed="nines")
    offered = gofish(typed="yes")
    assert "There is an unfinished game, in which Ada has no books and Sam has no books." in offered
    assert "three nines" in offered
    assert "three nines" in gofish("--resume")


def test_a_new_game_does_not_destroy_the_unfinished_one():
    gofish(*GAME, typed="nines")
    assert "three nines" in gofish("--players", "Ben,Leo:easy", typed="resume my other game\nyes")


def test_names_rules_and_settings_are_remembered():
    gofish("--rate", "300", typed="Zoë\nyes\nlet's play pairs\nbe brief")
    again = gofish(typed="no\nyes\nsettings\nrules")
    assert "Zoë against Sam again" in again
    assert "Speed 300, volume 100, brief detail." in again
    assert "Collect pairs" in again


def test_a_folder_that_cannot_be_written_warns_once(home):
    home.write_text("a file is in the way")
    played = gofish(*GAME, typed="nines\nfours")
    assert played.count("I cannot save") == 1
    assert "You ask Sam for fours." in played


def test_text_mode_loads_no_sound_or_web_library():
    program = (
        "import sys; from gofish_voice.cli import main; main(['--text']);"
        "print({'numpy', 'miniaudio', 'aiohttp', 'prompt_toolkit'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], input=b"", capture_output=True)
    assert done.stdout.splitlines()[-1] == b"set()"


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--pears"], "--pairs"),
        (["dance"], "not a command"),
        (["--players", "Ada"], "2 to 6 seats"),
        (["--players", "Ada,ada"], "Two players"),
        (["--players", "Ada,Sam:genius"], "easy, medium"),
        (["--players", "A\x07da,Sam"], "control characters"),
        (["--players", "Ada,,Sam"], "needs a name"),
        (["--ranks", "3"], "4 to 13"),
        (["--seed", "x"], "whole number"),
        (["--deck", "9H 9H"], "twice"),
        (["--deck", "1X"], "not a card"),
        (["--authors", "--end", "early"], "cannot end early"),
        (["--players", "Ada,Sam,Leo", "--hand-size", "20"], "17 or fewer"),
        (["--model", "no-such-folder"], "name a folder"),
        (["--rate"], "--rate"),
        (["simulate"], "--players"),
    ],
)
def test_a_wrong_flag_exits_2_with_one_sentence(flags, named, capsys):
    assert main(flags) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert named in sentence
