"""Games on a simulated clock, with the real recognizer and a real voice."""

import pytest
from support.models import model
from support.voice_game import DEAL, QUICK, VoiceGame

from gofish_voice.dialogue import Origin, Phase
from gofish_voice.table import Said

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def models():
    model("whisper"), model("ljspeech")


def test_hands_free_from_set_up_through_a_whole_game_to_rematch_quit_and_resume(room):
    speaker = room.record()
    with VoiceGame(room, "--seed", "1", "--ranks", "4", *QUICK, patient=True) as game:
        game.say("My name is Miranda.")
        game.say("One easy computer.")
        assert [(seat.name, seat.level) for seat in game.scene.seats] == [
            ("Miranda", None),
            ("Sam", "easy"),
        ]
        game.say("Let's play pairs.")
        assert game.scene.plan.rules.pairs
        game.say("Slow down.")
        assert game.scene.settings.rate < 500, game.transcript
        wanted = []
        while game.scene.phase == Phase.PLAYING:
            group = game.scene.hand[0]
            wanted.append(group.rank.name.lower())
            game.wait_to_speak()
            asked = speaker.now
            game.say(f"Sam, do you have any {group.plural}?")
            game.wait_until_quiet()
            assert len(speaker.sounds(asked)) > 50
        assert game.scene.phase == Phase.OVER
        assert game.asks() == wanted
        game.say("Yes.")
        assert game.scene.phase == Phase.PLAYING
        game.type(game.scene.hand[0].plural)  # A deal is saved from its first move.
        hand = game.scene.hand
        game.say("I'm done playing.")
        game.say("Yes.")
        game.wait_for(lambda: not game.running, "the game to end")
    with VoiceGame(room) as game:
        game.say("Yes.")
        assert game.scene.hand == hand, game.transcript


def test_real_talk_makes_the_move_that_was_meant_and_no_other(room):
    with VoiceGame(room, *DEAL, *QUICK) as game:
        game.say("Sam, do you have", 1.5, "um", 0.4, "fives?")
        assert game.asks() == ["five"]
        game.say("Nines", 0.3, "no wait, eights.")
        assert game.asks() == ["five", "eight"]

        game.say("Go to sleep.")
        game.wait_to_speak()
        assert not game.utter("Sam, do you have any kings?")
        game.say("Wake up.")
        assert game.asks() == ["five", "eight"]
        assert not game.scene.asleep


def test_a_short_answer_straight_after_the_question_is_heard(room):
    with VoiceGame(room, *DEAL, *QUICK) as game:
        game.wait_until_quiet()
        game.type("new game")
        game.wait_for(lambda: not game.voice.is_talking, "the question to end")
        assert game.utter("No.")
        assert game.scene.targets


def test_a_yes_long_after_the_question_only_brings_the_question_back(room):
    with VoiceGame(room, *DEAL, *QUICK) as game:
        game.type("I don't know")
        offer = game.scene.prompt
        game.wait_until_quiet()
        room.advance(31)
        game.say("Okay.")
        assert (game.asks(), game.lines[-1].text) == ([], offer)
        game.say("Okay.")
        assert len(game.asks()) == 1


def test_a_whole_game_of_its_own_voice_in_the_microphone_makes_no_move(room):
    room.echo["spk"] = 1
    flags = "--players", "Ada,Sam:easy", "--ranks", "4", "--pairs", "--seed", "3", "--rate", "500"
    with VoiceGame(room, *flags, "--voice", "ljspeech") as game:
        submitted, submit = [], game.table.submit
        game.table.submit = lambda said: (submitted.append(said), submit(said))
        game.wait_to_speak()
        while game.scene.phase == Phase.PLAYING:
            game.type(game.scene.hand[0].plural)
            game.wait_until_quiet()
        room.say(0.5)
        game.wait_until_quiet()
    assert "do you have any" in game.transcript
    assert submitted
    assert [said for said in submitted if said.sender == Origin.ROOM] == []


def test_headphones_pulled_out_in_mid_sentence_make_no_move(room):
    with VoiceGame(room, *DEAL) as game:
        game.table.hush()
        game.table.notify("Ada, do you have any nines? Shall we ask Sam for eights? " * 20)
        game.wait_for(lambda: game.voice.interruptible, "trust in the canceller")
        told = len(game.lines)
        room.echo["spk"] = 1
        room.say(3)
        game.wait_for(lambda: not game.voice.player_talking, "the game to understand")
        assert game.lines[told:] == []


@pytest.mark.parametrize("echo", [True, False], ids=["loudspeaker", "headphones"])
def test_a_player_can_stop_the_voice_or_ask_over_it(room, echo):
    if echo:
        room.echo["spk"] = 1

    def interrupt(words):
        game.table.hush()
        game.table.notify("The quick brown fox jumps over the lazy dog. " * 40)
        game.wait_for(lambda: game.voice.busy and game.voice.interruptible, "echo cancelling")
        room.say(0.5)
        game.utter(words)

    with VoiceGame(room, *DEAL) as game:
        interrupt("Stop!")
        assert not game.voice.busy
        interrupt("Sam, do you have any eights?")
        assert game.asks() == ["eight"]


def test_beside_a_screen_reader_the_game_is_silent_and_listens_only_on_the_key(room):
    speaker = room.record()
    with VoiceGame(room, *DEAL, "--screen-reader", "--no-sounds") as game:
        game.wait_to_speak()
        assert not game.utter("Sam, do you have any nines?")
        game.table.talk()
        assert game.utter("Sam, do you have any fives?")
        assert not game.utter("Sam, do you have any eights?")
        assert game.asks() == ["five"]
    assert len(speaker.sounds()) == 0


def test_a_key_stops_speech_and_settings_take_effect_at_once(room):
    speaker = room.record()

    def hand_read_aloud():
        game.table.hush()
        speaker.wait_for_quiet(0.3)
        start = speaker.now
        game.table.submit(Said("my hand"))
        game.wait_for(lambda: len(speaker.sounds(start)), "the hand")
        game.wait_until_quiet()
        return len(speaker.sounds(start)), abs(speaker.samples(start)).max()

    with VoiceGame(room, *DEAL, "--no-listen", "--no-sounds") as game:
        game.type("what are the rules")
        game.wait_for(lambda: len(speaker.sounds()), "speech")
        game.table.hush()
        stopped = speaker.now
        speaker.wait(0.5)
        assert len(speaker.sounds(stopped + 0.04)) == 0
        length, peak = hand_read_aloud()
        game.type("speed 400")
        game.type("volume 30")
        shorter, softer = hand_read_aloud()
    assert shorter < 0.6 * length
    assert softer < 0.5 * peak


def test_a_whole_game_is_played_by_voice_with_parakeet_on_a_real_card(card):
    model("parakeet")
    with VoiceGame(card, "--seed", "1", "--ranks", "4", *QUICK) as game:
        assert type(game.interpreter.interpreter.recognizer).__name__ == "ParakeetRecognizer"
        assert game.scene.prompt == "Who is playing?"
        game.say("My name is Miranda.")
        game.say("One easy computer.")
        wanted = []
        while game.scene.phase == Phase.PLAYING:
            group = game.scene.hand[0]
            wanted.append(group.rank.name.lower())
            game.say(f"Sam, do you have any {group.plural}?")
        assert game.asks() == wanted, game.transcript
        assert any(seat.won for seat in game.scene.seats)
