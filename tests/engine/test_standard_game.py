import random

import pytest
from support.stacked import hand, stacked_game

from gofish_voice.engine import (
    Ask,
    Asked,
    Booked,
    Drew,
    Fished,
    Game,
    IllegalAskError,
    Rank,
    Refilled,
    Refusal,
    RoundEnded,
    SatOut,
    SetupError,
    Suit,
    new_deck,
    parse_cards,
    shuffled_deck,
)

TWO, THREE, FOUR, FIVE, NINE, KING = (Rank(value) for value in (2, 3, 4, 5, 9, 13))


def kinds(events):
    return [type(event) for event in events]


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 7), (4, 5), (5, 5), (6, 5)])
def test_the_deal_goes_out_singly_from_the_first_seat(seats, each):
    deck = shuffled_deck(13, random.Random(1))
    game = Game(seats, deck)
    assert (game.turn, game.pond_size) == (0, 52 - seats * each)
    for seat in range(seats):
        assert set(game.view(seat).hand) == {deck[seat + seats * card] for card in range(each)}


def test_the_seat_left_of_the_dealer_gets_the_first_card_and_the_first_turn():
    deck = shuffled_deck(13, random.Random(1))
    game = Game(3, deck, dealer=0)
    assert game.turn == 1
    assert deck[0] in game.view(1).hand


@pytest.mark.parametrize("seats", [0, 1, 7])
def test_a_table_has_two_to_six_seats(seats):
    with pytest.raises(SetupError, match="2 to 6 seats"):
        Game(seats, new_deck(13))


def test_a_deck_must_be_whole():
    with pytest.raises(SetupError, match="each of its 52 cards once"):
        Game(2, (*new_deck(13)[1:], new_deck(13)[1]))


def test_a_hit_takes_every_card_of_the_rank_and_goes_again():
    game = stacked_game("9H 2C 3C", "9S 9D KC")
    assert game.play(Ask(1, NINE)) == [Asked(0, Ask(1, NINE), 2)]
    assert (hand(game, 0), hand(game, 1), game.turn) == ("2C 3C 9D 9H 9S", "KC", 0)


def test_a_miss_draws_in_secret_and_the_turn_moves_left():
    game = stacked_game("9H", "KC", "2C", pond="4D")
    asked, fished, drew = game.play(Ask(2, NINE))
    assert (asked.given, fished, str(drew.card)) == (0, Fished(0, False, None), "4D")
    assert [event.audience for event in (asked, fished, drew)] == [None, None, 0]
    assert drew not in game.view(1).history
    assert game.turn == 1


def test_a_catch_is_shown_and_goes_again():
    game = stacked_game("9H", "KC", pond="9D")
    assert game.play(Ask(1, NINE))[1] == Fished(0, True, *parse_cards("9D"))
    assert game.turn == 0


def test_a_draw_that_makes_another_book_still_ends_the_turn():
    game = stacked_game("9H 2C 2D 2H", "KC KD 3C 3D", pond="2S")
    assert kinds(game.play(Ask(1, NINE))) == [Asked, Fished, Drew, Booked]
    assert (game.books, game.turn) == (((TWO,), ()), 1)


def test_a_book_in_the_deal_is_laid_down_and_not_replaced():
    game = stacked_game("2C 2D 2H 2S 9H", "3C 4C 5C 6C 7C")
    assert (game.books[0], hand(game, 0), game.pond_size) == ((TWO,), "9H", 42)


def test_an_extra_go_with_no_cards_draws_one_to_ask_for():
    game = stacked_game("9H 9C 9D", "9S 2C 3C", pond="KD")
    assert kinds(game.play(Ask(1, NINE))) == [Asked, Booked, Refilled, Drew]
    assert game.view(game.turn).legal_asks() == [Ask(1, KING)]


def test_an_empty_hand_is_refilled_only_when_its_turn_comes():
    game = stacked_game("9H", "9S", "2C", pond="KD 4D")
    game.play(Ask(1, NINE))
    assert game.refusal(Ask(1, NINE)) == Refusal.TARGET_HAS_NO_CARDS
    game.play(Ask(2, NINE))
    assert (game.turn, hand(game, 1)) == (1, "4D")


def test_an_empty_hand_can_be_asked_when_no_other_has_cards():
    game = stacked_game("9H", "9S")
    game.play(Ask(1, NINE))
    assert kinds(game.play(Ask(1, NINE)))[:2] == [Asked, Fished]


def last_cards():
    return stacked_game("2C 2D 2H 3C", "2S 4C 4D 4H", "3D 3H 3S 5C", "4S 5D 5H 5S", ranks=4)


def test_with_no_pond_a_miss_just_ends_the_turn():
    game = last_cards()
    assert kinds(game.play(Ask(3, TWO))) == [Asked]
    assert game.turn == 1


def test_a_seat_with_no_cards_and_no_pond_sits_out_and_play_runs_to_the_last_book():
    game = last_cards()
    game.play(Ask(1, TWO))
    assert game.play(Ask(2, THREE))[-1] == SatOut(0)
    assert game.play(Ask(3, FOUR))[-1] == SatOut(1)
    assert game.play(Ask(3, FIVE))[-1] == RoundEnded(2, (2, 1, 1, 0))
    assert game.is_over
    assert game.refusal(Ask(0, TWO)) == Refusal.ROUND_OVER


@pytest.mark.parametrize(
    ("ask", "refusal"),
    [
        (Ask(0, TWO), Refusal.OWN_SEAT),
        (Ask(2, TWO), Refusal.NO_SUCH_SEAT),
        (Ask(-1, TWO), Refusal.NO_SUCH_SEAT),
        (Ask(1, THREE), Refusal.RANK_NOT_HELD),
        (Ask(1, KING), Refusal.RANK_NOT_IN_DECK),
        (Ask(1, TWO, Suit.HEARTS), Refusal.SUIT_NOT_ALLOWED),
    ],
)
def test_an_illegal_ask_is_refused_with_its_reason(ask, refusal):
    with pytest.raises(IllegalAskError) as caught:
        stacked_game("2C", "3C", ranks=6).play(ask)
    assert caught.value.refusal == refusal
