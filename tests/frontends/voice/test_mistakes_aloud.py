"""Taking an ask back, teaching a voice, and other languages, with the real recognizer."""

import pytest
from support.models import model
from support.voice_game import DEAL, QUICK, VoiceGame

from gofish_voice.engine import Rank
from gofish_voice.storage.voice_prints import VoicePrints

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def whisper():
    model("whisper")


def held(game):
    return {group.rank: len(group.cards) for group in game.scene.hand}


@pytest.mark.parametrize("pause", [0.3, 1.5])
def test_a_correction_stands_in_place_of_the_ask_however_late_it_comes(room, pause):
    with VoiceGame(room, *DEAL, *QUICK) as game:
        game.wait_for(lambda: game.voice.interruptible, "trust in the canceller")
        game.wait_to_speak()
        game.utter("Sam, any fives?", pause, "Scratch that. Kings.")
        room.advance(2)
        assert (held(game)[Rank.FIVE], held(game)[Rank.KING]) == (1, 2), game.transcript


def test_a_correction_replaces_an_ask_that_a_person_has_yet_to_answer(room):
    table = "--players", "Ada,Sam", "--hands", "open", "--answer"
    with VoiceGame(room, *DEAL, *table, *QUICK) as game:
        game.wait_for(lambda: game.voice.interruptible, "trust in the canceller")
        game.wait_to_speak()
        game.utter("Sam, do you have any fives?", 0.3, "Sorry, kings.")
        room.advance(2)
        assert game.scene.question[1].rank == Rank.KING, game.transcript


def test_a_sound_that_is_taught_in_play_stands_for_its_card(room):
    with VoiceGame(room, *DEAL, *QUICK) as game:
        game.wait_to_speak()
        game.type("learn my voice")
        game.type("yes")
        while learning := game.scene.learning:
            if learning.words[0] == "nine":
                game.say("Goggoo.")
            else:
                game.type("skip")
        game.type("no")
        assert VoicePrints().words("Ada") == {"nine": 3}, game.transcript
        game.say("Goggoo?")
        assert game.asks() == ["nine"]
        game.type("forget my voice")
        game.type("yes")
        assert VoicePrints().words("Ada") == {}


def test_the_voice_follows_a_change_of_language(room, monkeypatch):
    from gofish_voice.frontends.voice import recordings

    opened, open_voice = [], recordings.open_voice
    monkeypatch.setattr(
        recordings, "open_voice", lambda *how: opened.append(how[-1]) or open_voice(*how)
    )
    with VoiceGame(room, *DEAL, *QUICK) as game:
        game.wait_to_speak()
        game.type("speak Spanish")
        game.wait_until_quiet()
        assert opened == ["en", "es"]
