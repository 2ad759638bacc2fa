import itertools
from pathlib import Path

import pytest
from support.phrasebook import phrasebook

from gofish_voice import Rank, Rules, SetupError, Suit, parse_players
from gofish_voice.dialogue import (
    Context,
    Expecting,
    Lineup,
    check_names,
    decide,
    understand,
)
from gofish_voice.dialogue.understanding.grammar import grammar

ROWS = Path(__file__).with_name("phrases.tsv").read_text(encoding="utf-8").splitlines()


def at(players="Ada,Sam", expecting=Expecting.ASK, **rules):
    return Context(parse_players(players) if players else (), 0, Rules(**rules), expecting)


def reading(text, context, spoken=False):
    intent = understand(text, context, spoken)
    decision = decide(intent, context)
    if decision == "ignore":
        return [decision]
    rank, seat = getattr(intent, "rank", None), getattr(intent, "target", None)
    rank = rank.name.lower() if rank else "-"
    target = "-" if seat is None else context.players[seat].name
    return [decision, intent.verb, rank, target]


@pytest.mark.parametrize("row", [row for row in ROWS if not row.startswith("#")])
def test_phrase(row):
    phrase, *expected = row.split("\t")
    assert reading(phrase, at("Ada,Sam,Maya,Leo")) == expected


@pytest.mark.parametrize(
    ("phrase", "rank", "target"),
    [
        ("Jack, do you have any jacks", "jack", "Jack"),
        ("Jack, do you have a jack", "jack", "Jack"),
        ("jack jack", "jack", "Jack"),
        ("nines Jack", "nine", "Jack"),
        ("I want Jack's aces", "ace", "Jack"),
        ("will jack", "jack", "Will"),
        ("Will, do you have any nines", "nine", "Will"),
        ("Jack will you give me your nines", "nine", "Jack"),
        ("Jack I mean Will any twos", "two", "Will"),
        ("ZOE ANN any twos", "two", "Zoë Ann"),
        ("zoe, any Jack's?", "jack", "Zoë Ann"),
        ("mia 7", "seven", "Ben+Mia"),
        ("李明 7", "seven", "李明"),
    ],
)
def test_awkward_names(phrase, rank, target):
    assert reading(phrase, at("Ada,Jack,Will,Zoë Ann,Ben+Mia,李明")) == ["act", "ask", rank, target]


def test_a_child_called_jack_can_ask_for_a_jack():
    assert reading("jack", at("Jack,Sam")) == ["act", "ask", "jack", "Sam"]


@pytest.mark.parametrize(
    ("phrase", "rank"),
    [
        ("duckies", "two"),
        ("I want the cat one", "three"),
        ("you got dogs?", "four"),
        ("fishies", "five"),
        ("bunny bunny bunny", "seven"),
    ],
)
def test_how_children_talk(phrase, rank):
    assert reading(phrase, at(animals=True), spoken=True) == ["act", "ask", rank, "Sam"]


def test_go_fish_is_never_an_ask_for_fish():
    assert reading("go fish", at(animals=True), spoken=True) == ["ignore"]
    assert reading("fish", at(animals=True), spoken=True)[0] == "confirm"


@pytest.mark.parametrize("phrase", ["the nine of spades", "9s", "nine of hearts, no, spades"])
def test_exact_cards(phrase):
    intent = understand(phrase, at(exact=True))
    assert (intent.rank, intent.suit, intent.sure) == (Rank.NINE, Suit.SPADES, True)


@pytest.mark.parametrize(
    ("phrase", "changes"),
    [
        ("let's play pairs", {"pairs": True}),
        ("no more pairs", {"pairs": False}),
        ("first to ten", {"match_to": 10}),
        ("animals, first to twenty five", {"animals": True, "match_to": 25}),
        ("deal five cards each", {"hand_size": 5}),
        ("let's play with six ranks", {"ranks": 6}),
        ("don't show catches", {"show_catch": False}),
        ("the turn goes to the player who was asked", {"turn_to": "asked"}),
        ("let's take it in turns", {"go_again": False}),
        ("give Ada a head start", {"head_start": "Ada"}),
        ("no more head start", {"head_start": None}),
        ("please double check each ask", {"check_asks": True}),
        ("stop checking every ask", {"check_asks": False}),
        ("only listen for names", {"by_name": True}),
        ("stop listening for names", {"by_name": False}),
        ("turn off scanning", {"scan": False}),
        ("scan every three seconds", {"scan_seconds": 3}),
        ("speed three hundred and fifty", {"rate": 350}),
    ],
)
def test_changes(phrase, changes):
    assert dict(understand(phrase, at()).changes) == changes


@pytest.mark.parametrize(
    ("phrase", "lineup"),
    [
        ("I'm Ada.", Lineup(("Ada",))),
        ("josé and mary jane", Lineup(("José", "Mary Jane"))),
        ("Ben and Mia as a team", Lineup(("Ben", "Mia"), teams=(("Ben", "Mia"),))),
        ("Kris against two hard computers", Lineup(("Kris",), ((None, "hard"),) * 2)),
        ("Ada vs Sam and Maya, easy", Lineup(("Ada",), (("Sam", "easy"), ("Maya", "easy")))),
    ],
)
def test_introductions(phrase, lineup):
    assert understand(phrase, at("", Expecting.NAMES)) == lineup


@pytest.mark.parametrize("players", ["Ada,ADA", "Zoë,Zoe", "Ada,Ben+ada", "Help,B", "Nine,Sam"])
def test_names_that_cannot_be_told_apart_are_refused(players):
    with pytest.raises(SetupError, match="nickname"):
        check_names(parse_players(players), at().language)


@pytest.mark.parametrize("rules", [{}, {"animals": True}, {"exact": True}])
def test_every_wording_offered_to_a_recognizer_is_understood(rules):
    context = at(expecting=Expecting.YES_NO, **rules)
    book = phrasebook(context)
    meant = {
        phrase: command.verb
        for command in grammar(context.language).commands
        for phrase in command.say
    }
    for phrase in book.phrases:
        slots = [slot for slot in book.slots if f"{{{slot}}}" in phrase]
        for values in itertools.product(*(book.slots[slot] for slot in slots)):
            text = phrase.format(**dict(zip(slots, values, strict=True)))
            intent = understand(text, context, spoken=True)
            assert intent and intent.verb == meant.get(phrase, "ask"), text
            assert intent.sure or text == "fish", text
