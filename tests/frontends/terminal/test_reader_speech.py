"""Speech through a real Speech Dispatcher, and through a stand-in for the readers of Windows."""

import os
import queue
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from support import missing, require_program
from support.sound_card import wait_for
from support.terminal import ENTER, F2, LEFT, MODES, SECRET_GAME, Terminal, conversation

from gofish_voice.dialogue import Line, Place
from gofish_voice.frontends.terminal import reader
from gofish_voice.settings import Settings

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

CONFIGURATION = """\
AudioOutputMethod "pulse"
AddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"
DefaultModule espeak-ng
"""


class Dispatcher:
    """A private Speech Dispatcher that plays on the virtual sound card."""

    def __init__(self, card, folder):
        (folder / "speechd.conf").write_text(CONFIGURATION)
        self._log = folder / "speech-dispatcher.log"
        self.environment = {
            "SPEECHD_ADDRESS": f"unix_socket:{folder}/socket",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/none",
        }
        self.process = card.start(
            require_program("speech-dispatcher"), "--run-single", "--timeout=0", "--log-level=5",
            f"--config-dir={folder}", f"--log-dir={folder}", f"--pid-file={folder}/pid",
            "--communication-method=unix_socket", f"--socket-path={folder}/socket",
            HOME=str(folder), XDG_RUNTIME_DIR=str(folder),
        )  # fmt: skip
        wait_for((folder / "socket").exists, "Speech Dispatcher to start")

    @property
    def log(self):
        return self._log.read_text(errors="replace")

    @property
    def spoken(self):
        return " ".join(re.findall(r"Queueing message \|(.*)\| with", self.log))

    def wait_for(self, words):
        wait_for(lambda: words in self.spoken, lambda: f"{words!r} in {self.spoken!r}")


@pytest.fixture
def prism():
    try:
        import prism
    except ImportError:
        missing("prismatoid")
    return prism


@linux_only
def test_a_game_speaks_through_speech_dispatcher_but_keeps_secrets_off_it(card, prism):
    if reader.reader_is_running():
        pytest.skip("a running screen reader would take the speech")
    with tempfile.TemporaryDirectory() as folder:
        dispatcher, speaker = Dispatcher(card, Path(folder)), card.record()
        game = [
            "--players=Ada,Ben",
            "--hands=private",
            "--hand-size=3",
            "--deck=4C 6C 4D 6D 9C KC",
            "--seed=1",
        ]
        with Terminal("--text", "--reader-speech", *game, **dispatcher.environment) as terminal:
            dispatcher.wait_for("Pass to Ada.")
            wait_for(lambda: len(speaker.sounds()) > 30, "speech at the loudspeaker")
            terminal.expect("your turn", terminal.type("ready"))
            terminal.expect("Pass to Ben", terminal.press(F2, LEFT, ENTER))
            dispatcher.wait_for("Pass to Ben.")
            assert re.search(r"DATA:\|(CANCEL|STOP)", dispatcher.log)
            assert "two fours" in terminal.raw
            assert not re.search("fours|a nine", dispatcher.spoken, re.IGNORECASE)

            terminal.expect("headphones", terminal.type("we have headphones"))
            terminal.expect("two sixes", terminal.press("yes", ENTER, "ready", ENTER))
            dispatcher.wait_for("two sixes")

            dispatcher.process.terminate()
            dispatcher.process.wait()
            terminal.expect("reader stopped", terminal.press(F2))
            assert terminal.finish() == 0
    assert not re.search("Traceback|speechd|prism", terminal.raw, re.IGNORECASE)


@linux_only
@pytest.mark.slow
@pytest.mark.parametrize("flags", [MODES["reader"], ["--text", "--reader-speech"]])
def test_a_hidden_hand_is_only_spoken_and_the_other_only_printed(card, prism, flags):
    if reader.reader_is_running():
        pytest.skip("a running screen reader would take the speech")
    with tempfile.TemporaryDirectory() as folder:
        dispatcher = Dispatcher(card, Path(folder))
        with Terminal(*flags, *SECRET_GAME, **dispatcher.environment) as terminal:
            terminal.expect("Ada's cards off the screen")
            terminal.expect("wearing headphones", terminal.type("yes"))
            terminal.expect("Ada, your turn", terminal.type("yes"))
            dispatcher.wait_for("two fours")
            terminal.expect("Ben, your turn", terminal.type("nines"))
            dispatcher.wait_for("queen")
            terminal.expect("Ada, your turn", terminal.type("kings"))
            dispatcher.wait_for("a nine and a queen")
            assert terminal.finish() == 0
        assert "sixes" not in dispatcher.spoken
    assert ("two sixes" in terminal.raw) == ("--screen-reader" not in flags)
    assert not re.search("fours|queen|Traceback", terminal.raw)


@pytest.fixture
def nvda(prism, monkeypatch):
    """The real library, with only the last call, to NVDA itself, replaced."""

    class Nvda(prism.CustomBackend):
        spoken, brailled = [], []

        def speak(self, text, interrupt):
            self.spoken.append(text)

        def braille(self, text):
            self.brailled.append(text)

    builder = prism.RegistryBuilder()
    stand_in = builder.add_backend("Stand-in", Nvda)
    monkeypatch.setattr(prism, "Context", partial(prism.Context, builder.freeze()))
    monkeypatch.setattr(prism, "BackendId", {"NVDA": stand_in})
    monkeypatch.setattr(reader, "reader_is_running", lambda: True)
    return Nvda


def left_to_print(lines, **changes):
    scene = conversation("Ada,Ben", hands="private").scene(Place.MACHINE)
    speech = reader.ReaderSpeech(pytest.fail)
    wait_for(lambda: not speech.present([Line("")], scene), "the reader to connect")
    left = speech.present(lines, replace(scene, **changes))
    speech.close()
    return list(left)


NEWS, PROMPT = Line("Ben asks for a nine.", brief="Nines."), Line("Your turn.")
HAND = Line("You have a two.", audience=0, brief="A two.")


def test_a_reader_speaks_each_line_once_and_gets_one_braille_message_for_the_batch(nvda):
    assert left_to_print([NEWS, HAND, PROMPT], headphones=True) == []
    assert nvda.spoken == [NEWS.text, HAND.text, PROMPT.text]
    assert nvda.brailled == ["Ben asks for a nine. You have a two. Your turn."]


def test_without_headphones_a_secret_goes_only_to_braille(nvda):
    assert left_to_print([NEWS, HAND, PROMPT]) == []
    assert nvda.spoken[:2] == [NEWS.text, PROMPT.text]
    assert ["not read aloud" in text for text in nvda.spoken[2:]] == [True]
    assert nvda.brailled == ["Ben asks for a nine. You have a two. Your turn."]


@pytest.mark.parametrize(
    ("headphones", "printed"), [(True, [NEWS, HAND, PROMPT]), (False, [NEWS, PROMPT])]
)
def test_braille_keeps_printing_whatever_the_reader_may_say_aloud(nvda, headphones, printed):
    changes = {"settings": Settings(braille=True), "headphones": headphones}
    assert left_to_print([NEWS, HAND, PROMPT], **changes) == printed
    assert (nvda.spoken, nvda.brailled) == ([], ["Nines. A two. Your turn."])


def test_a_hidden_hand_goes_to_braille_and_a_shown_one_never_does(nvda):
    shown = Line("You have a six.", audience=1)
    assert shown in left_to_print([NEWS, HAND, shown], hidden_seats=frozenset({0}))
    assert (nvda.spoken, nvda.brailled) == ([], [HAND.text])


def notices_of_a_failed_start():
    notices = queue.SimpleQueue()
    speech = reader.ReaderSpeech(notices.put)
    notice = notices.get(timeout=60)
    speech.close()
    lines = [Line("Your turn.")]
    assert speech.present(lines, conversation("Ada,Sam:easy").scene(Place.MACHINE)) == lines
    assert notices.empty()
    return str(notice)


def test_a_missing_library_gets_one_sentence_and_lines_are_still_printed(monkeypatch):
    monkeypatch.setitem(sys.modules, "prism", None)
    assert "Install the game again" in notices_of_a_failed_start()


def test_an_absent_reader_gets_one_sentence_and_lines_are_still_printed(prism, monkeypatch):
    def refuse(*_):
        raise ValueError("Invalid or unsupported backend")

    monkeypatch.setattr(prism.Context, "create", refuse)
    assert "No reader" in notices_of_a_failed_start()


@pytest.mark.slow
@linux_only
def test_a_reader_is_found_by_its_process_name(tmp_path, monkeypatch):
    # A made-up name, so that no other game on this machine takes it for a real reader.
    name = f"reader{os.getpid()}"
    monkeypatch.setattr(reader, "_PROCESSES", {name})
    assert not reader.reader_is_running()
    (tmp_path / name).symlink_to(require_program("sh"))
    with subprocess.Popen([tmp_path / name], stdin=subprocess.PIPE):
        wait_for(reader.reader_is_running, "the reader to be found")
