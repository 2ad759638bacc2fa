from argparse import Namespace

import pytest
from support.model_server import serving

from gofish_voice.cli.models import run
from gofish_voice.language import load_language
from gofish_voice.speech import models


@pytest.fixture
def gofish(monkeypatch, tmp_path, capsys):
    def gofish(action, name=None):
        status = run(Namespace(action=action, name=name, language=load_language()))
        return status, "".join(capsys.readouterr())

    with serving(monkeypatch, tmp_path):
        yield gofish


def test_a_model_from_download_to_removal(gofish):
    assert "tiny: recognizer, a test. Not downloaded, 1 megabyte" in gofish("list")[1]
    status, said = gofish("get", "TINY")
    assert (status, said.splitlines()[-1]) == (0, "The tiny recognizer is downloaded.")
    assert gofish("get", "tiny") == (0, "You already have the tiny recognizer.\n")
    assert "a test. Ready." in gofish("list")[1]
    (models.find("tiny") / "weights.bin").write_bytes(b"")
    assert "Damaged; run 'gofish models get tiny'." in gofish("list", "tiny")[1]
    assert gofish("remove", "tiny") == (0, "Removed the tiny recognizer.\n")
    assert "no download" in gofish("remove", "tiny")[1]


def test_with_no_name_every_default_is_tried(gofish):
    status, said = gofish("get")
    assert status == 1
    assert said.count("I could not download") == len(models.default_names())
    assert "whisper" in said


@pytest.mark.parametrize(("action", "name"), [("get", "../x"), ("list", "big"), ("remove", None)])
def test_a_wrong_name_gets_one_sentence(gofish, action, name):
    status, said = gofish(action, name)
    assert (status, said.count("\n")) == (2, 1)
    assert "vosk" in said
