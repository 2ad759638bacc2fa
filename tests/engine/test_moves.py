"""Skipping, coming, going and taking back, and the rules that even out a family's game."""

from collections import Counter

import pytest
from support.stacked import hand, stacked_deck

from gofish_voice.engine import (
    Ask,
    Asked,
    DealtIn,
    Fished,
    HandReturned,
    Join,
    Joined,
    Leave,
    Left,
    Match,
    Player,
    Rank,
    Refusal,
    Return,
    Rules,
    SatOut,
    SetupError,
    Skip,
    Skipped,
    TakeBack,
    TookBack,
    advise,
    known_hands,
    parse_players,
)
from gofish_voice.engine.simulation import simulate
from gofish_voice.saved import Record, SavedGame, record_of

TWO, THREE, FOUR, FIVE, NINE, KING = (Rank(value) for value in (2, 3, 4, 5, 9, 13))
GRAN, KIM = Player("Gran"), Player("Kim", "expert")


def table(players="Ada,Ben,Sam:hard", *moves, pond="5C 6C 7C", seed=1, **options):
    seats = parse_players(players)
    hands = ["9H 2C", "9S 3C", "KC 4C", "KD 4D", "QC JC", "QD JD"][: len(seats)]
    rules = Rules(**({} if options.get("authors") else {"hand_size": 2}) | options)
    return played(Match(seats, rules, seed, stacked_deck(*hands, pond=pond)), *moves)


def played(match, *moves):
    for move in moves:
        match.play(move)
    return match


def finish_round(match):
    while not match.game.is_over:
        match.play(advise(match.game.view(match.game.turn)).ask)
    return match


def test_a_skip_passes_one_turn_and_is_no_ask():
    match = table()
    assert match.play(Skip(0)) == [Skipped(0)]
    assert (match.game.turn, match.game.asks, match.game.moves) == (1, (), (Skip(0),))


def test_a_leaver_s_cards_go_into_the_pond_and_the_seat_is_passed_over():
    match = table("Ada,Ben,Sam:hard", Skip(0), Ask(2, THREE))
    pond = match.game.pond_size
    assert match.play(Leave("ben")) == [Left(1, "Ben", None), HandReturned(1, 3)]
    assert (match.game.pond_size, match.game.view(0).targets()) == (pond + 3, [2])
    assert known_hands(match.game.tabletop).holds[1] == {}
    assert played(match, Skip(2), Skip(0)).game.turn == 2


def test_whoever_returns_in_the_same_round_gets_the_same_hand():
    match = table("Ada,Ben,Sam:hard", Leave("Ben"), Ask(2, NINE), TakeBack(0), Ask(2, TWO))
    for _ in range(5):
        assert hand(played(match, Return("Ben")).game, 1) == "3C 9S"
        match.play(Leave("Ben"))


def test_a_hand_that_was_given_up_is_drawn_last_and_the_rest_of_it_comes_back():
    deck = stacked_deck("2C 3C 4C 5C", "2D 2H 3D 3H", "4D 4H 4S 5D", pond="2S 3S 5H 5S", ranks=4)
    match = Match(parse_players("Ada,Ben,Mia"), Rules(ranks=4, hand_size=4), 1, deck)
    given_up = set(match.game.view(1).hand)
    match.play(Leave("Ben"))
    while match.game.pond_size > 3:
        assert not given_up & {*match.game.view(0).hand, *match.game.view(2).hand}
        match.play(advise(match.game.view(match.game.turn)).ask)
    back = set(played(match, Return("Ben")).game.view(1).hand)
    assert (len(back), back < given_up, match.game.pond_size) == (3, True, 0)


def test_a_leaver_from_an_old_save_keeps_books_and_is_dealt_a_new_hand():
    match = table("Ada,Ben,Sam:hard", Ask(1, NINE), Leave("Ada", shuffled=True), pairs=True)
    assert (match.game.turn, match.scores) == (1, (1, 0, 0))
    joined, dealt_in, dealt, *_ = match.play(Return("Ada"))
    assert (joined, dealt_in) == (Joined(0, "Ada", Player("Ada"), True), DealtIn(0, 2))
    assert (dealt.audience, match.game.away, match.game.turn) == (0, set(), 1)


def test_a_seat_that_sat_out_plays_again_from_a_leaver_s_cards():
    deck = stacked_deck("2C 3C 4C 5C", "2D 2H 2S 3D", "3H 3S 4D 5D", "4H 4S 5H 5S", ranks=4)
    match = Match(parse_players("Ada,Ben,Mia,Leo"), Rules(ranks=4, hand_size=4), 1, deck)
    played(match, Ask(1, TWO), Ask(1, THREE), Ask(2, THREE), Skip(0))
    assert SatOut(1) in match.game.events
    assert played(match, Leave("Leo"), Skip(2), Skip(0)).game.turn == 1


def test_a_newcomer_gets_the_last_seat_and_a_hand_from_the_pond():
    match = table("Ada,Ben", Join(GRAN), Skip(0), Skip(1))
    assert (match.game.turn, hand(match.game, 2), match.scores) == (2, "5C 6C", (0, 0, 0))


def test_a_stand_in_plays_the_hand_until_its_owner_is_back():
    match = table("Ada,Ben", Ask(1, NINE), Ask(1, TWO), Leave("Ben", KIM))
    assert (match.players[1], match.seats[1].owner.name) == (KIM, "Ben")
    assert match.computer_ask() == Ask(0, THREE)
    assert (match.refusal(Return("ben")), match.refusal(Join(Player("ben")))) == (
        None,
        Refusal.NAME_TAKEN,
    )
    assert played(match, Return("Ben")).players == parse_players("Ada,Ben")
    assert hand(match.game, 1) == "3C"


def test_a_team_plays_on_and_each_member_comes_back_alone():
    match = table("Ada,Ben+Mia")
    for move, playing in [
        (Leave("Ben"), "Mia"),
        (Leave("Mia", KIM), "Kim:expert"),
        (Return("Ben"), "Ben"),
        (Join(GRAN, 1), "Ben+Gran"),
        (Return("Mia"), "Ben+Mia+Gran"),
    ]:
        assert str(played(match, move).players[1]) == playing
    assert hand(match.game, 1) == "3C 9S"


def test_only_possible_ways_to_leave_and_join_are_allowed():
    def seats_open_to(player, match):
        return [seat for seat in (None, 0, 1, 2) if not match.refusal(Join(player, seat))]

    assert not table().refusal(Leave("Ben", KIM))
    assert not table().refusal(Leave("Ben"))
    assert not table("Ada,Ben").refusal(Leave("Ben", KIM))
    assert table("Ada,Ben").refusal(Leave("Ben")) == Refusal.TOO_FEW_SEATS
    assert not table("Ada,Ben+Mia").refusal(Leave("Ben"))
    assert seats_open_to(GRAN, table()) == [None, 0, 1, 2]
    assert seats_open_to(GRAN, table(authors=True)) == [0, 1, 2]
    assert seats_open_to(Player("Ada"), table()) == []


@pytest.mark.parametrize(
    ("match", "move", "refusal"),
    [
        (table(), Skip(1), "NOT_ON_TURN"),
        (table(), Leave("Gran"), "NO_SUCH_PLAYER"),
        (table(), Leave("Ben", GRAN), "NOT_A_COMPUTER"),
        (table(), Leave("Ben", Player("sam", "easy")), "NAME_TAKEN"),
        (table(), Return("Ben"), "NOT_AWAY"),
        (table(), Join(KIM, 0), "NOT_A_PERSON"),
        (table(), Join(GRAN, 3), "NO_SUCH_SEAT"),
        (table(), TakeBack(0), "NOTHING_TO_TAKE_BACK"),
        (table("Ada,Ben"), Leave("Ben"), "TOO_FEW_SEATS"),
        (table("A,B,C,D,E,F"), Join(GRAN), "TABLE_FULL"),
        (table("A+B+C+D+E+F,G"), Join(GRAN, 0), "TEAM_FULL"),
        (table(authors=True), Leave("Ben"), "NO_POND"),
        (table(authors=True), Join(GRAN), "NO_POND"),
        (table("Ada,Ben", hand_size=26), Join(GRAN), "POND_TOO_SMALL"),
        (table(hand_size=17, end="early"), Join(GRAN), "POND_TOO_SMALL"),
        (table(hand_size=14, match_to=20), Join(GRAN), "DECK_TOO_SMALL"),
        (table("Ada,Ben,Mia", Leave("Ben")), Ask(1, NINE), "AWAY"),
        (table("Ada,Ben,Mia", Leave("Ben")), Leave("Ben"), "AWAY"),
        (table("Ada,Ben,Mia", Leave("Ben")), Join(GRAN, 1), "AWAY"),
        (table("Ada,Ben", Ask(1, TWO), Ask(0, THREE)), TakeBack(0), "PLAY_MOVED_ON"),
        (table("Ada,Ben", Ask(1, TWO), Join(GRAN)), TakeBack(0), "PLAY_MOVED_ON"),
        (
            table("Ada,Ben", Ask(1, NINE), Ask(1, TWO), TakeBack(0)),
            TakeBack(0),
            "NOTHING_TO_TAKE_BACK",
        ),
        (finish_round(table(end="early")), Join(GRAN), "MATCH_OVER"),
    ],
)
def test_why_a_move_is_refused(match, move, refusal):
    assert match.refusal(move) == Refusal[refusal]


def test_a_take_back_undoes_the_computers_asks_too_and_they_forget():
    match, fresh = table("Ada,Sam:hard"), table("Ada,Sam:hard").game
    match.play(Ask(1, TWO))
    match.play(match.computer_ask())
    assert match.play(TakeBack(0)) == [TookBack(0)]
    game = match.game
    assert (game.turn, game.asks, len(game.moves)) == (0, (), 3)
    assert game.events == (*fresh.events, TookBack(0))
    assert [hand(game, 0), hand(game, 1)] == [hand(fresh, 0), hand(fresh, 1)]


def test_a_computer_does_not_use_an_ask_that_was_taken_back():
    def choices_before_and_after(seed):
        match = table("Ada,Sam:hard,Ben", Ask(2, NINE), seed=seed)
        return match.computer_ask(), played(match, TakeBack(0), Skip(0)).computer_ask()

    before, after = map(set, zip(*map(choices_before_and_after, range(30)), strict=True))
    assert (before, len(after)) == ({Ask(0, NINE)}, 4)


def test_each_take_back_reshuffles_the_pond_anew():
    match, drawn = table("Ada,Ben"), Counter()
    for _ in range(200):
        drawn[next(event.card for event in match.play(Ask(1, TWO)) if event.audience == 0)] += 1
        match.play(TakeBack(0))
    assert len(drawn) > 40
    assert max(drawn.values()) < 15


def test_the_ask_that_ended_the_match_can_be_taken_back():
    match = finish_round(table("Ada,Ben"))
    last = next(event for event in reversed(match.game.events) if type(event) is Asked)
    assert not played(match, TakeBack(last.seat)).is_over


def test_rewinding_counts_only_the_asks_that_stand():
    match = table("Ada,Ben", Ask(1, TWO), TakeBack(0), Ask(1, NINE), Join(GRAN))
    assert match.rewound(1) == table("Ada,Ben", Ask(1, TWO), TakeBack(0))


def test_later_rounds_are_dealt_to_whoever_is_there_and_the_start_moves_on():
    match = finish_round(table("Ada,Ben,Mia", Leave("Ben"), match_to=500))
    played(match, Join(GRAN)).next_round()
    assert (match.game.hand_sizes, match.game.turn) == ((2, 0, 2, 2), 2)
    played(finish_round(match), Return("Ben"), Leave("Gran")).next_round()
    assert (match.game.hand_sizes, match.game.turn, sum(match.scores)) == ((2, 2, 2, 0), 0, 26)


def test_a_result_credits_those_who_stayed_to_the_end():
    match = table("Ada,Ben,Sam:hard,Leo:easy", Leave("Ben", KIM), Join(GRAN, 2))
    game = SavedGame(finish_round(match))
    result = game.result
    assert result.players == parse_players("Ada,Ben,Gran,Leo:easy")
    assert game.plan.players == parse_players("Ada,Kim:expert,Gran,Leo:easy")
    gran = Record(1, 2 in result.winners, result.books[2])
    assert record_of("gran", [result]) == record_of("Gran", [result], against="easy") == gran
    assert record_of("Ben", [result]).games == record_of("Ada", [result], "hard").games == 0


@pytest.mark.parametrize(("turn_to", "seat"), [("left", 1), ("asked", 2)])
def test_without_going_again_a_catch_passes_the_turn_as_a_miss_does(turn_to, seat):
    match = table("Ada,Ben,Mia", Ask(2, TWO), pond="2D", go_again=False, turn_to=turn_to)
    assert match.game.turn == seat
    assert table("Ada,Ben", Ask(1, NINE), go_again=False).game.turn == 1


def test_a_catch_that_is_not_shown_and_earns_nothing_is_secret():
    match = table("Ada,Ben", Ask(1, TWO), pond="2D", go_again=False, show_catch=False)
    assert match.game.tabletop.history[-1] == Fished(0, False, None)


def test_exact_asks_without_going_again_need_pairs():
    assert Rules(exact=True, go_again=False, pairs=True).one_ask_a_turn
    with pytest.raises(SetupError, match="for ever"):
        Rules(exact=True, go_again=False)


def test_a_head_start_counts_once_and_can_decide_the_game():
    assert table("Ada,Ben+Mia", head_start="mia").scores == (0, 2)
    assert table("Ada,Ben", head_start="Mia").scores == (0, 0)
    loser = min((0, 1), key=finish_round(table("Ada,Ben")).scores.__getitem__)
    helped = table("Ada,Ben", head_start=("Ada", "Ben")[loser], head_start_points=10)
    assert finish_round(helped).winners == (loser,)
    match = finish_round(table("Ada,Ben", head_start="Ben", match_to=50))
    match.next_round()
    assert sum(match.scores) == 13 + 2


def test_a_simulation_gives_a_level_the_head_start():
    rules = Rules(ranks=5, head_start="easy", head_start_points=6)
    assert simulate(["expert", "easy"], 10, rules, seed=1).win_rates == (0, 1)
