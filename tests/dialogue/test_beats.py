"""One input is played once, and each listener gets its beats in their own words."""

import random

import pytest
from support.talk import Talk, next_words

from gofish_voice import Asked, Join, Player, Rules
from gofish_voice.dialogue import Beat, Command, Place, Verb
from gofish_voice.message import Message


def held(scene):
    return " ".join(group.label for group in scene.hand)


def test_each_line_has_the_table_as_it_stood_then():
    talk = Talk("Mia,Sam:easy", rules=Rules(pairs=True, hand_size=2), deck="2C 3C 4C 5C 4D 6C")
    talk("twos")
    lines = talk.seen_by(Place.MACHINE)
    assert [(ln.key, held(ln.scene), ln.scene.seats[0].score) for ln in lines[:4]] == [
        ("ask.you", "a two a four", 0),
        ("ask.go_fish", "a two a four", 0),
        ("draw.you", "a two two fours", 0),
        ("book.pair_you", "a two", 1),
    ]
    assert [line.scene.pond for line in lines[:3]] == [48, 48, 47]
    assert not any(line.scene.targets for line in lines[:-1])
    assert lines[-1].scene == talk.scene


def test_nobody_has_won_until_the_winner_is_named():
    talk = Talk(rules=Rules(ranks=4))
    talk.finish()
    lines = talk.seen_by(Place.MACHINE)
    first = next(line for line in lines if any(seat.won for seat in line.scene.seats))
    assert first.key in ("end.win_you", "end.lose", "end.tie")


@pytest.mark.slow
@pytest.mark.parametrize("own_devices", [False, True])
@pytest.mark.parametrize("exact", [False, True])
def test_a_line_s_scene_shows_only_the_viewer_s_own_hand(own_devices, exact):
    rules, rng = Rules(ranks=4, hand_size=3, exact=exact, pairs=exact), random.Random(0)
    talk = Talk("Ada,Ben,Sam:easy", rules=rules, hands="private", own_devices=own_devices)
    while not talk.match.is_over:
        before, told = talk.match.game, len(talk.match.game.events)
        seat = before.turn if own_devices else None
        talk(
            next_words(talk.conversation.scene(seat) if own_devices else talk.scene, rng), seat=seat
        )
        assert len(talk.lines) < 2000
        for viewer in (0, 1, Place.MACHINE, Place.PUBLIC):
            own = talk.conversation.scene(viewer).seat
            assert {line.scene.seat for line in talk.seen_by(viewer)} <= {own, None}
        for event in talk.match.game.events[told : told + 1]:
            then = talk.match.game.before(event)
            assert [then.view(at) for at in range(3)] == [before.view(at) for at in range(3)]


def test_a_seat_in_another_language_is_told_of_no_ask_that_was_not_played():
    talk, told = Talk("Ada,Ben", kids=True, own_devices=True), []
    talk("speak French", seat=1)
    for words, sure in (("speak French", False), ("yes", True), ("oui", True)):
        talk(words, spoken=True, sure=sure)
        told += [line for line in talk.seen_by(1) if line.key.startswith("ask.")]
        assert talk.conversation.scene(1).question == talk.scene.question
    assert talk.conversation.language.code == "fr"
    assert (told, talk.asks) == ([], ())


def test_one_beat_is_worded_in_each_listener_s_language():
    talk = Talk("Ada,Ben", own_devices=True, deck="9H 9S")
    talk("speak Spanish", seat=1)
    talk("Ben, any nines?", seat=0)
    assert talk.seen_by(0)[0].text == "Ada asks Ben for nines."
    assert talk.seen_by(1)[0].text == "Ada le pide nueves a Ben."
    talk.note([Beat(Message("engine.rules.end"))])
    assert talk.seen_by(0)[0].text != talk.seen_by(1)[0].text


@pytest.mark.parametrize("seed", range(3))
def test_a_brief_line_that_moves_cards_opens_with_who_gets_them(seed):
    talk = Talk("Ada,Sam:hard,Maya:hard", settings={"detail": "brief"}, seed=seed)
    talk.finish(seed)
    hits = [line for line in talk.lines if isinstance(line.event, Asked) and line.event.given]
    assert len(hits) > 10
    for line in hits:
        names = ("You", "Sam", "Maya"), ("your", "Sam's", "Maya's")
        taker, _, loser, *_ = line.text.split()
        assert (taker, loser) == (names[0][line.event.seat], names[1][line.event.ask.target])


@pytest.mark.parametrize("seed", range(3))
def test_a_seat_s_own_detail_and_language_never_steer_play(seed):
    plain, mixed = (Talk("Ada,Ben,Sam:easy", kids=True, seed=seed, own_devices=True) for _ in "ab")
    for seat, words in ((0, "be brief"), (0, "sum up turns"), (1, "speak French")):
        mixed(words, seat=seat)
    assert len(mixed.conversation.state.own_settings) == 2
    for _ in range(40):
        for talk in (plain, mixed):
            talk.note(talk.conversation.act(Command(Verb.YES), talk.scene.waiting_for))
        assert mixed.match == plain.match
    assert len(plain.asks) > 10


def test_a_round_is_summed_up_again_for_someone_who_joined_after_it():
    talk, rng = Talk("Ada,Sam:easy", rules=Rules(ranks=5, match_to=20)), random.Random(0)
    while not talk.match.game.is_over:
        talk(next_words(talk.scene, rng))
    talk.match.play(Join(Player("Gran")))
    resumed = Talk("", resume=talk.conversation.game, own_devices=True)
    assert [resumed.seen_by(seat)[-1].scene.seat for seat in (0, 2)] == [0, 2]
