import re

import pytest
from support.talk import DECK, Talk

from gofish_voice import Ask, Rank, Rules


@pytest.mark.parametrize("words", ["undo", "scratch that", "that's not what I said"])
def test_an_ask_and_the_computer_s_turn_are_taken_back(words):
    talk = Talk(deck=DECK)
    hand = talk.scene.hand
    talk("kings")
    assert len(talk.asks) > 1
    assert talk.keys_of(words, spoken=True)[-1] == "turn.you"
    assert (talk.asks, talk.scene.hand) == ((), hand)
    assert "undo.nothing" in talk.keys_of("undo")


def test_a_new_ask_in_the_same_breath_goes_to_the_same_player():
    talk = Talk("Ada,Sam:hard,Maya:hard", deck="9H 9S 9D 4C 2C 2D")
    talk("Maya, any nines?")
    assert talk.keys_of("scratch that, fours", spoken=True)[:2] == ["undo.done", "ask.you"]
    assert talk.asks[0] == Ask(2, Rank.FOUR)


def test_a_doubtful_undo_is_checked():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("undo", spoken=True, sure=False)
    assert len(talk.asks) == 1


def test_undo_drops_a_pending_check_before_it_touches_a_move():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("kings", spoken=True, sure=False)
    talk("that's not what I said", spoken=True)
    talk("yes", spoken=True)
    assert talk.asks == (Ask(1, Rank.NINE),)


def test_it_is_too_late_once_another_person_has_asked():
    talk = Talk("Ada,Ben", deck=DECK, hands="open", own_devices=True)
    talk("kings", seat=0)
    talk("twos", seat=1)
    assert "undo.moved_on" in talk.keys_of("undo", seat=0)
    assert len(talk.asks) == 2


def test_with_secret_hands_another_phone_must_agree():
    talk = Talk("Ada,Ben", deck=DECK, own_devices=True)
    assert not talk.scene.free_take_back
    talk("kings", seat=0)
    assert "kings" in talk("scratch that, nines", seat=0)
    assert talk.keys == ["votes.ask"]
    talk("yes", seat=0)
    assert talk.asks == (Ask(1, Rank.KING),)
    talk("yes", seat=1)
    assert talk.asks == (Ask(1, Rank.NINE),)


def test_a_draw_behind_the_cover_goes_with_its_ask():
    talk = Talk("Ada,Ben", deck=DECK, hands="private")
    talk("ready")
    talk("kings")
    assert talk.keys_of("undo") == ["votes.ask"]
    talk("yes")
    assert "draw.secret" not in talk.keys_of("ready")
    assert talk.asks == ()


def test_the_ask_that_ended_a_game_does_not_count_as_a_result():
    for seed in range(30):
        talk = Talk(rules=Rules(ranks=4), seed=seed)
        talk.finish()
        if "undo.done" in talk.keys_of("undo"):
            break
    assert not talk.match.is_over
    assert talk.keys_of("how many games have I won?") == ["report.no_record"]


def test_a_record_tells_wins_with_take_backs_apart():
    talk = Talk("Ada,Sam:easy", rules=Rules(ranks=4, head_start="Ada", head_start_points=9))
    talk.finish()
    talk("how many games have I won?")
    assert [line.key for line in talk.last] == ["report.record"]
    for words in ("yes", "hint", "yes", "undo"):
        talk(words)
    talk.finish()
    assert talk.conversation.game.result.take_backs == (1, 0)
    talk("how many games have I won?")
    assert re.search("one game.*: one", talk.said("report.record_take_backs").text)


def test_an_ask_that_a_sibling_has_not_answered_is_withdrawn():
    talk = Talk("Mia,Ben", kids=True, deck="2C 3C 4C 5C 6C 6D")
    talk("ducks")
    talk("scratch that, dogs")
    assert talk.scene.question == (0, Ask(1, Rank.FOUR))
    assert talk.asks == ()


CORRECTIONS = {
    "en": [
        "not nines, kings",
        "No, that's wrong, I said kings",
        "I didn't say nines, I said kings",
    ],
    "es": ["nueves no, reyes", "No, eso está mal, dije reyes", "no dije nueves sino reyes"],
    "fr": ["pas des neuf, des rois", "non, c'est faux, j ai dit des rois", "je voulais dire rois"],
}


@pytest.mark.parametrize(("code", "words"), [(c, w) for c in CORRECTIONS for w in CORRECTIONS[c]])
def test_a_correction_replaces_the_ask(code, words):
    talk = Talk(deck=DECK, settings={"language": code})
    talk("9")
    talk(words, spoken=True)
    assert talk.asks[0] == Ask(1, Rank.KING)


@pytest.mark.parametrize(("words", "sure"), [("no, kings", True), ("not nines, kings", False)])
@pytest.mark.parametrize(("answer", "rank"), [("yes", Rank.KING), ("no", Rank.NINE)])
def test_a_doubtful_correction_moves_nothing_before_its_one_check(words, sure, answer, rank):
    talk = Talk(deck=DECK)
    talk("nines")
    talk(words, spoken=True, sure=sure)
    assert talk.asks == (Ask(1, Rank.NINE),)
    talk(answer, spoken=True)
    assert talk.asks[0] == Ask(1, rank)


@pytest.mark.parametrize("opening", ["No dije", "no quería pedir", "No pedí"])
@pytest.mark.parametrize("sure", [True, False])
def test_a_denial_with_no_comma_asks_for_any_card_but_the_one_played(opening, sure):
    talk = Talk(deck=DECK, settings={"language": "es"})
    talk("9")
    talk(f"{opening} reyes", spoken=True)
    assert talk.asks == (Ask(1, Rank.NINE),)
    talk("sí", spoken=True)
    assert talk.asks[0] == Ask(1, Rank.KING)
    talk(f"{opening} reyes", spoken=True, sure=sure)
    assert bool(talk.asks) != sure


def test_a_correction_after_a_refused_check_leaves_the_ask_before_it():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("nines", spoken=True, sure=False)
    talk("no", spoken=True)
    talk("No, I said kings", spoken=True)
    assert talk.asks[:2] == (Ask(1, Rank.NINE), Ask(1, Rank.KING))


def test_a_correction_after_a_take_back_is_the_new_ask():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("nines")
    talk("undo")
    talk("No, I said kings", spoken=True)
    assert talk.asks[:2] == (Ask(1, Rank.NINE), Ask(1, Rank.KING))


def test_a_correction_after_another_answer_is_checked():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("what's the score?")
    talk("No, I said kings", spoken=True)
    assert talk.asks == (Ask(1, Rank.NINE),)
    talk("yes", spoken=True)
    assert talk.asks[0] == Ask(1, Rank.KING)


def test_a_garbled_correction_is_checked_as_a_correction():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("No, I'd ask for kings, not nines", spoken=True)
    assert talk.asks == (Ask(1, Rank.NINE),)
    talk("yes", spoken=True)
    assert talk.asks[0] == Ask(1, Rank.KING)


def test_denying_a_card_that_was_never_asked_for_takes_nothing_back():
    talk = Talk(deck=DECK)
    talk("nines")
    talk("not aces, kings")
    talk("yes")
    assert talk.asks[:2] == (Ask(1, Rank.NINE), Ask(1, Rank.KING))
