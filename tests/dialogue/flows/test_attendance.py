import pytest
from support.talk import DECK, Talk

from gofish_voice import Rules, parse_players
from gofish_voice.dialogue import Origin, Phase

FAMILY = "Ada,Ben,Sam:easy"
TEAMS = [("team", seat) for seat in range(3)]


def family(players=FAMILY, **options):
    return Talk(players, **{"hands": "open", **options})


def test_a_skip_passes_one_turn_and_only_the_one_in_play():
    talk = family()
    assert "attendance.not_on_turn" in talk.keys_of("skip Ben")
    assert talk.keys_of("skip Ada")[0] == "attendance.skipped_other"
    assert talk.scene.turn == 1
    assert talk.asks == ()


def test_a_computer_stands_in_and_hands_the_cards_back():
    talk = family()
    hand = talk.match.game.view(1).hand
    assert talk.keys_of("Ben has to go") == ["attendance.leave_computer"]
    talk("yes")
    assert talk.match.players[1].level == "easy"
    assert talk.keys_of("Ben's back")[0] == "attendance.returned"
    assert talk.match.players == parse_players(FAMILY)
    assert talk.match.game.view(1).hand == hand


def test_a_hand_can_go_into_the_pond_instead():
    talk = family()
    pond = talk.match.game.pond_size
    talk("Ben has to go")
    assert talk.keys_of("no") == ["attendance.leave_pond"]
    talk("yes")
    assert (talk.match.game.hand_sizes[1], talk.match.game.pond_size) == (0, pond + 7)
    assert talk.scene.targets == (2,)
    assert "Ben" not in talk("counts")
    talk.finish()


@pytest.mark.parametrize(
    ("players", "rules", "words", "offers"),
    [
        ("Ada,Ben", Rules(), "Ben has to go", [("computer", 1)]),
        (FAMILY, Rules(authors=True), "Ben has to go", [("computer", 1)]),
        ("Ada+Ben,Sam:easy", Rules(), "Ben has to go", [("team", 0)]),
        (FAMILY, Rules(), "deal Grandma in", [("pond", None), ("computer", 2), *TEAMS[:2]]),
        ("Ada,Ben,Cy", Rules(authors=True), "deal Grandma in", TEAMS),
    ],
)
def test_only_what_is_possible_is_offered(players, rules, words, offers):
    talk = family(players, rules=rules)
    talk(words)
    for way, seat in offers:
        offer = talk.conversation.state.pending(Origin.HOST).intent
        assert (talk.keys, offer.target) == ([f"attendance.{offer.verb}_{way}"], seat)
        talk("no")
    assert talk.keys[0] == "setup.carry_on"
    assert talk.match.game.moves == ()


def test_i_have_to_go_is_leaving_among_several_and_quitting_alone():
    talk = family()
    for words, name in ("I have to go", "Ada"), ("no", "Ben"):
        talk(words)
        assert name in talk.said("attendance.who").text
    talk("yes")
    talk("yes")
    assert talk.match.seats[1].absent == ("Ben",)
    assert not talk.conversation.is_closed
    assert Talk().keys_of("I have to go") == ["setup.quit"]


def test_hands_stay_secret_while_someone_is_away():
    talk = Talk("Ada,Ben", own_devices=True, deck=DECK)
    talk("I have to go", seat=1)
    talk("yes", seat=1)
    assert talk.conversation.scene().hand == talk.conversation.scene(1).hand == ()
    assert talk.keys_of("my hand", seat=1) == ["attendance.you_are_away"]
    assert "attendance.returned" in talk.keys_of("I'm back", seat=1)


def test_a_newcomer_does_not_see_the_hand_that_was_on_the_screen():
    talk = Talk()
    talk("deal Grandma in")
    talk("yes")
    assert talk.last[0].clears
    assert talk.scene.phase == Phase.COVERED


def test_a_newcomer_needs_a_name_that_can_be_told_apart():
    talk = family()
    assert "attendance.here_already" in talk.keys_of("deal Ben in")
    assert talk.match.game.moves == ()


def test_at_one_machine_a_no_to_a_rematch_asks_each_person():
    talk = family(rules=Rules(ranks=4))
    talk.finish()
    assert talk.keys_of("no") == ["rematch.roll_call"]
    talk("no")
    talk("yes")
    assert talk.match.players == parse_players("Ben,Sam:easy")


def finished_on_phones():
    talk = Talk("Ada,Ben", rules=Rules(ranks=4), own_devices=True, hands="open")
    talk.conversation.equip(serving=True)
    talk.finish()
    return talk


def test_one_no_from_a_phone_sits_that_person_out():
    talk = finished_on_phones()
    assert talk.keys_of("no", seat=0) == ["rematch.sits_out", "rematch.others"]
    talk("yes", seat=1)
    assert talk.match.players == parse_players("Ben,Sam:medium")


def test_when_nobody_plays_on_a_server_only_rests():
    talk = finished_on_phones()
    talk("no", seat=0)
    talk("no", seat=1)
    assert talk.scene.phase == Phase.RESTING
    talk("play again", seat=1)
    assert talk.match.is_over
    talk("yes", seat=0)
    assert talk.match.players == parse_players("Ada,Ben")
    assert not talk.match.is_over
