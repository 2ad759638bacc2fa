import pytest
from support.talk import DECK, Talk

from gofish_voice import Rules
from gofish_voice.dialogue import Origin, Phase, SwitchPress, Verb

SCAN = {"scan": True}


def wait(talk):
    return talk.note(talk.conversation.silence())


def press(talk, sender=Origin.HOST, **how):
    return talk.note(talk.conversation.act(SwitchPress(**how), sender))


def offer(talk, seat=None):
    scan = (talk.scene if seat is None else talk.conversation.scene(seat)).scan
    return scan and scan.label


def choose(talk, *labels, seat=None):
    for label in labels:
        while offer(talk, seat) != label:
            assert wait(talk), f"{label} was never offered"
        press(talk, Origin.HOST if seat is None else seat)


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
        scan = talk.scene.scan
        if scan is None or scan.intent.verb not in (Verb.PICK, Verb.NO):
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


@pytest.mark.parametrize("gap", [0.03, 0.15, 0.3, 0.5, 0.66])
@pytest.mark.parametrize("pace", [0.5, 2])
@pytest.mark.parametrize("sender", [Origin.HOST, Origin.ROOM, 0])
def test_a_trembling_or_held_switch_counts_once(gap, pace, sender):
    settings = {**SCAN, "scan_seconds": pace}
    talk = Talk(deck=DECK, settings=settings, own_devices=sender == 0)
    for burst, asks in ((0, 0), (100, 1)):
        for count in range(12):
            press(talk, sender, at=burst + count * gap)
        assert len([ask for ask in talk.asks if ask.target == 1]) == asks


def test_the_first_offer_outlasts_the_rest_that_a_pick_needs():
    talk = Talk(deck=DECK, settings={**SCAN, "scan_seconds": 0.5})
    press(talk, at=0)
    press(talk, at=talk.conversation.patience - 0.45)
    assert talk.asks[0].rank == 4


def test_a_late_press_picks_what_was_on_show_and_never_an_offer_of_another_question():
    talk = Talk("Ada,Sam:hard,Maya:hard", deck="9H 9S 9D 4C 2C 2D", settings=SCAN)
    wait(talk)
    fours = talk.scene.scan_id
    wait(talk)
    press(talk, offer=fours)
    wait(talk)
    for stale in (fours, 0):
        press(talk, offer=stale)
        assert talk.asks == ()
    press(talk, offer=talk.scene.scan_id)
    assert (talk.asks[0].target, talk.asks[0].rank) == (1, 4)


def test_talk_in_the_room_leaves_the_offer_standing():
    talk = Talk(deck=DECK, settings=SCAN)
    wait(talk)
    assert talk("is the kettle on", spoken=True) == ""
    assert offer(talk) == "fours"


def test_of_two_switches_one_steps_and_one_picks_and_nothing_moves_by_itself():
    talk = Talk(deck=DECK)
    talk("two switches")
    for at in (1, 1.1, 2):
        press(talk, at=at, steps=True)
    assert (offer(talk), talk.conversation.patience) == ("nines", None)
    press(talk, at=2.3)
    assert talk.asks == ()
    press(talk, at=4)
    assert talk.asks[0].rank == 9
    talk("one switch")
    assert talk.conversation.patience == 2


def test_stopping_is_checked_and_the_switch_starts_it_again():
    talk = Talk(deck=DECK, settings=SCAN, kids=False)
    choose(talk, "More", "Stop scanning")
    press(talk)
    assert talk.scene.scanning and offer(talk) == "fours"
    choose(talk, "More", "Stop scanning", "Yes, stop scanning")
    assert not talk.scene.scanning and "scan.way_back" in talk.keys
    press(talk)
    assert talk.scene.scanning and talk.asks == ()

    choose(talk, "More", "Stop scanning", "Yes, stop scanning")
    talk("my hand")
    assert press(talk) == "" and not talk.scene.scanning


def test_a_phone_scans_for_itself_and_disturbs_no_other():
    talk = Talk("Ada,Ben", deck=DECK, own_devices=True)
    talk("scanning on", seat=0)
    moment = talk.scene.moment
    for _ in range(4):
        wait(talk)
        assert talk.seen_by(0) and not talk.seen_by(1)
    standing = offer(talk, 0)
    talk("my hand", seat=1)
    assert press(talk, 1) == press(talk) == ""
    assert (offer(talk, 0), talk.scene.moment) == (standing, moment)
    assert not talk.conversation.scene(1).scanning and not talk.scene.scanning
    choose(talk, "kings", seat=0)
    assert talk.asks[0].rank == 13
    assert talk.conversation.patience is None
    press(talk, 0)
    assert offer(talk, 0) == "More"


def test_the_scanned_set_up_offers_the_kids_game_and_every_deck():
    talk = Talk("", settings=SCAN)
    choose(talk, "The kids' game", "Other cards", "dinosaurs", "Just me")
    while talk.match is None:
        choose(talk, "Yes")
    assert talk.scene.plan.kids and talk.scene.deck.name == "dinosaurs"
