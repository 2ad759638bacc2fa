"""A blind parent and a sighted child at one machine. GOFISH_REWRITE=1 rewrites the transcript."""

import os
import random
from pathlib import Path

from support.talk import Talk, next_words

from gofish_voice import Rules
from gofish_voice.dialogue import Phase, Place
from gofish_voice.frontends.voice.speaking_plan import items_of
from gofish_voice.storage.save_format import decode_game, encode_game

TRANSCRIPT = Path(__file__).parents[1] / "transcripts" / "by-channel" / "blind-parent.txt"
MUM, THEO = 0, 1


def with_reader(players="Mum,Theo", **options):
    return Talk(players, hands="private", settings={"screen_reader": True}, **options)


def split(players="Mum,Theo", **options):
    talk = with_reader(players, **options)
    talk("yes")
    talk("yes")
    return talk


def test_a_whole_game_needs_no_cover_and_each_hand_keeps_to_its_own_channel():
    talk, rng, rows = with_reader(rules=Rules(ranks=5), seed=2), random.Random(1), []
    while True:
        scene = talk.scene
        for line in talk.seen_by(Place.MACHINE):
            ways = scene.shows(line.audience), scene.speaks(line.audience)
            assert (
                ways == {None: (True, True), MUM: (False, True), THEO: (True, False)}[line.audience]
            )
            rows.append(
                {None: "", MUM: "[heard only] ", THEO: "[shown only] "}[line.audience] + str(line)
            )
        if talk.match.is_over:
            break
        assert not (scene.headphones and scene.phase == Phase.COVERED)
        words = next_words(scene, rng).strip()
        rows.append(f"> {words}")
        talk(words)
    if os.environ.get("GOFISH_REWRITE"):
        TRANSCRIPT.write_text("\n".join([*rows, ""]), encoding="utf-8")
    assert rows == TRANSCRIPT.read_text(encoding="utf-8").splitlines()


def test_it_is_offered_once_and_only_beside_a_screen_reader():
    assert "hidden.hide-hand" not in Talk("Mum,Theo", hands="private").keys
    talk = with_reader()
    assert talk.keys[-1] == "hidden.hide-hand"
    talk("no")
    assert talk.keys_of("no")[-1] == "turn.cover"
    talk("new game")
    assert talk.keys_of("yes")[-1] == "turn.cover"


def test_hiding_a_hand_in_mid_turn_wipes_the_screen_and_showing_it_brings_the_cover_back():
    talk = Talk("Mum,Theo", hands="private")
    for words in ("ready", "hide my cards from the screen", "yes"):
        talk(words)
    assert talk.last[0].clears
    talk("no")
    assert (talk.scene.hidden_seats, talk.scene.headphones) == ({MUM}, False)
    talk("show my cards on the screen")
    talk("yes")
    assert (talk.scene.phase, talk.scene.hand, talk.last[0].clears) == (Phase.COVERED, (), True)


def test_either_hand_can_be_asked_for_on_the_other_s_turn():
    talk = split()
    talk("Theo's hand")
    assert [line.audience for line in talk.seen_by(Place.MACHINE)] == [THEO]


def test_two_sighted_players_still_cover_their_hands_from_each_other():
    talk = split("Mum,Theo,Rosie")
    assert (talk.scene.phase, talk.scene.hidden_seats) == (Phase.COVERED, {MUM})


def test_the_shown_hand_stays_out_of_the_headphones_while_their_wearer_is_away():
    talk = split()
    for words in ("Mum has to go", "yes", "ready"):
        talk(words)
    assert talk.said("hand.you").audience == THEO
    assert (talk.scene.shows(THEO), talk.scene.speaks(THEO)) == (True, False)


def test_a_saved_game_keeps_the_hand_hidden_but_a_page_falls_back_on_the_cover():
    saved = decode_game(encode_game(split().conversation.game).encode())
    talk = Talk("", resume=saved)
    assert (talk.scene.hidden_seats, talk.scene.headphones) == ({MUM}, False)
    talk.conversation.equip(serving=True)
    assert (talk.scene.hidden_seats, talk.scene.hand) == (set(), ())


def test_the_game_s_own_voice_reads_only_the_hidden_hand_and_only_in_private():
    talk = Talk("Mum,Theo", hands="private")
    for words in ("hide my cards", "yes", "yes"):
        talk(words)
    for whose, secrets in ("Mum", {True}), ("Theo", set()):
        talk(f"{whose}'s hand")
        assert {item.secret for item in items_of(talk.last[0], talk.scene)} == secrets


def test_asking_for_what_is_on_offer_accepts_it():
    talk = with_reader()
    assert talk.keys_of("hide my cards from the screen") == ["hidden.done", "hidden.headphones"]
    assert talk.scene.hidden_seats == {MUM}


def test_a_doubtful_no_leaves_the_offer_open():
    talk = with_reader()
    talk("no", spoken=True, sure=False)
    talk("yes")
    assert talk.scene.hidden_seats == {MUM}


def test_naming_someone_else_does_not_accept_the_offer():
    talk = with_reader()
    assert talk.keys_of("hide Theo's cards") == ["hidden.hide-hand"]
    assert not talk.scene.hidden_seats
    talk("hide Theo's cards")
    assert talk.scene.hidden_seats == {THEO}
