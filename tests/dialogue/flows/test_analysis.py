"""The expert's questions, and the look back after a game."""

import random

import pytest
from support.talk import DECK, Talk, next_words

from gofish_voice import Ask, Match, Rank, Rules, parse_cards, parse_players
from gofish_voice.dialogue import AskFor
from gofish_voice.engine import review, sure_asks
from gofish_voice.language import load_language

# Ada: 9 9 4 4 K K A. Ben: 9 2 2 5 5 7 7. The pond begins with a four and then a king.
PHRASES = {
    "known.holds": ["who has twos?", "¿quién tiene doses?", "qui a des deux ?"],
    "asked_of.refused": [
        "what has Ben said no to?",
        "¿a qué ha dicho que no Ben?",
        "Ben a dit non à quoi ?",
    ],
    "asked_of.some": [
        "what has Ben been asked for?",
        "¿qué le han pedido a Ben?",
        "qu'a-t-on demandé à Ben ?",
    ],
    "why.no_hint": ["why?", "¿por qué?", "pourquoi ?"],
    "report.none_yet": ["where were we?", "¿por dónde íbamos?", "où en étions-nous ?"],
    "review.not_yet": ["how did I play?", "¿cómo he jugado?", "comment ai-je joué ?"],
}


def after_two_misses(code="en"):
    talk = Talk("Ada,Ben", deck=DECK, own_devices=True)
    talk("kings", seat=0)
    talk("twos", seat=1)
    talk("speak " + {"en": "English", "es": "Spanish", "fr": "French"}[code])
    assert talk.scene.language == load_language(code)
    return talk


@pytest.mark.parametrize(("at", "code"), list(enumerate(["en", "es", "fr"])))
def test_each_question_is_answered_for_the_asker_alone_and_is_no_move(at, code):
    talk = after_two_misses(code)
    for key, phrases in PHRASES.items():
        assert talk.keys_of(phrases[at], seat=0)[0] == key
        assert talk.seen_by(1) == []
    assert len(talk.asks) == 2


def test_asks_of_a_player_are_told_apart_from_asks_by_them():
    talk = after_two_misses()
    assert "kings" in talk("what has Ben been asked for?", seat=0)
    assert "twos" not in talk.said("asked_of.some").text
    assert "twos" in talk("what has Ben asked for?", seat=0)


def test_a_no_is_outdated_by_a_draw():
    talk = Talk("Ada,Ben", deck=DECK, own_devices=True)
    talk("kings", seat=0)
    assert talk.keys_of("what has Ben said no to?", seat=0)[1] == "asked_of.all_true"
    talk("twos", seat=1)
    assert talk.keys_of("what has Ben said no to?", seat=0)[1] == "asked_of.outdated"


def test_why_explains_a_hint_and_leaves_it_on_offer():
    talk = Talk(deck=DECK)
    assert talk("why?", spoken=True) == ""
    talk("hint")
    hinted = talk.said("hint.ask").about
    assert talk.keys_of("why?", spoken=True)[-1] == "why.chance"
    talk("yes")
    assert talk.asks[0] == hinted


def test_where_were_we_keeps_a_covered_hand_covered():
    talk = Talk("Ada,Ben", deck=DECK, hands="private")
    assert talk.keys_of("where were we?") == ["report.none_yet", "turn.cover"]
    talk("ready")
    assert talk.keys_of("where were we?") == ["report.none_yet", "hand.you", "turn.other"]


def test_a_review_finds_the_sure_ask_that_was_passed_up_and_the_best_turn():
    match = Match(
        parse_players("Ada,Ben"),
        Rules(hand_size=3),
        1,
        parse_cards("9H 9S 4C 2C KC 5C 7C 8C JC QC"),
    )
    nines, fours = Ask(1, Rank.NINE), Ask(1, Rank.FOUR)
    for ask in (fours, Ask(0, Rank.TWO), nines, fours, Ask(0, Rank.FIVE)):
        match.play(ask)
    assert review(match.rounds, 0).passed_up == {}
    assert review(match.rounds, 0).best.asks == [nines]
    match = Match(
        parse_players("Ada,Ben"), Rules(hand_size=2), 1, parse_cards("9H 2C 4C 5C 9S 7C 2D 8C JC")
    )
    for ask in (fours, Ask(0, Rank.TWO), fours, Ask(0, Rank.FIVE), nines):
        match.play(ask)
    found = review(match.rounds, 0)
    assert (found.passed_up, found.asks, found.hits) == ({Ask(1, Rank.TWO): nines}, 3, 0)


@pytest.mark.parametrize(
    "rules", [Rules(ranks=6), Rules(ranks=5, exact=True), Rules(ranks=6, pairs=True)]
)
def test_an_ask_that_is_called_sure_always_hits(rules):
    talk, rng, checked = Talk("Ada,Sam:easy,Maya:easy", rules=rules), random.Random(1), 0
    while not talk.match.is_over:
        for ask in sure_asks(talk.match.game.view(0)):
            assert talk.match.copy().play(ask)[0].given
            checked += 1
        talk(next_words(talk.scene, rng))
    assert checked
    assert talk.keys_of("how did I play?")[0] == "review.summary"
    assert len(talk.keys) <= 6
    assert talk.keys_of("how am I doing?") == ["report.record"]


@pytest.mark.parametrize(
    ("code", "mine", "known"),
    [
        ("en", "what have I already asked Ben for?", "what does Ben know about my hand?"),
        ("es", "¿qué le he pedido a Ben?", "¿qué sabe Ben de mis cartas?"),
        ("fr", "qu'est-ce que j'ai demandé à Ben ?", "qu'est-ce que Ben sait de ma main ?"),
    ],
)
def test_a_question_in_the_first_person_is_about_the_speaker(code, mine, known):
    rules, language = Rules(go_again=False), load_language(code)
    talk = Talk("Ada,Ben,Cy", rules=rules, own_devices=True, language=language)
    for seat, target in ((0, 1), (1, 2), (2, 0), (0, 2)):
        rank = talk.match.game.view(seat).hand[0].rank
        talk.conversation.act(AskFor(rank, target=target), seat)
    talk(mine, seat=0)
    told = [beat.message.details for beat in talk.beats if "asker" in beat.message.details]
    name = talk.conversation.state.narrator().name
    assert {(each["asker"], each["target"]) for each in told} == {(name(0), name(1))}
    talk(known, seat=0)
    assert [beat.message.details["name"] for beat in talk.beats] == [name(0)]


def after_a_round_of_three(code):
    """Ada asks Maya for fours. Sam asks Ada for threes, and Maya asks Sam, Ada and Sam again."""
    deck, language = "10H 10S 2C 10C 3C 3D 4H 5H 5D", load_language(code)
    talk = Talk("Ada,Sam:hard,Maya:hard", deck=deck, seed=3, language=language)
    talk.conversation.act(AskFor(Rank.FOUR, target=2))
    return talk


@pytest.mark.parametrize(
    ("code", "question", "pairs"),
    [
        ("en", "what did Maya ask Sam for?", [(2, 1), (2, 1)]),
        ("en", "what did Maya ask me for?", [(2, 0)]),
        ("en", "what did Sam ask Maya for?", []),
        ("en", "who asked Sam for threes?", [(2, 1)]),
        ("en", "has Sam said no to queens?", [(2, 1)]),
        ("en", "what did Maya ask for, Sam?", [(2, 1), (2, 0), (2, 1)]),
        ("es", "¿qué le pidió Maya a Sam?", [(2, 1), (2, 1)]),
        ("es", "¿qué me pidió Maya?", [(2, 0)]),
        ("es", "¿quién me pidió reinas?", [(2, 0)]),
        ("fr", "Maya a demandé quoi à Sam ?", [(2, 1), (2, 1)]),
        ("fr", "qu'est-ce que Maya m'a demandé ?", [(2, 0)]),
        ("fr", "qui m'a demandé des trois ?", [(1, 0)]),
    ],
)
def test_a_question_about_past_asks_keeps_to_the_asker_and_the_player_asked(code, question, pairs):
    talk = after_a_round_of_three(code)
    talk(question)
    told = [beat.message.details for beat in talk.beats if "asker" in beat.message.details]
    called = talk.conversation.state.narrator().called
    assert talk.keys[0].startswith("history.")
    assert [(each["asker"], each["target"]) for each in told] == [
        (called(asker), called(target)) for asker, target in pairs
    ]


@pytest.mark.parametrize(
    ("code", "question", "opening"),
    [
        ("en", "what have I been asked for?", "You have been asked"),
        ("es", "¿qué me han pedido?", "A ti te han pedido"),
        ("fr", "qu'est-ce qu'on m'a demandé ?", "On t'a demandé"),
    ],
)
def test_the_only_person_hears_of_herself_as_you(code, question, opening):
    assert after_a_round_of_three(code)(question).startswith(opening)


def test_at_a_shared_keyboard_the_holders_include_the_player_on_turn():
    talk = Talk("Ada,Ben", deck=DECK, hands="open")
    talk("kings")
    talk("twos")
    assert talk.keys_of("who has kings?")[0] == "known.holds"
    assert talk.keys_of("has anyone shown any kings?")[0] == "known.holds"


MUSINGS = {
    "en": [
        "I wonder if Sam has tens",
        "I bet Sam has tens",
        "I think Sam's got tens",
        "I know Sam has some tens",
        "Sam must have tens",
        "if Sam has tens I win",
        "does Sam still have tens",
        "Sam doesn't have tens, does he",
        "maybe I'll ask Sam for tens",
        "does Sam want tens",
        "do I ask Sam for tens?",
        "do you know if Sam has tens",
        "are there any tens left",
    ],
    "es": [
        "me pregunto si Sam tiene dieces",
        "seguro que Sam tiene dieces",
        "¿pido dieces?",
        "¿probamos con dieces?",
        "y si le pido dieces a Sam",
        "no sé si pedir dieces",
        "después le pido dieces a Sam",
    ],
    "fr": [
        "je me demande si Sam a des dix",
        "je demande des dix à Sam ?",
        "Sam demande des dix",
        "on tente les dix ?",
        "si je demande des dix il saura",
        "après je demanderai des dix à Sam",
    ],
}


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize("code", MUSINGS)
def test_thinking_aloud_about_an_ask_does_not_play_it(code, spoken):
    for words in MUSINGS[code]:
        talk = Talk(deck="10H 10S", language=load_language(code))
        talk(words, spoken=spoken)
        assert (words, len(talk.asks)) == (words, 0)


@pytest.mark.parametrize(
    ("code", "words", "key"),
    [
        ("en", "which player has a ten?", "holders.unknown"),
        ("en", "do you know if Sam has tens?", "holders.unknown"),
        ("en", "remind me where we are", "report.books_you"),
        ("en", "what did we ask Maya?", "asked_of.some"),
        ("en", "I don't want my cards shown", "hidden.needs_secrets"),
        ("es", "¿qué le falta a Sam?", "asked_of.refused"),
        ("es", "vuelve a mostrar mis cartas", "hidden.needs_secrets"),
        ("fr", "Sam a refusé quoi ?", "asked_of.refused"),
        ("fr", "j'ai fait des erreurs ?", "review.not_yet"),
    ],
)
def test_other_wordings_reach_the_same_answers(code, words, key):
    assert after_a_round_of_three(code).keys_of(words)[0] == key


@pytest.mark.parametrize(
    ("code", "question"),
    [
        ("en", "how am I doing against expert?"),
        ("es", "¿cómo voy contra experto?"),
        ("fr", "combien de parties j'ai gagnées contre expert ?"),
    ],
)
def test_asking_for_a_record_before_the_first_ask_does_not_change_the_level(code, question):
    talk = Talk("", language=load_language(code))
    talk("Ada")
    talk("Sam")
    dealt = talk.match
    assert talk.keys_of(question) == ["report.no_record_against"]
    assert talk.match == dealt
