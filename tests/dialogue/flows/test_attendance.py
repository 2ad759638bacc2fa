import pytest
from support.talk import DECK, Talk

from gofish_voice import Rules, parse_players
from gofish_voice.dialogue import Phase

FAMILY = "Ada,Ben,Sam:easy"


def family(players=FAMILY, **options):
    return Talk(players, **{"hands": "open", **options})


def test_a_skip_passes_one_turn_and_only_the_one_in_play():
    talk = family()
    assert "attendance.not_on_turn" in talk.keys_of("skip Ben")
    assert "Ben, your turn." in talk("skip Ada")
    assert talk.asks == ()


def test_a_computer_stands_in_and_hands_the_cards_back():
    talk = family()
    hand = talk.match.game.view(1).hand
    assert talk("Ben has to go") == "Shall a computer play Ben's hand?"
    talk("yes")
    assert talk.match.players[1].level == "easy"
    assert "Welcome back, Ben!" in talk("Ben's back")
    assert talk.match.players == parse_players(FAMILY)
    assert talk.match.game.view(1).hand == hand


def test_a_hand_can_go_into_the_pond_instead():
    talk = family()
    pond = talk.match.game.pond_size
    talk("Ben has to go")
    assert "pond" in talk("no")
    talk("yes")
    assert (talk.match.game.hand_sizes[1], talk.match.game.pond_size) == (0, pond + 7)
    assert talk.scene.targets == (2,)
    assert "Ben" not in talk("counts")
    talk.finish()


@pytest.mark.parametrize(
    ("players", "rules", "words", "offers"),
    [
        ("Ada,Ben", Rules(), "Ben has to go", ["computer"]),
        (FAMILY, Rules(authors=True), "Ben has to go", ["computer"]),
        ("Ada+Ben,Sam:easy", Rules(), "Ben has to go", ["team"]),
        (FAMILY, Rules(), "deal Grandma in", ["pond", "Sam's", "with Ada", "with Ben"]),
        ("Ada,Ben,Cy", Rules(authors=True), "deal Grandma in", ["Ada", "Ben", "Cy"]),
    ],
)
def test_only_what_is_possible_is_offered(players, rules, words, offers):
    talk = family(players, rules=rules)
    replies = [talk(words), *(talk("no") for _ in offers)]
    assert all(offer in reply for offer, reply in zip(offers, replies, strict=False))
    assert "Shall" not in replies[-1]
    assert talk.match.game.moves == ()


def test_i_have_to_go_is_leaving_among_several_and_quitting_alone():
    talk = family()
    assert [talk("I have to go"), talk("no")] == ["Do you mean Ada?", "Do you mean Ben?"]
    talk("yes")
    talk("yes")
    assert talk.match.seats[1].absent == ("Ben",)
    assert not talk.conversation.is_closed
    assert "quit" in Talk()("I have to go")


def test_hands_stay_secret_while_someone_is_away():
    talk = Talk("Ada,Ben", own_devices=True, deck=DECK)
    talk("I have to go", seat=1)
    talk("yes", seat=1)
    assert talk.conversation.scene().hand == talk.conversation.scene(1).hand == ()
    assert "left" in talk("my hand", seat=1)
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
    assert talk("no") == "Ada, would you like another game?"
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
    assert "Ada will sit this one out" in talk("no", seat=0)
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
