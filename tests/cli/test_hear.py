"""`gofish hear`, run as a user runs it."""

import json
import signal
import subprocess
import sys
import wave

import pytest
from support.models import model
from support.sound_card import spoken

from gofish_voice.speech.recognizers.recognition import RATE

pytestmark = pytest.mark.slow

HEAR = (sys.executable, "-m", "gofish_voice", "hear")


def hear(*arguments, typed=b""):
    done = subprocess.run([*HEAR, *map(str, arguments)], input=typed, capture_output=True)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode().splitlines()


def recording(path, words):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((spoken(words) * 32767).astype("<i2").tobytes())
    return path


def test_each_typed_line_gets_one_line():
    typed = b"\xef\xbb\xbfmaya 9\r\n\nany nines\n\xff\ndinner is at six"
    code, lines, errors = hear("--typed", "--json", "--players", "Ada,Sam,Maya", typed=typed)
    first, *rest = map(json.loads, lines)
    assert first.pop("seconds") >= 0
    assert first == {
        "input": "maya 9",
        "text": "maya 9",
        "decision": "act",
        "intent": "ask",
        "rank": "nine",
        "suit": None,
        "target": "Maya",
        "card": "nine",
    }
    assert [each["decision"] for each in rest] == ["ignore", "confirm", "ignore", "ignore"]
    assert (code, errors) == (0, [])


def test_an_animal_keeps_its_card_as_the_rank():
    _, [line], _ = hear("--typed", "--json", "--animals", typed=b"got any ducks?")
    assert [json.loads(line)[each] for each in ("rank", "card")] == ["two", "duck"]


def test_a_long_line_is_refused_and_escapes_are_not_echoed():
    code, lines, [error] = hear("--typed", typed=b"nine " * 300 + b"\nhelp\n\x1b[2Jzzz\n")
    assert lines == ['"help": decision act, intent help.', '" [2Jzzz": decision ignore.']
    assert code == 1 and "over 1,000 characters" in error


def test_a_bad_file_gets_one_sentence_and_the_others_go_on(tmp_path):
    model("whisper")
    (tmp_path / "notes.wav").write_text("not audio")
    files = [tmp_path / "notes.wav", recording(tmp_path / "a.wav", "Sam, do you have any nines?")]
    code, lines, [error] = hear(*files, "--json", "--players", "Ada,Maya,Sam")
    bad, good = map(json.loads, lines)
    assert (code, bad["decision"], bad["error"]) == (1, "ignore", error)
    assert "notes.wav" in error
    assert (good["input"], good["decision"]) == (str(files[1]), "act")
    assert (good["rank"], good["target"]) == ("nine", "Sam")


def test_a_rank_that_is_not_held_is_not_bent_into_one_that_is(tmp_path):
    model("whisper")
    said = recording(tmp_path / "a.wav", "Do you have any nines?")
    _, [line], _ = hear(said, "--json", "--holding", "Five, kings,2")
    assert (json.loads(line)["decision"], json.loads(line)["rank"]) == ("act", "nine")


@pytest.mark.parametrize("held", ["two,banana", "", "sam"])
def test_holding_takes_only_cards(held):
    code, lines, [error] = hear("--typed", "--holding", held)
    assert (code, lines) == (2, []) and "is no card of this deck" in error


def test_typed_and_files_do_not_mix():
    code, lines, [error] = hear("--typed", "a.wav")
    assert (code, lines) == (2, []) and "--typed" in error


@pytest.mark.skipif(sys.platform == "win32", reason="needs PulseAudio and signals")
def test_the_microphone_is_heard_until_interrupted(card):
    model("whisper")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(["timeout", "90", *HEAR, "--json"], **pipes) as process:
        try:
            assert process.stderr.readline().startswith("Listening")
            card.say(0.5, "Do you have any queens?", 1.0)
            heard = json.loads(process.stdout.readline())
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert (heard["input"], heard["decision"], heard["rank"]) == ("microphone", "act", "queen")
