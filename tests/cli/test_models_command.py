from dataclasses import replace

import pytest
from support.model_server import serving

from gofish_voice.cli import main
from gofish_voice.speech import models


@pytest.fixture
def gofish(monkeypatch, tmp_path, capsys):
    def gofish(action, name=None):
        status = main(["models", action, *([name] if name else [])])
        return status, "".join(capsys.readouterr())

    with serving(monkeypatch, tmp_path):
        monkeypatch.setitem(
            models.CATALOG, "john", replace(models.CATALOG.pop("tiny"), name="john", kind="voice")
        )
        yield gofish


def test_a_model_from_download_to_removal(gofish):
    assert "Not downloaded, 1 megabyte" in gofish("list", "john")[1]
    status, said = gofish("get", "JOHN")
    assert (status, said.splitlines()[-1]) == (0, "The john voice is downloaded.")
    assert gofish("get", "john") == (0, "You already have the john voice.\n")
    assert "man. Ready." in gofish("list", "john")[1]
    (models.find("john") / "weights.bin").write_bytes(b"")
    assert "Damaged; run 'gofish models get john'." in gofish("list", "john")[1]
    assert gofish("remove", "john") == (0, "Removed the john voice.\n")
    assert "no download" in gofish("remove", "john")[1]


def test_with_no_name_every_default_is_tried(gofish):
    status, said = gofish("get")
    assert status == 1
    assert said.count("I could not download") == len(models.default_names())
    assert "whisper" in said
    assert "parakeet" in said


def test_with_too_little_memory_parakeet_is_left_out_and_the_reason_is_given(gofish, monkeypatch):
    monkeypatch.setitem(
        models.CATALOG, "parakeet", replace(models.lookup("parakeet"), memory=2**60)
    )
    said = gofish("get")[1]
    assert "too little free memory" in said
    assert "Downloading the parakeet" not in said


@pytest.mark.parametrize(("action", "name"), [("get", "../x"), ("list", "big"), ("remove", None)])
def test_a_wrong_name_gets_one_sentence(gofish, action, name):
    status, said = gofish(action, name)
    assert (status, said.count("\n")) == (2, 1)
    assert "vosk" in said
