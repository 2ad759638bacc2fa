"""A first game starts on Whisper, and Parakeet comes behind it if it is wanted."""

from dataclasses import replace

import pytest
from support.model_server import serving
from support.models import model
from support.voice_game import DEAL, VoiceGame

from gofish_voice.language import load_language
from gofish_voice.speech import models

pytestmark = pytest.mark.slow
QUESTION = "2.5 gigabytes"


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Whisper is present. Parakeet's download is small, and is built into the real model."""
    whisper, parakeet = model("whisper"), model("parakeet")

    def link(_, target):
        for file in parakeet.iterdir():
            if file.name != "checksums.json":
                (target / file.name).symlink_to(file)

    with serving(monkeypatch, tmp_path) as server:
        models.download_folder().mkdir()
        (models.download_folder() / "whisper").symlink_to(whisper)
        redefine(monkeypatch, files=models.CATALOG["tiny"].files, build=link)
        yield server


def redefine(monkeypatch, **changes):
    monkeypatch.setitem(models.CATALOG, "parakeet", replace(models.CATALOG["parakeet"], **changes))


def recognizer_of(game):
    return type(game.interpreter.interpreter.recognizer).__name__


def opening(room, *flags):
    with VoiceGame(room, "--no-speak", *flags) as game:
        game.wait_to_speak()
        assert recognizer_of(game) == "WhisperRecognizer"
    return game.transcript


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_the_question_names_the_true_size(code):
    question = load_language(code).text("wording.download.question")
    assert f"{models.lookup('parakeet').size / 1e9:.1f} giga" in question.replace(",", ".")


def test_parakeet_is_downloaded_behind_play_resumed_and_then_takes_over(room, server):
    server.stop_after, server.refusals = 500_000, [None, (403, "")]
    with VoiceGame(room, "--no-speak") as game:
        game.wait_to_read(QUESTION)
        game.say("Yes, please.")
        game.wait_to_read("Who is playing?")
        game.wait_to_read("error 403")
    server.stop_after, server.stalls = 1000, True
    with VoiceGame(room, "--no-speak", *DEAL) as game:
        game.say("Sam, do you have any fives?")
        assert recognizer_of(game) == "WhisperRecognizer"
        server.released.set()
        game.wait_to_read("I can hear you better now")
        game.say("Sam, do you have any eights?")
        assert recognizer_of(game) == "ParakeetRecognizer"
    assert game.asks() == ["five", "eight"]
    assert QUESTION not in game.transcript
    assert server.starts[2] == 500_000
    assert not models.is_unfinished("parakeet")


def test_no_is_remembered(room, server):
    with VoiceGame(room, "--no-speak", *DEAL) as game:
        game.wait_to_read(QUESTION)
        game.type("no")
        game.type("fives")
    assert game.asks() == ["five"]
    assert QUESTION not in opening(room)
    assert server.starts == []


def test_whoever_names_a_recognizer_is_not_asked(room, server):
    assert QUESTION not in opening(room, "--recognizer", "whisper")


@pytest.mark.parametrize(
    ("lack", "reason"),
    [({"memory": 2**60}, "too little free memory"), ({"libraries": ("gone",)}, "not installed")],
)
def test_a_computer_that_cannot_run_it_is_told_why_once(room, server, monkeypatch, lack, reason):
    redefine(monkeypatch, **lack)
    first, second = opening(room), opening(room)
    assert reason in first
    assert reason not in second
    assert QUESTION not in first + second


def test_a_damaged_parakeet_gives_way_to_whisper(room, server, monkeypatch):
    redefine(monkeypatch, build=lambda _, target: (target / "encoder.onnx").write_text("whole"))
    (models.fetch("parakeet") / "encoder.onnx").write_text("damaged")
    assert "gofish models get parakeet" in opening(room)
