"""The voices of Windows and macOS, through the real worker and pyttsx3's real drivers."""

from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from gofish_voice.speech.voices import open_voice, system

ROOT = Path(__file__).parents[3]


@pytest.fixture
def pretend(monkeypatch, tmp_path):
    def pretend(name):
        worker = tmp_path / "worker.py"
        worker.write_text(
            f"import runpy, sys; sys.path[:0] = {[str(ROOT), str(ROOT / 'tests')]!a}\n"
            f"runpy.run_module('support.systems.{name}', run_name='__main__')"
        )
        monkeypatch.setattr(system, "_WORKER", worker)
        system.system_voices.cache_clear()
        return {name: voice.is_deep for name, voice in system.system_voices().items()}

    yield pretend
    system.system_voices.cache_clear()


def pitch_of(name):
    with closing(open_voice(name)) as voice:
        sound = voice.synthesize("Do you have any nines?", 170)
    return np.abs(np.fft.rfft(sound.samples)).argmax() / sound.seconds


@pytest.mark.slow
def test_a_sapi_voice_with_missing_attributes_silences_no_other(pretend):
    assert pretend("windows") == {"system": True, "alan": True, "v250": False, "zira": False}
    assert pitch_of("system") == pytest.approx(300, abs=10)
    assert pitch_of("alan") == pytest.approx(200, abs=10)


@pytest.mark.slow
def test_a_mac_speaks_and_not_with_a_joke_voice(pretend):
    assert list(pretend("macos")) == ["system", "rishi", "albert", "bad news", "eddy"]
    assert pitch_of("system") == pytest.approx(300, abs=10)


def test_a_robot_that_the_user_chose_for_the_system_is_kept():
    listed = [
        {"id": id, "name": id, "language": "en_US", "gender": "", "is_default": "Eddy" in id}
        for id in ("com.apple.voice.compact.en-US.Samantha", "com.apple.eloquence.en-US.Eddy")
    ]
    assert system.name_voices(listed)["system"].id.endswith("Eddy")
