"""What one phone can do by itself: a search over all that it may send, and the cheats it found."""

import random
from itertools import product

import pytest
from support.talk import DECK, Talk, next_words

from gofish_voice import Ask, Rank, Rules
from gofish_voice.dialogue import AskFor, Attendance, Command, Phase, Several, Topic, Verb
from gofish_voice.dialogue.intents import Lineup, RuleChange, SettingChange
from gofish_voice.dialogue.understanding.grammar import grammar
from gofish_voice.engine import shuffled_deck
from gofish_voice.language import load_language

TABLES = [
    ("Ada,Ben,Cy", {}),
    ("Ada,Ben,Cy", {"rules": Rules(pairs=True)}),
    ("Ada,Ben,Cy", {"hands": "open"}),
    ("Ada,Cy", {}),
    ("Ada,Sam:easy,Cy+Di", {"rules": Rules(exact=True, match_to=20)}),
    (
        "Ada,Ben,Cy",
        {"kids": True, "rules": Rules(pairs=True, ranks=9, hand_size=3), "hands": "private"},
    ),
]
YES = Command(Verb.YES)


def everything(talk):
    """Each kind of intent, with each name, seat and way that it can carry."""
    seats = [None, *range(len(talk.match.seats))]
    names = [None, "Gran", "Maya", *(n for player in talk.match.players for n in player.members)]
    goings = (Verb.LEAVE, Verb.JOIN, Verb.SKIP_PLAYER)
    plain = set(Verb) - {*goings, Verb.ASK, Verb.LINEUP, Verb.CHANGE_RULES, Verb.CHANGE_SETTING}
    yield from (Command(verb, target=seat) for verb in sorted(plain) for seat in (None, 0))
    for verb, topic in (Verb.HISTORY, Topic.REFUSED), (Verb.TURN, Topic.RECAP), (Verb.HAND, None):
        yield Command(verb, target=0, topic=topic)
    for rank in talk.match.rules.ranks_in_deck:
        yield from (AskFor(rank, target=0), Command(Verb.KNOWN, rank), Command(Verb.HAND, rank, 0))
    yield from (
        Lineup(("Cy", "Gran")),
        Lineup(computers=((None, None),)),
        RuleChange((("first", "Cy"),)),
    )
    yield Several((Command(Verb.UNDO), AskFor(Rank.TWO)))
    for verb, name, way in product(goings, names, (None, "computer", "pond", "team")):
        yield from (
            Attendance(verb, name, seat, way) for seat in (seats if name == "Gran" else [None])
        )
    for entry in grammar(load_language()).commands:
        if entry.changes and not {"#", "@", "$", "none"} & {
            str(value) for _, value in entry.changes
        }:
            yield (RuleChange if entry.verb == Verb.CHANGE_RULES else SettingChange)(entry.changes)


def cards(talk):
    game = talk.match.game
    return [game.view(seat).hand for seat in range(game.seats)], talk.match.scores, game.pond_size


def known_to(talk, seat):
    return [e for e in talk.match.game.events if e.audience in (None, seat)]


def twin_tables(players, options, rng):
    """Two games that differ only in cards that the last seat cannot see, while it waits."""
    rules, seat = options.get("rules", Rules()), players.count(",")
    while True:
        deck = list(shuffled_deck(rules.ranks, rng))
        other = [deck[-1], *deck[1:-1], deck[0]]
        twins = [
            Talk(players, deck=" ".join(map(str, each)), own_devices=True, **options)
            for each in (deck, other)
        ]
        for _ in range(rng.randrange(12)):
            awaited = twins[0].scene.waiting_for
            words = next_words(twins[0].conversation.scene(awaited), rng)
            for talk in twins:
                talk(words, seat=awaited)
        is_waiting = (
            twins[0].scene.waiting_for not in (None, seat) != twins[0].match.game.turn != seat
        )
        differs = deck[0].rank != deck[-1].rank
        if is_waiting and differs and known_to(twins[0], seat) == known_to(twins[1], seat):
            return twins, seat


def send(twins, seat, intent, before):
    told = [
        [
            beat.message
            for beat in talk.conversation.act(intent, seat)
            if beat.audience in (None, seat)
        ]
        for talk in twins
    ]
    assert cards(twins[0]) == before, intent
    assert told[0] == told[1], intent


@pytest.mark.slow
@pytest.mark.parametrize(("players", "options"), TABLES)
def test_off_turn_and_alone_a_seat_changes_no_cards_and_learns_none(players, options):
    rng = random.Random(players + str(options))
    twins, seat = twin_tables(players, options, rng)
    start, before = [talk.conversation.state for talk in twins], cards(twins[0])

    def play(sequence):
        for talk, state in zip(twins, start, strict=True):
            talk.conversation.state = state
        for intent in sequence:
            send(twins, seat, intent, before)
        return twins[0].conversation.state

    potent = []
    for intent in everything(twins[0]):
        after = play([intent])
        if any(
            getattr(after, part) != getattr(start[0], part)
            for part in ("game", "asides", "pause", "proposal")
        ):
            potent.append(intent)
            play([intent, YES, YES] if not after.asides else [intent, Command(Verb.NO), YES, YES])
    own = [each for each in potent if getattr(each, "name", "Cy") in (None, "Cy", "Di")]
    for _ in range(15):
        groups = (potent, own, [YES, Command(Verb.NO), Command(Verb.CONTINUE)])
        play([rng.choice(rng.choice(groups)) for _ in range(10)])
        assert twins[0].conversation.scene(seat) == twins[1].conversation.scene(seat)


@pytest.mark.parametrize(
    "words", ["no, not Ben", "Cy and Ada", "add a computer", "let Cy go first", "I'm Cyril"]
)
def test_a_fresh_deal_is_not_dealt_again_at_one_phone_s_word(words):
    talk = Talk("", own_devices=True)
    for answer in ("Ada, Ben and Cy against each other", "yes"):
        talk(answer)
    match = talk.match
    for said in (words, "yes", "yes"):
        talk(said, seat=2)
    assert talk.match == match
    assert match.players[2:]


def phones(players="Ada,Ben,Cy", **options):
    return Talk(players, own_devices=True, **options)


def test_a_hand_goes_to_the_pond_only_with_another_s_yes_and_comes_back_the_same():
    talk = phones()
    hand = talk.conversation.scene(2).hand
    for words in ("I have to go", "no", "yes", "yes"):
        talk(words, seat=2)
    assert talk.match.game.moves == ()
    assert "under the pond" in talk.conversation.scene(0).prompt
    talk("yes", seat=0)
    assert talk.match.game.hand_sizes[2] == 0
    talk("I'm back", seat=2)
    assert talk.conversation.scene(2).hand == hand


@pytest.mark.parametrize("players", ["Ada+Ben,Cy", "Ada+Ben,Sam:easy"])
def test_a_teammate_is_not_removed_by_the_team_s_own_phone(players):
    talk = phones(players)
    for words in ("Ben has to go", "yes", "yes"):
        talk(words, seat=0)
    assert talk.match.game.moves == ()
    talk("yes")
    assert talk.match.seats[0].absent == ("Ben",)


@pytest.mark.parametrize("goer", [1, 2], ids=["the one asked", "another"])
def test_leaving_cancels_no_ask(goer):
    talk = phones(deck="9H 9S", settings={"answer": True})
    talk("Ben, any nines?", seat=0)
    for words in ("I have to go", "yes", "I'm back"):
        talk(words, seat=goer)
    talk("here you go", seat=1)
    assert talk.asks == (Ask(1, Rank.NINE),)


@pytest.mark.parametrize("seat", [0, None], ids=["phones", "one machine"])
def test_the_hand_of_someone_who_is_away_cannot_be_probed(seat):
    talk = Talk("Ada,Ben", deck=DECK, hands="private", own_devices=seat is not None)
    for words in ("Ben has to go", "yes", "ready"):
        talk(words)
    talk("nines", seat=seat)
    assert talk.keys_of("undo", seat=seat) == ["undo.away"]
    talk("yes", seat=seat)
    assert len(talk.asks) == 1


def test_nobody_is_seated_at_the_hand_of_someone_who_is_away_unasked():
    talk = phones("Ada,Ben")
    for words in ("I have to go", "yes"):
        talk(words, seat=1)
    for words in ("deal Gran in", "no", "yes", "yes"):
        talk(words, seat=0)
    assert len(talk.match.game.moves) == 1


@pytest.mark.parametrize(
    "dodge",
    [
        ["pause"],
        ["pause", "ready"],
        ["no"],
        ["new game"],
        ["Ada, any nines?"],
        ["I have to go", "yes", "I'm back"],
        ["skip me"],
    ],
)
def test_nobody_cancels_a_vote_against_themselves(dodge):
    talk = phones(deck="9H 9S")
    talk("Ada has to go", seat=1)
    for words in dodge:
        talk(words.replace("Ada,", "Ben,"), seat=0)
    talk("yes", seat=2)
    assert talk.match.seats[0].absent == ("Ada",)


@pytest.mark.parametrize("how", ["pause", "rest"])
@pytest.mark.parametrize("answering", [False, True])
def test_a_pause_covers_a_secret_hand_as_a_hand_over_does(how, answering):
    talk = Talk("Mia,Ben", kids=True, hands="private", deck="2C 3C 4C 5C 6C 6D")
    for words in ("ready", "ducks", "ready") if answering else ("ready", "hint"):
        talk(words)
    hand, question = talk.scene.hand, talk.scene.question
    while talk.scene.phase != Phase.PAUSED:
        talk("pause") if how == "pause" else talk.note(talk.conversation.silence())
    assert talk.last[0].clears
    for words in (
        "my hand",
        "repeat",
        "hint",
        "why?",
        "what did I draw?",
        "louder",
        "ducks",
        "where were we?",
    ):
        talk(words)
        assert [line.audience for line in talk.last] == [None] * len(talk.last)
        assert talk.scene.hand == ()
    talk("ready")
    assert (talk.scene.hand, talk.scene.question) == (hand, question)
