"""`gofish learn`, with the real recognizer."""

import json
import shutil
import wave
from pathlib import Path

import numpy as np
import pytest
from support.models import model
from support.sound_card import silence, spoken

from gofish_voice.cli import main
from gofish_voice.speech.recognizers.recognition import RATE
from gofish_voice.storage.voice_prints import VoicePrints

pytestmark = pytest.mark.slow


@pytest.fixture
def gofish(capsys):
    def run(*arguments):
        code = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return code, out.splitlines(), err.splitlines()

    return run


@pytest.fixture
def record(tmp_path):
    def record(samples, pitch=1.0):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.wav"
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, int(RATE * pitch), 0, "NONE", ""))
            file.writeframes((samples * 32767).astype("<i2").tobytes())
        return path

    return record


def test_a_made_up_sound_plays_for_its_player_until_forgotten(gofish, record):
    model("whisper")
    *takes, later = (record(spoken("Goggoo."), pitch) for pitch in (0.96, 1.0, 1.08, 1.04))

    def heard(players, *files):
        _, lines, _ = gofish("hear", *files, "--json", "--animals", "--players", players)
        return [(each["decision"], each["card"]) for each in map(json.loads, lines)]

    code, lines, _ = gofish("learn", "--player", "Mia", "--word", "Rabbits", *takes)
    assert code == 0 and 'how Mia says "rabbit"' in lines[0] and "no recording" in lines[1]
    other = record(spoken("Monkey."))
    assert heard("mia,Sam", later, other) == [("act", "rabbit"), ("act", "monkey")]
    assert heard("Ben,Mia", later) != [("act", "rabbit")]
    assert "rabbit (3)" in gofish("learn", "--player", "Mia")[1][0]
    assert gofish("learn", "--player", "Mia", "--forget")[:2] == (
        0,
        ["Mia's voice print is deleted."],
    )
    assert VoicePrints().words("Mia") == {}


def test_a_file_with_no_word_is_named_and_the_others_count(gofish, record, tmp_path):
    model("whisper")
    talk = spoken("I think that we should all go outside together after we have had our lunch.")
    bad = [record(silence(1)), record(talk), tmp_path / "missing.wav"]
    code, lines, errors = gofish(
        "learn", "--player", "Mia", "--word", "yep", *bad, record(spoken("Da."))
    )
    assert [path.name in error for path, error in zip(bad, errors, strict=True)] == [True] * 3
    assert code == 1 and "still needed: two" in lines[0]
    assert VoicePrints().words("Mia") == {"yes": 1}


def test_the_remembered_microphone_is_the_one_that_is_opened(gofish, card, home):
    model("whisper")
    home.mkdir()
    (home / "settings.ini").write_text("microphone = unplugged headset\n")
    code, _, [error] = gofish("learn", "--player", "Mia", "--word", "yes")
    assert code == 1 and "unplugged headset" in error


def test_consent_is_given_and_taken_back(gofish):
    for flag, allowed in (("--keep-learning", True), ("--no-keep-learning", False)):
        assert gofish("learn", "--player", "Mia", flag)[0] == 0
        assert VoicePrints().load("Mia").keeps_learning == allowed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--player", " "], "--player is empty"),
        (["--player", "Mia", "a.wav"], "need --word"),
        (["--player", "Mia", "--word", "wardrobe"], "no use for 'wardrobe'"),
        (["--player", "Mia", "--word", "five", "--forget"], "whole voice print"),
    ],
)
def test_a_wrong_flag_gets_one_sentence(gofish, arguments, cause):
    code, lines, [error] = gofish("learn", *arguments)
    assert (code, lines) == (2, []) and cause in error


def test_a_word_of_ones_own_deck_is_learnt_and_heard(gofish, record, tmp_path):
    model("whisper")
    words = tmp_path / "words.txt"
    words.write_text("fire engine\ntractor\nrocket\ncanoe\n")
    *takes, later = (record(spoken("Nee naw."), pitch) for pitch in (0.96, 1.0, 1.08, 1.04))
    learnt = gofish("learn", "--player", "Mia", "--cards", words, "--word", "Fire Engines", *takes)
    assert 'how Mia says "fire engine"' in learnt[1][0]
    files = later, record(spoken("Do you have any rockets?"))
    _, lines, _ = gofish("hear", *files, "--json", "--cards", words, "--players", "Mia,Sam")
    assert [json.loads(line)["card"] for line in lines] == ["fire engine", "rocket"]


@pytest.mark.parametrize("recognizer", ["whisper", "parakeet"])
def test_a_print_of_the_earlier_release_works_close_up_and_in_a_room(
    gofish, record, home, recognizer
):
    """That release was taught "zoopa" for the king, in the same voice at three speeds."""
    model("whisper"), model(recognizer)
    shutil.copytree(Path(__file__).with_name("fixtures") / "print-of-e875937", home)
    word, rng = np.pad(spoken("Zoopa!", "slt"), 4000), np.random.default_rng(0)
    echoes = rng.normal(0, 0.02, 6000) * np.exp(-np.arange(6000) / 1200)
    in_room = np.convolve(word, [1, *echoes])
    in_room += rng.normal(0, in_room.std() / 8, len(in_room))
    talk = spoken("Zoopa went home early.", "slt")
    files = record(word), record(in_room / abs(in_room).max() / 2), record(talk)
    _, lines, _ = gofish("hear", *files, "--json", "--players=Mia,Sam", "--recognizer", recognizer)
    assert [json.loads(line)["rank"] for line in lines] == ["king", "king", None]


def test_without_whisper_learning_names_the_download(gofish, record, monkeypatch, tmp_path):
    word, parakeet = record(spoken("Goggoo.")), model("parakeet")
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path / "none"))
    code, _, [error] = gofish("learn", "--player=Mia", "--word=king", "--model", parakeet, word)
    assert code == 1 and "gofish models get whisper" in error
