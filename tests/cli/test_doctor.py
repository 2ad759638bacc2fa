import sys
import threading

from support.models import model

from gofish_voice.cli import main


def test_a_working_machine_passes_and_its_speakers_are_named(card, capsys):
    model("whisper"), model("ljspeech")
    speaker, finished = card.record(), threading.Event()

    def keep_talking():
        while not finished.is_set():
            card.say("Testing.")

    talker = threading.Thread(target=keep_talking)
    talker.start()
    try:
        status = main(["doctor"])
    finally:
        finished.set()
        talker.join()
    report = capsys.readouterr().out
    assert status == 0, report
    assert '"spk" works' in report
    assert '"ears"' in report
    assert len(speaker.sounds()) > 100


def test_each_fault_comes_with_its_fix(card, capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path))
    monkeypatch.setitem(sys.modules, "piper", None)
    assert main(["doctor", "--recognizer", "vosk"]) == 1
    report = capsys.readouterr().out
    assert "is silent: unmute it" in report
    assert "gofish models get vosk" in report
    assert "does without the natural voices." in report
