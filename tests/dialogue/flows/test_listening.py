import pytest
from support.talk import DECK, Talk

from gofish_voice.dialogue import Command, Errand, Origin, Verb


@pytest.fixture
def talk():
    talk = Talk(deck=DECK)
    talk.conversation.equip(microphones=("Webcam", "Headset", "Built-in"))
    return talk


def test_learning_a_voice_asks_for_each_word_three_times():
    talk = Talk("Mia,Sam:easy", kids=True)
    assert "microphone.none" in talk.keys_of("learn my voice")
    talk.conversation.equip(microphones=("Webcam",))
    assert "voice.learn" in talk.keys_of("learn my voice")
    assert talk.keys_of("yes") == ["voice.begin", "voice.say"]
    words = []
    while learning := talk.scene.learning:
        assert learning.player == "Mia"
        words.append(learning.words[0])
        talk.note(talk.conversation.act(Command(Verb.TAKE), Origin.ROOM))
    assert words == ["duck", "cat", "dog", "fish", "monkey", "yes", "no"] * 3
    talk("no", spoken=True)
    assert talk.conversation.pop_errands() == [Errand("keep-learning", False, "Mia")]
    assert talk.asks == ()


def test_a_word_can_be_left_out_and_the_lesson_stopped(talk):
    talk("learn my voice")
    talk("yes")
    assert talk.keys_of("skip", spoken=True) == ["voice.say"]
    assert talk.scene.learning.words[0] == "three"
    assert talk.keys_of("stop", spoken=True)[-1] == "turn.you"
    assert talk.scene.learning is None


def test_a_voice_is_forgotten_only_after_a_yes(talk):
    talk("forget my voice")
    assert talk.conversation.pop_errands() == []
    talk("yes")
    assert talk.conversation.pop_errands() == [Errand("forget-voice", player="Ada")]


def test_can_you_hear_me_gets_a_true_answer(talk):
    assert talk.keys_of("can you hear me?", spoken=True) == ["microphone.heard"]
    talk.conversation.equip(hearing=False)
    assert "Webcam" in talk("can you hear me?")
    assert talk.keys == ["microphone.silent"]


@pytest.mark.parametrize("setting", ["microphone", "voice"])
@pytest.mark.parametrize("opens", [True, False])
def test_changing_the_microphone_or_the_voice_goes_round_them_all(talk, setting, opens):
    names, chosen = ["Webcam", "Headset", "Built-in"], []
    for _ in names:
        in_use = chosen[-1:] if opens else []
        talk.conversation.equip(**{f"{setting}s": tuple(dict.fromkeys([*in_use, *names]))})
        talk(f"change {setting}")
        chosen.append(getattr(talk.scene.settings, setting))
    assert sorted(chosen) == sorted(names)


@pytest.mark.parametrize("words", ["push to talk", "screen reader on"])
def test_the_room_cannot_turn_listening_off_unchecked(talk, words):
    assert talk.keys_of(words, spoken=True)[-1] == "setting.stops_listening"
    assert not talk.scene.settings.needs_talk_key
    talk("yes", spoken=True)
    assert talk.scene.settings.needs_talk_key


def test_more_time_lengthens_a_child_s_pauses_too():
    talk = Talk("Mia,Sam:easy", kids=True)
    usual = talk.conversation.patience
    talk("give me more time")
    assert (talk.scene.settings.patience, talk.conversation.patience) == (150, usual * 1.5)


def test_every_spoken_ask_can_be_checked(talk):
    talk("check every ask")
    assert talk.keys_of("Sam, do you have any nines?", spoken=True) == ["asking.confirm"]
    talk("yes", spoken=True)
    talk("fours")
    assert len(talk.asks) > 1


def test_by_name_hears_only_what_is_addressed(talk):
    talk("only listen for names")
    assert talk("any nines?", spoken=True) == ""
    assert talk.keys_of("Sam, any nines?", spoken=True)[0] == "ask.you"
