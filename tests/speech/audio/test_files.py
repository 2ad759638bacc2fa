import subprocess
import sys
import wave

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from support import require_program
from support.systems.macos import aiff_as_macos_writes_it

from gofish_voice.speech.audio import files
from gofish_voice.speech.audio.files import read_audio
from gofish_voice.speech.errors import SpeechError

pytestmark = pytest.mark.slow


def tone(path, form="-r 16000 -b 16 -c 1", hertz=440, seconds=0.5):
    """A tone at 0.8 of full scale, written by sox."""
    rate = form.split()[:2]
    effects = f"synth {seconds} sine {hertz} vol 0.8".split()
    subprocess.run(
        [require_program("sox"), "-R", *rate, "-n", *form.split(), path, *effects],
        check=True,
        capture_output=True,
    )
    return path


def assert_is_the_tone(samples):
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(8000, abs=3)
    expected = 0.8 * np.sin(2 * np.pi * 440 * np.arange(7800) / 16_000)
    assert np.abs(samples[200:7800] - expected[200:]).max() < 0.03


def refusal(path):
    with pytest.raises(SpeechError) as caught:
        read_audio(path)
    assert path.name in str(caught.value)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("kind", ["wav", "flac", "aiff", "aifc"])
@pytest.mark.parametrize("bits", [8, 16, 24, 32])
@pytest.mark.parametrize("channels", [1, 2, 6])
def test_every_depth_and_channel_count(tmp_path, kind, bits, channels):
    path = tone(tmp_path / f"tone.{kind}", f"-r 44100 -b {bits} -c {channels}")
    assert_is_the_tone(read_audio(path))


@pytest.mark.parametrize("rate", [8000, 11_025, 16_000, 22_050, 32_000, 48_000, 96_000, 192_000])
def test_every_rate(tmp_path, rate):
    assert_is_the_tone(read_audio(tone(tmp_path / "tone.wav", f"-r {rate} -b 16")))


@pytest.mark.parametrize("rate", [8000, 44_100])
def test_rates_are_converted_where_soxr_has_no_wheel(tmp_path, monkeypatch, rate):
    monkeypatch.setitem(sys.modules, "soxr", None)
    samples = read_audio(tone(tmp_path / "tone.wav", f"-r {rate} -b 16"))
    assert len(samples) == pytest.approx(8000, abs=3)
    assert np.abs(np.fft.rfft(samples, 16_000)).argmax() == 440


@pytest.mark.parametrize(
    ("kind", "form"),
    [
        ("wav", "-e float -b 32"),
        ("wav", "-e float -b 64 -c 2"),
        ("aifc", "-e float -b 32"),
        ("wav", "-e mu-law"),
        ("wav", "-b 16 -B"),
    ],
)
def test_other_encodings(tmp_path, kind, form):
    assert_is_the_tone(read_audio(tone(tmp_path / f"tone.{kind}", f"-r 48000 {form}")))


@pytest.mark.parametrize(("kind", "codec"), [("MP3", None), ("OGG", "VORBIS"), ("OGG", "OPUS")])
@pytest.mark.parametrize("channels", [1, 2])
def test_compressed_formats(tmp_path, kind, codec, channels, capfd):
    samples, rate = soundfile.read(tone(tmp_path / "a.wav", f"-r 48000 -c {channels}", seconds=2.5))
    soundfile.write(tmp_path / "tone", samples, rate, codec, format=kind)
    expected = read_audio(tmp_path / "a.wav")
    assert np.abs(read_audio(tmp_path / "tone") - expected)[1000:-1000].max() < 0.1
    assert capfd.readouterr() == ("", "")


def test_the_aiff_that_macos_writes(tmp_path):
    samples, _ = soundfile.read(tone(tmp_path / "a.wav", "-r 22050 -b 16"), dtype="int16")
    (tmp_path / "speech.wav").write_bytes(aiff_as_macos_writes_it(samples))
    assert_is_the_tone(read_audio(tmp_path / "speech.wav"))


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"\0\0\0\x1cftypM4A \0\0\0\0M4A isommp42", "M4A"),
        (bytes.fromhex("1a45dfa39f4286810142f7810142f2810442f381084282847765626d"), "WebM"),
        (bytes.fromhex("3026b2758e66cf11a6d900aa0062ce6c"), "WMA"),
        (bytes.fromhex("fff15080037ffc"), "AAC"),
        (b"#!AMR\n", "AMR"),
    ],
)
def test_a_format_that_cannot_be_read_is_named(tmp_path, start, name, capfd):
    (tmp_path / "memo").write_bytes(start + bytes(5000))
    assert f"is {name}" in refusal(tmp_path / "memo")
    assert capfd.readouterr() == ("", "")


def test_the_content_counts_and_not_the_name(tmp_path):
    assert_is_the_tone(read_audio(tone(tmp_path / "a.flac").rename(tmp_path / "Zoë's ask.wav")))


@pytest.mark.parametrize("kind", ["wav", "flac", "aiff"])
@pytest.mark.parametrize("channels", [1, 2])
def test_a_recording_written_to_a_pipe_has_no_size(tmp_path, kind, channels):
    form = f"-r 16000 -b 16 -c {channels} -t {kind} - synth 0.5 sine 440 vol 0.8".split()
    piped = subprocess.run([require_program("sox"), "-n", *form], capture_output=True, check=True)
    (tmp_path / "piped").write_bytes(piped.stdout)
    assert_is_the_tone(read_audio(tmp_path / "piped"))


@pytest.mark.parametrize("rate", [22_050, 32_000, 44_100, 48_000])
def test_high_sounds_do_not_fold_into_the_speech(tmp_path, rate):
    samples = read_audio(tone(tmp_path / "hiss.wav", f"-r {rate} -b 16", hertz=10_000))
    assert np.abs(samples[200:-200]).max() < 0.002


@pytest.mark.parametrize("kind", ["wav", "flac", "aiff"])
def test_the_limit_is_sixty_seconds(tmp_path, kind):
    assert len(read_audio(tone(tmp_path / f"a.{kind}", "-r 8000 -b 16", seconds=60))) == 960_000
    assert "60 seconds" in refusal(tone(tmp_path / f"b.{kind}", "-r 8000 -b 16", seconds=60.1))


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "huge.wav").open("wb") as file:
        file.truncate(files.LARGEST_BYTES + 1)
    assert "60 seconds" in refusal(tmp_path / "huge.wav")


@pytest.mark.parametrize("kind", ["wav", "flac", "aiff"])
@pytest.mark.parametrize("kept", [20, 3000])
def test_a_truncated_file(tmp_path, kind, kept):
    path = tone(tmp_path / f"tone.{kind}", seconds=2)
    path.write_bytes(path.read_bytes()[:kept])
    assert "cut short" in refusal(path)


def test_files_with_nothing_to_hear(tmp_path):
    path = tmp_path / "ask.wav"
    assert "does not exist" in refusal(path)
    assert "is a folder" in refusal(tmp_path)
    path.touch()
    assert "no sound" in refusal(path)
    path.write_text("Sam, do you have any nines?")
    assert "save it as WAV, FLAC, AIFF, MP3 or Ogg" in refusal(path)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 16_000, 0, "NONE", ""))
    assert "no sound" in refusal(path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["wav", "flac", "aiff", "ogg"])
@pytest.mark.parametrize("form", ["-b 16 -c 1", "-b 24 -c 2"])
def test_a_spoilt_header_gives_sound_or_a_sentence(tmp_path, kind, form):
    path = tone(tmp_path / f"tone.{kind}", f"-r 44100 {form}", seconds=0.05)
    whole = path.read_bytes()

    @settings(max_examples=60)
    @given(st.dictionaries(st.integers(0, 90), st.integers(0, 255), max_size=4))
    def check(changes):
        path.write_bytes(bytes(changes.get(place, byte) for place, byte in enumerate(whole)))
        try:
            assert np.all(np.abs(read_audio(path)) <= 1)
        except SpeechError as error:
            assert "; " in str(error)

    check()
