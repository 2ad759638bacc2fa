import json
import os
import subprocess
import sys

import pytest
from support.talk import DECK

from gofish_voice import Player
from gofish_voice.cli import main
from gofish_voice.cli.arguments import chosen_language, parse
from gofish_voice.cli.flags import COMMANDS
from gofish_voice.settings import Settings
from gofish_voice.storage import Store

GAME = ["--players", "Ada,Sam:hard", "--seed", "7", "--deck", DECK]


@pytest.fixture
def gofish(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, which is ten times quicker than starting one."""

    def run(*flags, typed=""):
        (tmp_path / "typed").write_text(typed, encoding="utf-8")
        with (tmp_path / "typed").open(encoding="utf-8") as keys:
            monkeypatch.setattr(sys, "stdin", keys)
            status = main(flags if flags[:1] == ("games",) else ("--text", *flags))
        shown = capsys.readouterr()
        assert (status, shown.err) == (0, "")
        return shown.out

    return run


def gofish_alone(*flags, typed=""):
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


@pytest.mark.slow
def test_the_same_seed_and_input_give_the_same_game():
    typed = "nines\nkings\nhint\naces"
    assert gofish_alone(*GAME, typed=typed) == gofish_alone(*GAME, typed=typed)


def test_the_next_start_offers_to_continue(gofish):
    gofish(*GAME, typed="nines")
    offered = gofish(typed="yes")
    assert "There is an unfinished game, in which Ada has no books and Sam has no books." in offered
    assert "three nines" in offered
    assert "three nines" in gofish("--resume")


def test_a_new_game_does_not_destroy_the_unfinished_one(gofish):
    gofish(*GAME, typed="nines")
    assert "three nines" in gofish("--players", "Ben,Leo:easy", typed="resume my other game\nyes")


def test_resume_with_players_opens_their_game_and_nobody_else_s(gofish, home):
    gofish(*GAME, typed="nines")
    no_nines = "KH KS KC 2H 2S 3H 3S 4H 4S 5H 5S 6H 6S 7H"
    bens = gofish("--resume", "--players", "Ben,Sam:hard", "--deck", no_nines, typed="kings")
    assert "nines" not in bens.split("You ask")[0]
    assert "This is a new game." in bens
    for players in "Ada,Sam:hard", "ada":
        assert "three nines" in gofish("--resume", "--players", players)
    assert len(list((home / "games").iterdir())) == 2


def test_games_lists_each_game_in_which_somebody_moved(gofish):
    gofish("--players", "Mia,Leo:easy")
    assert gofish("games") == "There is no unfinished game.\n"
    gofish(*GAME, typed="nines")
    gofish("--players", "Ben+Mia,Leo:easy", "--deck", DECK, "--match-to", "9", typed="nines")
    newest, oldest, how = gofish("games").splitlines()
    assert newest.startswith("1. Ben and Mia with no points; Leo (easy) with no points. Last")
    assert oldest.startswith("2. Ada with no books; Sam (hard) with no books. Last played 2")
    assert how.endswith('--resume --players "Ben+Mia,Leo:easy"')
    listed = json.loads(gofish("games", "--json"))
    assert listed[1]["players"][1] == {"name": "Sam", "level": "hard", "points": 0}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="runs the command in sh")
@pytest.mark.parametrize("name", ["$(touch x)", "`touch x`", 'A"; touch x; "', "O'Hara!", "-Ada"])
def test_the_command_that_games_prints_is_safe_to_paste(gofish, tmp_path, name):
    gofish(f"--players={name},Sam:hard", "--deck", DECK, typed="nines")
    flags = gofish("games").splitlines()[-1].partition(": gofish ")[2]
    shell = ["sh", "-c", f"printf '%s\\n' {flags}"]
    given = subprocess.check_output(shell, cwd=tmp_path, text=True).splitlines()
    assert not (tmp_path / "x").exists()
    assert parse(given).players == (Player(name), Player("Sam", "hard"))


@pytest.mark.slow
def test_the_log_is_added_to(tmp_path):
    (log := tmp_path / "gofish.log").write_bytes(b"before\n")
    gofish_alone(*GAME, "--log", str(log))
    before, started, *_ = log.read_text(encoding="utf-8").splitlines()
    assert before == "before"
    assert sys.platform in started


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    shown = capsys.readouterr().out
    assert all(
        name.replace("_", "-") in shown.lower()
        for name in set(COMMANDS[command]) - {"files", "action"}
    )


def test_names_rules_and_settings_are_remembered(gofish):
    gofish("--rate", "300", typed="Zoë\nyes\nlet's play pairs\nbe brief")
    again = gofish(typed="no\nyes\nsettings\nrules")
    assert "Zoë against Sam again" in again
    assert "Speed 300, volume 100, brief detail." in again
    assert "Collect pairs" in again


def test_a_folder_that_cannot_be_written_warns_once(gofish, home):
    home.write_bytes(b"a file is in the way")
    played = gofish(*GAME, typed="nines\nfours")
    assert played.count("I cannot save") == 1
    assert "You ask Sam for fours." in played


@pytest.mark.slow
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
        (["--voice", "Zo\udceb"], "UTF-8"),
        (["--players", "Zo\udceb,Sam"], "UTF-8"),
        (["--speaker", "a\nrate = 80"], "one line"),
        (["--kids", "--hand-size", "13"], "10 or fewer"),
        (["--exact", "--no-go-again"], "for ever"),
        (["--players", "Ada,Ben", "--head-start", "Mia"], "Mia is not playing"),
        (["--patience", "50"], "--patience: '50' will not do; use a whole number from 100 to 300."),
        (["--log", "no-such-folder/log"], "cannot write the log"),
        (["games", "--language", "klingon"], "use one of en"),
        (["--rate"], "--rate"),
        (["simulate", "--players", "easy,,hard"], "not a level"),
        (["simulate", "--players", "easy,hard", "--head-start", "Bo"], "Bo is not playing"),
        (["simulate"], "--players"),
    ],
)
def test_a_wrong_flag_exits_2_with_one_sentence(flags, named, capsys):
    assert main(flags) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert named in sentence


def test_the_language_is_the_flag_s_the_remembered_one_or_the_system_s(monkeypatch):
    monkeypatch.setattr("gofish_voice.cli.arguments.load_language", str)
    monkeypatch.setattr("gofish_voice.storage.setting_values.language_codes", lambda: ["en", "es"])
    for system, code in ("es_MX", "es"), ("ja_JP", "en"), (None, "en"):
        monkeypatch.setattr("locale.getdefaultlocale", lambda _, name=system: (name, "UTF-8"))
        assert chosen_language([]) == chosen_language(["--language", "klingon"]) == code
    Store().keep(None, Settings(language="es"))
    assert chosen_language(["games"]) == "es"
    assert (
        chosen_language(["games", "--language=EN"])
        == chosen_language(["--language", "auto"])
        == "en"
    )


def test_a_language_is_remembered_only_when_it_is_chosen(gofish):
    gofish(*GAME)
    assert Store().settings.language is None
    gofish(*GAME, "--language", "en")
    assert Store().settings.language == "en"
