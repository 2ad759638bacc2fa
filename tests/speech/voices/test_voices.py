import itertools
import os
import subprocess
import sys
from contextlib import closing

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import missing
from support.models import model
from support.pitch import semitones

from gofish_voice.speech import models
from gofish_voice.speech.audio.waveform import SPEECH_LOUDNESS, Sound, loudness
from gofish_voice.speech.errors import SpeechError
from gofish_voice.speech.models import store
from gofish_voice.speech.voices import choice, open_voice, system, voice_names
from gofish_voice.speech.voices.natural import phonemize
from gofish_voice.speech.voices.reshape import move_formants, stretch
from gofish_voice.speech.voices.text import LONGEST_PIECE, pieces

pytestmark = pytest.mark.slow

LINES = "Sam, do you have any nines? You have two fours and three kings. Mia gives you one queen."
ASK = "Do you have any nines?"


@pytest.fixture
def system_voice():
    with closing(opened("system")) as voice:
        yield voice


@pytest.fixture(scope="module", params=[models.DEFAULT_VOICE, "system"])
def voice(request):
    with closing(opened(request.param)) as voice:
        yield voice


@pytest.fixture
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("GOFISH_MODELS", str(tmp_path))
    monkeypatch.setattr(store, "_PROJECT", tmp_path)


def require_voice(name):
    if name in models.CATALOG:
        model(name)
    if name not in voice_names():
        missing(f"the {name} voice")


def opened(name):
    require_voice(name)
    return open_voice(name)


def workers_of(process):
    return [child for child in process.children(True) if "worker.py" in "".join(child.cmdline())]


def new_worker():
    return max(workers_of(psutil.Process()), key=psutil.Process.create_time)


@pytest.mark.parametrize(("pace", "character"), [(80, 0), (170, 0), (170, 2), (300, 1), (500, 0)])
def test_the_pace_asked_for_is_the_pace_heard(voice, pace, character):
    sound = voice.synthesize(LINES, pace, character)
    assert len(LINES.split()) * 60 / sound.seconds == pytest.approx(pace, rel=0.2)


def test_every_character_is_level_and_starts_at_once(voice):
    for character in range(7):
        sound = voice.synthesize(ASK, 170, character)
        assert sound.samples.dtype == np.float32
        assert np.abs(sound.samples).max() < 1
        assert loudness(sound) == pytest.approx(SPEECH_LOUDNESS, abs=1)
        for end in (sound.samples[: sound.rate // 15], sound.samples[-sound.rate // 15 :]):
            assert np.abs(end).max() > 0.002


def test_no_two_characters_share_a_pitch(system_voice):
    pitches = sorted(semitones(system_voice.synthesize(LINES, 170, each)) for each in range(7))
    assert min(high - low for low, high in itertools.pairwise(pitches)) > 1.5


def test_the_first_characters_lie_either_side_of_the_narrator(voice):
    narrator, first, second = (semitones(voice.synthesize(LINES, 170, each)) for each in range(3))
    assert first > narrator + 1 > second + 2


@pytest.mark.parametrize("text", ["", "  ", "...", "\x00[[]]"])
def test_no_words_are_no_sound(voice, text):
    assert voice.synthesize(text, 170).seconds == 0


@pytest.mark.parametrize("name", ["<silence msec='9000'/>", "[[slnc 9000]]", "\x01450S"])
def test_markup_in_a_name_is_read_out_and_not_obeyed(voice, name):
    without = voice.synthesize("Hello, any nines?", 300).seconds
    assert 1.3 * without < voice.synthesize(f"Hello {name}, any nines?", 300).seconds < 6


def test_any_alphabet_is_spoken_without_noise(voice, capfd, caplog):
    assert voice.synthesize("Zoë, Иван, 李, محمد, 🐟 \ud800", 400).seconds > 0.3
    assert capfd.readouterr() == ("", "")
    assert not caplog.records


def test_a_book_is_too_long_to_say(voice):
    with pytest.raises(SpeechError, match="10,000 characters"):
        voice.synthesize("fish " * 3000, 170)


def test_no_utterance_or_change_of_rate_is_lost(system_voice):
    slow, fast = (system_voice.synthesize(ASK, pace).seconds for pace in (150, 300))
    seconds = [system_voice.synthesize(ASK, pace).seconds for pace in (150, 300) * 20]
    assert seconds == pytest.approx([slow, fast] * 20, rel=0.15)


def test_a_worker_that_died_is_replaced(system_voice):
    new_worker().kill()
    assert system_voice.synthesize(ASK, 170).seconds > 1


def test_closing_ends_the_worker(system_voice):
    worker = new_worker()
    system_voice.close()
    assert not worker.is_running()


def test_a_killed_game_leaves_no_worker_and_no_files(tmp_path):
    require_voice("system")
    script = "from gofish_voice.speech.voices import *; v = open_voice('system'); input('up\\n')"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as game:
        assert game.stdout.readline().strip() == b"up"
        workers = workers_of(psutil.Process(game.pid))
        assert workers
        assert list(tmp_path.glob("gofish-voice-*"))
        game.kill()
        assert game.communicate() == (b"", b"")
    for _ in range(300):
        if not (workers := list(filter(is_alive, psutil.wait_procs(workers, 0.1)[1]))):
            break
    assert not workers
    assert not list(tmp_path.glob("gofish-voice-*"))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("hang", ["sys.stdin.read()", "time.sleep(600)"])
def test_a_hung_worker_is_given_up_on(monkeypatch, tmp_path, hang):
    (tmp_path / "hung.py").write_text(f"import sys, time; {hang}")
    monkeypatch.setattr(system, "_WORKER", tmp_path / "hung.py")
    monkeypatch.setattr(system, "_PATIENCE_SECONDS", 0.1)
    with pytest.raises(SpeechError, match="not working"):
        system.SystemVoice("system", system.ListedVoice(None, is_deep=True), "en")
    assert not any("hung.py" in "".join(each.cmdline()) for each in psutil.Process().children())


def test_opening_a_natural_voice_again_does_not_garble_it():
    before = phonemize(ASK, "en")
    for _ in range(3):
        opened(models.DEFAULT_VOICE).close()
        assert phonemize(ASK, "en") == before


def test_the_natural_voice_is_preferred():
    require_voice(models.DEFAULT_VOICE)
    assert voice_names()[0] == models.DEFAULT_VOICE


def test_a_damaged_natural_voice_is_passed_over_with_a_warning(no_models, tmp_path, capfd):
    require_voice("system")
    (tmp_path / "john").mkdir()
    (tmp_path / "john" / "john.onnx").write_text("rubbish")
    (tmp_path / "john" / "john.onnx.json").write_text("{}")
    warnings = []
    with closing(open_voice(None, lambda fault: warnings.append(str(fault)))) as voice:
        assert voice.name == "system"
    assert warnings == [
        "The john model is damaged; run 'gofish models remove john' and then "
        "'gofish models get john'."
    ]
    assert capfd.readouterr() == ("", "")


def test_a_named_voice_that_fails_gives_way_only_to_a_caller_who_can_be_warned(no_models):
    require_voice("system")
    with pytest.raises(SpeechError, match="gofish models get john"):
        open_voice("john")
    warnings = []
    with closing(open_voice("john", warnings.append)) as voice:
        assert voice.name == "system"
    assert [warning.key for warning in warnings] == ["models.absent.voice"]


def test_missing_voices_come_with_the_fix(no_models, monkeypatch):
    monkeypatch.setattr(choice, "system_voices", lambda language: {})
    assert voice_names() == ()
    for name in (None, "nobody", models.DEFAULT_VOICE):
        with pytest.raises(SpeechError, match=f"gofish models get {models.DEFAULT_VOICE}"):
            open_voice(name)


@given(st.text() | st.text("ab ,.<[\x01\uff1c", max_size=400))
def test_pieces_are_short_and_hold_no_markup(text):
    for piece in pieces(text):
        assert len(piece.text) <= LONGEST_PIECE
        assert piece.text.isprintable()
        assert not set(piece.text) & set("<>[]")


def test_a_title_does_not_end_a_sentence():
    assert [piece.text for piece in pieces("Ask Mr. Lee. Go!")] == ["Ask Mr. Lee.", "Go!"]


def vowel():
    """Harmonics of 150 Hz under one resonance at 1,500 Hz."""
    time, harmonics = np.arange(16_000) / 16_000, np.arange(150, 8000, 150)[:, None]
    strengths = 0.002 + 0.05 * np.exp(-(((harmonics - 1500) / 500) ** 2))
    return Sound((strengths * np.sin(2 * np.pi * harmonics * time)).sum(0).astype("f4"), 16_000)


@pytest.mark.parametrize("factor", [0.3, 0.7, 1.6, 2.5])
def test_stretching_keeps_pitch_and_strength(factor):
    stretched = stretch(vowel(), factor)
    assert stretched.seconds == pytest.approx(factor, abs=0.001)
    assert semitones(stretched) == pytest.approx(semitones(vowel()), abs=0.3)
    assert loudness(stretched) == pytest.approx(loudness(vowel()), abs=1)


@pytest.mark.parametrize("factor", [0.8, 1.0, 1.3])
def test_formants_move_and_pitch_stays(factor):
    moved = move_formants(vowel(), factor)
    assert np.abs(np.fft.rfft(moved.samples)).argmax() == pytest.approx(1500 * factor, abs=160)
    assert semitones(moved) == pytest.approx(semitones(vowel()), abs=0.3)
