import pytest
from support.talk import DECK, Talk

from gofish_voice import Match, Rules, parse_players
from gofish_voice.saved import Result, SavedGame

SHORT = Rules(ranks=4)


class Past:
    def __init__(self, *winners, players="Ada,Sam:medium"):
        self._results = [Result(parse_players(players), (7, 6), (seat,)) for seat in winners]

    def unfinished_games(self):
        return []

    def results(self):
        return self._results


@pytest.mark.parametrize(
    ("answers", "players", "hands"),
    [
        (["Ada", "yes"], "Ada,Sam:medium", "private"),
        (["sam", "two expert computers"], "Sam,Maya:expert,Leo:expert", "private"),
        (["Ada", "no, my name is Ava", "hard"], "Ava,Sam:hard", "private"),
        (["Ada and Ben", "each other", "secret"], "Ada,Ben", "private"),
        (["Ada and Ben", "yes", "open hands"], "Ada,Ben,Sam:medium", "open"),
        (["Ada and Ben", "no", "one team"], "Ada+Ben,Sam:medium", "private"),
        (["kids game", "Mia", "yes"], "Mia,Sam:easy", "open"),
        (["Jack, Otto:master"], "Jack,Otto:master", "private"),
    ],
)
def test_set_up(answers, players, hands):
    talk = Talk("")
    for answer in answers:
        assert talk.match is None
        talk(answer)
    assert talk.match.players == parse_players(players)
    assert talk.scene.plan.hands == hands


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ("Ada and ada", "Two players"),
        ("A\x1bda", "control"),
        ("Bo, Cy, Di, Ed, Flo, Gus, Lu", "seats"),
    ],
)
def test_bad_names_are_refused_with_the_reason(names, reason):
    talk = Talk("")
    assert reason in talk(names)
    assert talk("Ada").startswith("Hello, Ada!")


def test_the_last_players_are_offered_again():
    talk = Talk("", settings={"players": parse_players("Ada,Sam:hard")})
    assert "Ada against Sam again" in talk.opening
    assert "Sam on hard" in talk("yes")


@pytest.mark.parametrize(
    ("command", "phase", "last"),
    [
        ("new game", "playing", "turn.you"),
        ("quit", "closed", ""),
        ("change players", "setup", "setup.who"),
        ("teach me", "playing", "lesson.first"),
        ("pairs", "playing", "turn.you"),
    ],
)
def test_leaving_a_game_is_confirmed(command, phase, last):
    talk = Talk(deck=DECK)
    talk("nines")
    match = talk.match
    assert "?" in talk(command)
    talk("no")
    assert talk.match is match
    assert not talk.conversation.is_closed
    talk(command)
    talk("yes")
    assert (talk.scene.phase, talk.conversation.state.waiting.prompt.key) == (phase, last)
    assert (talk.match is match) == (command == "quit")


def test_rules_change_at_once_before_the_first_ask():
    talk = Talk()
    assert "pairs" in talk("let's play pairs, first to ten")
    assert (
        talk.match.rules == Rules(pairs=True, match_to=10) == talk.conversation.state.settings.rules
    )
    assert "two cards of one kind" in talk("what are the rules?")


def test_an_impossible_mix_is_refused():
    talk = Talk(rules=Rules(end="early"))
    assert "cannot end early" in talk("let's play Authors")
    assert "too small" in talk("deal twenty six cards each")
    assert talk.match.rules == Rules(end="early")


def test_authors_at_two_seats_offers_a_third():
    talk = Talk(rules=Rules(authors=True))
    assert "every ask hits" in talk.opening
    talk("yes")
    assert len(talk.match.players) == 3


def test_a_rematch_is_offered():
    talk = Talk(rules=SHORT)
    assert talk.finish().endswith("Play again?")
    first = talk.match
    talk("yes")
    assert talk.match.game.deck != first.game.deck
    talk.finish()
    assert talk("no") == "Goodbye!"


def test_a_match_runs_over_rounds():
    talk = Talk(rules=Rules(ranks=4, match_to=6))
    assert "Round two." in talk.finish()
    assert max(talk.match.scores) >= 6


def test_computers_alone_play_a_whole_match():
    assert Talk("Sam:easy,Maya:hard", rules=Rules(ranks=4, match_to=9)).match.is_over


@pytest.mark.parametrize(("winner", "level"), [(0, "hard"), (1, "easy")])
def test_a_run_of_results_brings_an_offer_to_move_the_level(winner, level):
    for seed in range(50):
        talk = Talk("Ada,Sam:medium", rules=SHORT, seed=seed, archive=Past(winner, winner))
        transcript = talk.finish()
        if talk.match.winners == (winner,):
            break
    assert "Shall" in transcript
    talk("yes")
    talk("yes")
    assert talk.match.players[1].level == level


def test_wins_and_books_are_kept_by_name():
    talk = Talk("ADA,Leo:easy", archive=Past(0, 1, 0))
    assert talk("how many games have I won?") == (
        "ADA has won two of three games, and made twenty-one books."
    )


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("faster", "rate", 200),
        ("speed 500", "rate", 500),
        ("speed 900", "rate", 170),
        ("quieter", "volume", 80),
        ("be brief", "detail", "brief"),
        ("more detail", "detail", "teaching"),
        ("screen reader", "screen_reader", True),
        ("sounds off", "sounds", False),
        ("change voice", "voice", "john"),
    ],
)
def test_settings_change_in_mid_game(words, name, value):
    talk = Talk()
    talk.conversation.equip(voices=("ljspeech", "john"))
    assert talk(words)
    assert getattr(talk.conversation.state.settings, name) == value


class Shelf(Past):
    def __init__(self, *tables):
        super().__init__()
        self._games = [
            SavedGame(Match(parse_players(players), seed=9), key=players) for players in tables
        ]

    def unfinished_games(self):
        return self._games


SHELF = ("Ada,Sam:easy", "Ben+Mia,Sam:easy", "Cy,Sam:easy")


def test_each_unfinished_game_is_offered_in_turn():
    talk = Talk("", archive=Shelf(*SHELF))
    assert "Ben and Mia have no books" in talk("no")
    talk("no")
    talk("yes")
    assert talk.conversation.game.key == SHELF[2]


def test_an_unfinished_game_is_found_by_a_player_s_name():
    talk = Talk("Zoe,Sam:easy", archive=Shelf(*SHELF))
    assert talk.opening.startswith("This is a new game.")
    talk("resume Mia's game")
    talk("yes")
    assert talk.conversation.game.key == SHELF[1]


@pytest.mark.parametrize(
    ("moves", "saving", "goodbye"),
    [
        (["nines"], True, "Goodbye! You can finish this game next time."),
        (["nines"], False, "Goodbye! I am sorry that this game could not be saved."),
        ([], True, "Goodbye!"),
    ],
)
def test_the_goodbye_tells_the_truth(moves, saving, goodbye):
    talk = Talk(deck=DECK)
    talk.conversation.equip(saving=saving)
    for words in (*moves, "quit"):
        talk(words)
    assert talk("yes") == goodbye


def test_a_hand_size_never_keeps_a_game_from_being_dealt():
    talk = Talk("", kids=True)
    assert "too small" in talk("deal 13 cards each")
    for words in ("deal 9 cards each", "Mia", "two computers"):
        talk(words)
    assert len(talk.match.players) == 3


def test_one_remembered_player_is_asked_for_an_opponent():
    talk = Talk("", settings={"players": parse_players("Ada")})
    assert "against Sam" in talk("yes")
