import random

import pytest
from support.stacked import hand, stacked_game

from gofish_voice.engine import (
    Ask,
    Fished,
    Game,
    Rank,
    Refusal,
    Rules,
    SetupError,
    Suit,
    shuffled_deck,
)

TWO, NINE = Rank.TWO, Rank.NINE


def dealt(seats, **options):
    rules = Rules(**options)
    return Game(seats, shuffled_deck(rules.ranks, random.Random(3)), rules)


@pytest.mark.parametrize(
    "hands",
    [("9H 9C 9D", "9S 2C 3C"), ("9H 2C", "9S 9D")],
    ids=["booking one's last cards", "giving away one's last cards"],
)
def test_an_early_end_comes_with_an_empty_hand(hands):
    game = stacked_game(*hands, end="early")
    game.play(Ask(1, NINE))
    assert game.is_over


def test_an_early_end_comes_with_an_empty_pond():
    game = stacked_game("2C 2D 3C 3D 4C", "3H 4D 4H 5C 5D", "2H 2S 3S 4S 5H", ranks=4, end="early")
    game.play(Ask(2, Rank.THREE))
    assert not game.is_over
    game.play(Ask(1, TWO))
    assert (game.pond_size, game.is_over) == (0, True)


def test_an_exact_ask_takes_only_that_card():
    game = stacked_game("9H 2C", "9S 9D", exact=True)
    assert game.refusal(Ask(1, NINE)) == Refusal.SUIT_NEEDED
    game.play(Ask(1, NINE, Suit.SPADES))
    assert (hand(game, 0), hand(game, 1), game.turn) == ("2C 9H 9S", "9D", 0)


@pytest.mark.parametrize(("pond", "turn"), [("9C", 0), ("9D", 1)])
def test_only_the_exact_card_is_a_hit_or_a_catch(pond, turn):
    game = stacked_game("9H", "9S", pond=pond, exact=True)
    assert game.play(Ask(1, NINE, Suit.CLUBS))[0].given == 0
    assert game.turn == turn


def test_asking_for_ones_own_card_is_a_legal_bluff():
    game = stacked_game("9H", "9S", pond="2C", exact=True)
    game.play(Ask(1, NINE, Suit.HEARTS))
    assert (hand(game, 0), game.turn) == ("2C 9H", 1)


@pytest.mark.parametrize(("pond", "turn"), [("4D", 2), ("9D", 0)])
def test_the_asked_seat_plays_after_a_failed_fish(pond, turn):
    game = stacked_game("9H", "KC", "2C", pond=pond, turn_to="asked")
    game.play(Ask(2, NINE))
    assert game.turn == turn


def test_pairs_book_two_of_three_and_all_of_four():
    game = stacked_game("9H 9C 9D 3C 4C", "2C 2D 2H 2S 9S", pairs=True)
    assert (game.books, game.hand_sizes) == (((NINE,), (TWO, TWO)), (3, 1))
    game.play(Ask(1, NINE))
    assert game.books[0] == (NINE, NINE)


def test_a_round_can_be_over_from_the_deal():
    game = stacked_game(
        "2C 2D 3C 3D 4C 4D 5C 5D", "2H 2S 3H 3S 4H 4S 5H 5S", pairs=True, authors=True, ranks=4
    )
    assert (game.is_over, game.events[-1].books) == (True, (4, 4))


def test_authors_deals_the_whole_deck_evenly_or_not():
    game = dealt(5, authors=True)
    assert (game.events[0].hand_sizes, game.pond_size) == ((11, 11, 10, 10, 10), 0)


def test_every_ask_hits_in_authors_at_two_seats():
    game = dealt(2, authors=True)
    while not game.is_over:
        assert game.play(game.view(game.turn).legal_asks()[0])[0].given


@pytest.mark.parametrize(
    ("seats", "options", "each"),
    [(2, {"hand_size": 5}, 5), (2, {"ranks": 6}, 7), (3, {"ranks": 6}, 5), (6, {"ranks": 4}, 1)],
)
def test_hand_sizes_and_short_decks(seats, options, each):
    assert dealt(seats, **options).events[0].hand_sizes == (each,) * seats


def test_a_short_deck_counts_from_the_twos_up():
    assert {card.rank for card in dealt(2, ranks=5).deck} == {2, 3, 4, 5, 6}


def test_animals_change_nothing_but_the_words():
    assert dealt(3, animals=True).events == dealt(3).events


def test_an_unshown_catch_still_goes_again():
    game = stacked_game("9H", "KC", pond="9D", show_catch=False)
    assert game.play(Ask(1, NINE))[1] == Fished(0, True, None)
    assert game.turn == 0


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (3, {"authors": True, "end": "early"}, "cannot end early"),
        (3, {"authors": True, "hand_size": 5}, "deals the whole deck"),
        (6, {"hand_size": 9}, "deal 8 or fewer"),
        (2, {"hand_size": 26, "end": "early"}, "deal 25 or fewer"),
        (2, {"hand_size": 0}, "from 1 to 26"),
        (2, {"ranks": 3}, "from 4 to 13"),
        (2, {"ranks": 14}, "from 4 to 13"),
        (2, {"match_to": 0}, "from 1 to 500"),
        (2, {"end": "soon"}, "last-book or early"),
        (2, {"turn_to": "right"}, "left or to the asked"),
    ],
)
def test_an_impossible_mix_is_refused_with_its_reason(seats, options, reason):
    with pytest.raises(SetupError, match=reason):
        dealt(seats, **options)
