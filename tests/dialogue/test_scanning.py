import pytest
from support.talk import DECK, Talk

from gofish_voice import Rules
from gofish_voice.dialogue import Command, Origin, Phase, Verb

SCAN = {"scan": True}


def wait(talk):
    return talk.note(talk.conversation.silence())


def press(talk, sender=Origin.HOST):
    return talk.note(talk.conversation.act(Command(Verb.PICK), sender))


def choose(talk, *labels):
    for label in labels:
        while not (talk.scene.scan and talk.scene.scan.label == label):
            assert wait(talk), f"{label} was never offered"
        press(talk)


def test_ranks_are_offered_one_by_one_and_then_the_players():
    talk = Talk("Ada,Sam:hard,Maya:hard", deck="9H 9S 9D 4C 2C 2D", settings=SCAN)
    assert wait(talk) == "Fours."
    choose(talk, "nines", "Maya")
    assert (talk.asks[0].target, talk.asks[0].rank) == (2, 9)


def test_a_press_while_the_reply_is_spoken_makes_no_move():
    talk = Talk(deck=DECK, settings=SCAN)
    assert press(talk, Origin.ROOM) == "Fours."
    assert talk.asks == ()


@pytest.mark.parametrize(
    ("players", "options"),
    [
        ("", {"kids": True}),
        ("Mia,Ben,Sam:easy", {"kids": True}),
        ("Ada,Ben", {"rules": Rules(ranks=4, match_to=5), "hands": "private"}),
        ("Ada,Sam:easy,Maya:easy", {"rules": Rules(ranks=4, exact=True)}),
    ],
)
def test_one_switch_plays_from_the_greeting_to_a_rematch(players, options):
    talk = Talk(players, settings=SCAN, **options)
    for presses in range(3000):
        if talk.match and talk.match.is_over:
            break
        for _ in range(1 + presses * 7 // 5 % 4):
            wait(talk)
        offer = talk.scene.scan
        if (offer and offer.intent.verb not in (Verb.PICK, Verb.NO)) or offer is None:
            press(talk)
    assert talk.match.is_over
    choose(talk, "Yes")
    assert not talk.match.is_over


def test_it_reaches_pause_and_quit():
    talk = Talk(settings=SCAN)
    choose(talk, "More", "Pause")
    assert talk.scene.phase == Phase.PAUSED
    choose(talk, "Carry on", "More", "Quit", "Yes")
    assert talk.conversation.is_closed


def test_it_falls_quiet_when_nobody_presses():
    talk = Talk(deck=DECK, settings={**SCAN, "scan_seconds": 3.5})
    assert talk.conversation.patience == 3.5
    for _ in range(20):
        wait(talk)
    assert talk.conversation.patience is None
    assert press(talk) == "Fours."


def test_a_secret_hand_s_offers_go_to_its_seat_alone():
    talk = Talk("Ada,Ben", hands="private", settings=SCAN)
    choose(talk, "Ready")
    for _ in range(12):
        wait(talk)
        assert [line.audience for line in talk.last] == [0]


def test_a_switch_cannot_stop_a_server():
    talk = Talk(settings=SCAN)
    talk.conversation.equip(serving=True)
    choose(talk, "More")
    offers = {wait(talk) for _ in range(12)}
    assert "Pause." in offers and "Quit." not in offers
