import re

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
        ("Ada and ada", "names.duplicate"),
        ("A\x1bda", "engine.players.control"),
        ("Bo, Cy, Di, Ed, Flo, Gus, Lu", "engine.rules.many_seats"),
    ],
)
def test_bad_names_are_refused_with_the_reason(names, reason):
    talk = Talk("")
    assert talk.keys_of(names)[0] == reason
    assert talk.keys_of("Ada")[0] == "setup.hello"


def test_the_last_players_are_offered_again():
    talk = Talk("", settings={"players": parse_players("Ada,Sam:hard")})
    assert talk.keys[-1] == "setup.who_again"
    talk("yes")
    assert talk.match.players == parse_players("Ada,Sam:hard")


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
    talk(command)
    assert [choice.intent.verb for choice in talk.scene.choices] == ["yes", "no"]
    talk("no")
    assert talk.match is match
    assert not talk.conversation.is_closed
    talk(command)
    talk("yes")
    assert (talk.scene.phase, talk.conversation.state.waiting.prompt.key) == (phase, last)
    assert (talk.match is match) == (command == "quit")


def test_rules_change_at_once_before_the_first_ask():
    talk = Talk()
    assert "setup.variants" in talk.keys_of("let's play pairs, first to ten")
    assert (
        talk.match.rules == Rules(pairs=True, match_to=10) == talk.conversation.state.settings.rules
    )
    assert "rules.match" in talk.keys_of("what are the rules?")
    assert "two" in talk.said("rules.goal").text


def test_an_impossible_mix_is_refused():
    talk = Talk(rules=Rules(end="early"))
    assert talk.keys_of("let's play Authors") == ["engine.rules.authors_early"]
    assert talk.keys_of("deal twenty six cards each") == ["engine.rules.small_deck"]
    assert talk.match.rules == Rules(end="early")


def test_authors_at_two_seats_offers_a_third():
    talk = Talk(rules=Rules(authors=True))
    assert talk.keys[-1] == "setup.authors_two"
    talk("yes")
    assert len(talk.match.players) == 3


def test_a_rematch_is_offered():
    talk = Talk(rules=SHORT)
    talk.finish()
    assert talk.keys[-1] == "setup.rematch"
    first = talk.match
    talk("yes")
    assert talk.match.game.deck != first.game.deck
    talk.finish()
    assert talk.keys_of("no") == ["setup.goodbye"]


def test_a_match_runs_over_rounds():
    talk = Talk(rules=Rules(ranks=4, match_to=6))
    talk.finish()
    assert talk.all_keys.count("deal.round") == len(talk.match.rounds) > 1
    assert max(talk.match.scores) >= 6


def test_computers_alone_play_a_whole_match():
    assert Talk("Sam:easy,Maya:hard", rules=Rules(ranks=4, match_to=9)).match.is_over


@pytest.mark.parametrize(("winner", "level"), [(0, "hard"), (1, "easy")])
def test_a_run_of_results_brings_an_offer_to_move_the_level(winner, level):
    for seed in range(50):
        talk = Talk("Ada,Sam:medium", rules=SHORT, seed=seed, archive=Past(winner, winner))
        talk.finish()
        if talk.match.winners == (winner,):
            break
    assert talk.keys[-1] == ("setup.level_down" if winner else "setup.level_up")
    talk("yes")
    talk("yes")
    assert talk.match.players[1].level == level


def test_wins_and_books_are_kept_by_name():
    talk = Talk("ADA,Leo:easy", archive=Past(0, 1, 0))
    talk("how many games have I won?")
    assert re.search("ADA.*two.*three.*twenty-one", talk.said("report.record").text)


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
    talk("no")
    assert "Mia" in talk.said("setup.recap_another").text
    talk("no")
    talk("yes")
    assert talk.conversation.game.key == SHELF[2]


def test_an_unfinished_game_is_found_by_a_player_s_name():
    talk = Talk("Zoe,Sam:easy", archive=Shelf(*SHELF))
    assert talk.keys[0] == "setup.other_kept"
    talk("resume Mia's game")
    talk("yes")
    assert talk.conversation.game.key == SHELF[1]


@pytest.mark.parametrize(
    ("moves", "saving", "goodbye"),
    [
        (["nines"], True, "goodbye_unfinished.normal"),
        (["nines"], False, "goodbye_unfinished.unsaved"),
        ([], True, "goodbye.normal"),
    ],
)
def test_the_goodbye_tells_the_truth(moves, saving, goodbye):
    talk = Talk(deck=DECK)
    talk.conversation.equip(saving=saving)
    for words in (*moves, "quit"):
        talk(words)
    assert talk("yes") == talk.scene.language.text(f"wording.setup.{goodbye}")


def test_a_hand_size_never_keeps_a_game_from_being_dealt():
    talk = Talk("", kids=True)
    assert talk.keys_of("deal 13 cards each")[0] == "engine.rules.small_deck"
    for words in ("deal 9 cards each", "Mia", "two computers"):
        talk(words)
    assert len(talk.match.players) == 3


def test_one_remembered_player_is_asked_for_an_opponent():
    talk = Talk("", settings={"players": parse_players("Ada")})
    assert talk.keys_of("yes")[-1] == "setup.against_one"


@pytest.mark.parametrize("word", ["Kids!", "Pairs.", "Animals."])
def test_one_word_from_the_room_does_not_offer_to_end_a_game(word):
    talk = Talk(deck=DECK)
    talk("nines")
    assert not talk(word, spoken=True)
    assert talk(word)
