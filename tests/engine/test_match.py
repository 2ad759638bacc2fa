import pickle

import pytest

from gofish_voice.engine import (
    Match,
    Player,
    Rules,
    SetupError,
    format_players,
    parse_cards,
    parse_players,
)
from gofish_voice.engine.match import find_winners

COMPUTERS = parse_players("Sam:hard,Kim:easy,Lee:expert")


def play_round(match):
    while not match.game.is_over:
        match.game.play(match.computer_ask())


@pytest.mark.parametrize(
    ("rules", "books", "totals", "winners"),
    [
        (Rules(), (5, 4, 4), (5, 4, 4), (0,)),
        (Rules(), (5, 5, 3), (5, 5, 3), (0, 1)),
        (Rules(tie_break=True), (5, 5, 3), (5, 5, 3), ()),
        (Rules(tie_break=True), (4, 4, 5), (9, 9, 8), (2,)),
        (Rules(match_to=10), (9, 4), (9, 4), ()),
        (Rules(match_to=10), (3, 10), (12, 14), (1,)),
        (Rules(match_to=10), (4, 9), (13, 13), ()),
    ],
)
def test_who_has_won(rules, books, totals, winners):
    assert find_winners(rules, books, totals) == winners


def test_a_match_adds_up_books_and_the_deal_moves_left():
    match = Match(COMPUTERS, Rules(match_to=30), seed=1)
    starters = []
    while True:
        starters.append(match.game.turn)
        play_round(match)
        if match.is_over:
            break
        match.next_round()
    assert starters[:4] == [0, 1, 2, 0]
    assert sum(match.scores) == 13 * len(match.rounds)
    assert match.scores[match.winners[0]] == max(match.scores) >= 30


def test_no_round_is_dealt_in_mid_round_or_after_the_end():
    match = Match(COMPUTERS, seed=1)
    for _ in range(2):
        with pytest.raises(SetupError):
            match.next_round()
        play_round(match)


def test_the_seed_fixes_the_deck_beneath_a_given_top():
    top = parse_cards("9h, 10C kd")
    first, again, other = (Match(COMPUTERS, seed=seed, deck=top).game.deck for seed in (1, 1, 2))
    assert first == again != other
    assert first[:3] == other[:3] == top


@pytest.mark.parametrize(
    ("deck", "reason"), [("2H 1X", "not a card"), ("2H 2h", "twice"), ("KD", "deck of 6 ranks")]
)
def test_a_bad_deck_is_refused(deck, reason):
    with pytest.raises(SetupError, match=reason):
        Match(COMPUTERS, Rules(ranks=6), deck=parse_cards(deck))


def test_a_person_has_no_computer_ask():
    with pytest.raises(ValueError, match="not a computer's turn"):
        Match(parse_players("Ada,Sam:hard")).computer_ask()


def test_players_are_read_and_written_in_one_line():
    players = parse_players(" Zoe\u0308  Ann ,Sam: HARD,Ben + Mia")
    assert players == (Player("Zoë Ann"), Player("Sam", "hard"), Player("Ben+Mia"))
    assert format_players(players) == "Zoë Ann,Sam:hard,Ben+Mia"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Ada,", "needs a name"),
        ("Ada+", "needs a name"),
        ("Sam:genius", "not a level"),
        ("Ben+Mia:easy", "team and a computer"),
        ("A\x1b[2Jda", "control characters"),
        ("A" * 31, "at most 30"),
        ("A+B+C+D+E+F+G", "at most 6"),
    ],
)
def test_bad_players_are_refused(text, reason):
    with pytest.raises(SetupError, match=reason):
        parse_players(text)


def test_a_copy_is_equal_and_plays_on_by_itself():
    match = Match(COMPUTERS, seed=1)
    match.game.play(match.computer_ask())
    twin, before = match.copy(), (match.game.events, match.game.view(0), match.computer_ask())
    assert twin == match != Match(COMPUTERS, seed=1)
    assert {match: "found"}[twin] == "found"
    play_round(twin)
    assert twin != match
    assert (match.game.events, match.game.view(0), match.computer_ask()) == before
    play_round(match)
    assert twin == match


def test_a_match_rewinds_to_any_ask_of_any_round():
    match, past = Match(COMPUTERS, Rules(ranks=5, match_to=6), seed=1), []
    while not match.is_over:
        if match.game.is_over:
            match.next_round()
        past.append(match.copy())
        match.game.play(match.computer_ask())
    assert len(match.rounds) > 1
    for asks, then in enumerate([match, *reversed(past)]):
        assert match.rewound(asks) == then
        assert match.rewound(asks).game.tabletop == then.game.tabletop
    with pytest.raises(ValueError):
        match.rewound(len(past) + 1)


def test_an_error_is_an_english_sentence_however_it_is_read():
    with pytest.raises(SetupError) as caught:
        Rules(ranks=3)
    error, sentence = caught.value, "There cannot be 3 ranks in the deck; choose from 4 to 13."
    assert str(error) == str(pickle.loads(pickle.dumps(error))) == sentence
