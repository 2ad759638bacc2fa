import doctest
from pathlib import Path

import pytest
import soundfile
import speech_recognition
from support.models import model
from support.sound_card import RATE, sound_of

import gofish_voice

API_PAGE = Path(__file__).parents[1] / "docs" / "api.md"


@pytest.mark.slow
def test_the_documented_examples_run(tmp_path, monkeypatch):
    model("whisper")
    monkeypatch.chdir(tmp_path)
    soundfile.write("ask.wav", sound_of(0.3, "Sam, do you have any nines?", 0.3), RATE)
    text = API_PAGE.read_text(encoding="utf-8").replace("```", "")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert result.attempted
    assert not result.failed


@pytest.mark.slow
@pytest.mark.parametrize(("rate", "width"), [(44_100, 2), (16_000, 1), (48_000, 4)])
def test_audio_data_of_any_form_gets_the_reply_and_talk_gets_none(rate, width):
    def audio(*parts):
        data = (sound_of(*parts) * 32_000).astype("<i2").tobytes()
        converted = speech_recognition.AudioData(data, RATE, 2).get_raw_data(rate, width)
        return speech_recognition.AudioData(converted, rate, width)

    model("whisper")
    talk = gofish_voice.VoiceConversation("Ada,Sam:hard", seed=1, deck="9H 9S")
    talk.start()
    assert talk.hear_audio(audio(0.3, "Dinner is nearly ready, so wash your hands.", 0.3)) == []
    assert talk.hear_audio(audio(0)) == []
    assert talk.hear_audio(audio(0.3, "Sam, do you have any nines?", 0.3))
    assert len(talk.match.game.asks) == 1
    with pytest.raises(gofish_voice.SpeechError, match="60 seconds"):
        talk.hear_audio(audio(62))


def test_every_public_name_is_documented():
    text = API_PAGE.read_text(encoding="utf-8")
    assert [name for name in gofish_voice.__all__ if f"`{name}" not in text] == []
