"""Whole sentences as people say them, in each state of the conversation."""

import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from gofish_voice import Rank, Rules, parse_players
from gofish_voice.dialogue import (
    AskFor,
    Attendance,
    Command,
    Context,
    Expecting,
    Lineup,
    RuleChange,
    Several,
    Topic,
    Verb,
    decide,
    is_question,
    understand,
)
from gofish_voice.dialogue.understanding import usual_wording
from gofish_voice.language import Language, load_language
from gofish_voice.language.deck import CardName, Deck

IN_PLAY = tomllib.loads(Path(__file__).with_name("in_play.toml").read_text(encoding="utf-8"))
STANDARD = Context(parse_players("Ada,Sam:easy"))
KIDS = replace(STANDARD, rules=Rules(animals=True), kids=True)
FAMILY = Context(parse_players("Mia,Ben+Jo,Sam:easy"), absent=("Zoë",))


def meaning(text, context, spoken=False):
    intent = understand(text, context, spoken)
    if decide(intent, context) == "ignore":
        return "talk"
    return " + ".join(
        f"{'ask' if part.sure else 'check'} {context.deck.card(part.rank).word}"
        if isinstance(part, AskFor)
        else part.verb
        for part in (intent.intents if isinstance(intent, Several) else [intent])
    )


@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize(("game", "meant"), [(g, m) for g in IN_PLAY for m in IN_PLAY[g]])
def test_phrases_in_play(game, meant, spoken):
    context, phrases = KIDS if game == "kids" else STANDARD, IN_PLAY[game][meant]
    assert {p: meaning(p, context, spoken) for p in phrases} == dict.fromkeys(phrases, meant)


@pytest.mark.parametrize(
    ("phrase", "intent"),
    [
        ("Ben has to go", Attendance(Verb.LEAVE, "Ben", 1)),
        ("I have to go", Attendance(Verb.LEAVE)),
        ("let the computer play for Mia", Attendance(Verb.LEAVE, "Mia", 0, "computer")),
        ("skip Jo's turn", Attendance(Verb.SKIP_PLAYER, "Jo", 1)),
        ("zoe's back", Attendance(Verb.JOIN, "Zoë")),
        ("deal josé in", Attendance(Verb.JOIN, "José")),
        ("can Tim join", Attendance(Verb.JOIN, "Tim")),
        ("Grandma can take Sam's place", Attendance(Verb.JOIN, "Grandma", 2, "computer")),
        ("put Grandma on Mia's team", Attendance(Verb.JOIN, "Grandma", 0, "team")),
        ("Ben has to go to the toilet", Command(Verb.PAUSE)),
        ("Ben has to go to the dentist on Friday", None),
        ("last five moves", Command(Verb.HISTORY, count=5)),
        ("how am I doing against expert?", Command(Verb.RECORD, level="expert")),
        ("resume Leo's game", Command(Verb.RESUME, name="Leo")),
        ("what is known about Sam", Command(Verb.KNOWN, target=2)),
        ("Sam, what's the score", Command(Verb.BOOKS)),
        ("Sam, how many cards do you have", Command(Verb.COUNTS, target=2)),
        ("Sam, do we have any sevens?", AskFor(Rank.SEVEN, target=2)),
        ("Have we got a seven, Sam?", AskFor(Rank.SEVEN, target=2)),
        ("Mia, do we have any sevens?", Command(Verb.HAND, Rank.SEVEN)),
        ("which words?", Command(Verb.WORDS)),
        ("let's play with dragons", Command(Verb.RULES, topic=Topic.DECKS, sure=False)),
        ("what are the keys", Command(Verb.MORE_HELP, topic=Topic.KEYS)),
        ("what rules are we using", Command(Verb.RULES, topic=Topic.IN_FORCE)),
        ("let's play with real cards", Command(Verb.CANNOT, topic="real-cards")),
        ("he's cheating", Command(Verb.REMARK, topic="cheating")),
        ("Sam, sorry I was away, any nines", AskFor(Rank.NINE, target=2)),
        ("Ben took mine so any nines Sam", AskFor(Rank.NINE, target=2)),
    ],
)
def test_who_and_what_a_sentence_is_about(phrase, intent):
    assert understand(phrase, FAMILY) == intent


def test_a_rule_is_changed_only_on_request():
    assert understand("can we play pairs?", STANDARD).sure
    assert not understand("pairs?", STANDARD).sure
    assert not understand("this is dull let's play pairs", STANDARD).sure
    assert understand("the animals are here", STANDARD) is None


@pytest.mark.parametrize(
    ("expecting", "meant", "phrases"),
    [
        (Expecting.YES_NO, "yes", ["yeah go on then", "yes that's the one", "I suppose so"]),
        (Expecting.YES_NO, "no", ["of course not", "no I didn't say that", "nope not the duck"]),
        (Expecting.YES_NO, "yes", ["I sure did", "Ya.", "yep, you got it right"]),
        (Expecting.YES_NO, "no", ["I said no", "that wasn't for you", "no, I'm still thinking"]),
        (Expecting.YES_NO, "yes", ["I did yeah", "course I did", "that's correct yes"]),
        (Expecting.YES_NO, "no", ["course not", "I don't think I did", "no that was someone else"]),
        (Expecting.YES_NO, "ask cat", ["no the cat", "scratch that, cats", "yes cats"]),
        (Expecting.RANK, "ask cat", ["um the kitty one I think"]),
        (Expecting.ANSWER, "go-fish", ["fish!", "nope no ducks go fish", "I haven't got a duck"]),
        (Expecting.ANSWER, "hand-over", ["yes I have a duck", "aww okay here you are"]),
        (Expecting.ANSWER, "undo + ask cat", ["scratch that, cats"]),
        (Expecting.ANSWER, "hand", ["do I have a duck"]),
        (Expecting.READY, "continue", ["ready when you are"]),
        (Expecting.TAKE, "skip", ["skip"]),
        (Expecting.TAKE, "talk", ["duck", "yes", "no", "what's the score"]),
        (Expecting.WAKE, "talk", ["hang on do you have a duck", "slower and louder"]),
    ],
)
def test_replies(expecting, meant, phrases):
    context = replace(KIDS, expecting=expecting)
    assert {p: meaning(p, context, True) for p in phrases} == dict.fromkeys(phrases, meant)


def test_a_yes_with_a_denial_is_not_sure():
    assert not understand("yes but not now", replace(KIDS, expecting=Expecting.YES_NO)).sure


@pytest.mark.parametrize("phrase", ["Again!", "again again", "one more", "can we play again"])
def test_again_is_another_game_only_between_games(phrase):
    over = replace(KIDS, expecting=Expecting.YES_NO, between_games=True)
    assert meaning(phrase, over) == "yes" != meaning(phrase, KIDS)


def test_a_busy_room_is_heard_only_by_name():
    context = replace(STANDARD, by_name=True)
    assert meaning("any nines", context, spoken=True) == "talk"
    assert meaning("any nines", context) == "ask nine"
    for phrase in ("um, Sam, any nines", "Go Fish, any nines", "Ada, any nines"):
        assert understand(phrase, context, spoken=True) == AskFor(Rank.NINE, target=1)
    assert meaning("yes", replace(context, expecting=Expecting.YES_NO), spoken=True) == "yes"


def test_a_key_is_not_speech():
    assert meaning("c", STANDARD) == "counts"
    assert meaning("C.", STANDARD, spoken=True) == "talk"
    assert meaning("mine", STANDARD) == "hand"
    assert meaning("Mine.", STANDARD, spoken=True) == "talk"


@pytest.mark.parametrize(
    "phrase",
    [
        "Mia is four and Ben is seven",
        "Mia's four and Ben's seven",
        "Mia (4), Ben (7)",
        "Mia and Ben, they are four and seven",
        "four year old Mia and her brother Ben who is seven and a half",
    ],
)
def test_ages_are_not_names(phrase):
    lineup = understand(phrase, Context(expecting=Expecting.NAMES))
    assert lineup == Lineup(("Mia", "Ben"), ages=(("Mia", 4), ("Ben", 7)))


@pytest.mark.parametrize(
    ("phrase", "intent"),
    [
        ("it's just me, Ada", Lineup(("Ada",))),
        ("Ben wants to play", Lineup(("Ben",))),
        ("Player 1 and Player 2", Lineup(("Player 1", "Player 2"))),
        ("hang on the phone's ringing", Command(Verb.PAUSE)),
        ("dinner is ready soon", None),
    ],
)
def test_only_names_become_players(phrase, intent):
    assert understand(phrase, Context(expecting=Expecting.NAMES)) == intent


def with_words(words):
    cards = tuple(CardName(word, f"{word}s", f"a {word}") for word in words)
    return replace(KIDS, cards=Deck("mine", cards, KIDS.deck.suits, "{suit} {rank}"))


def test_sound_alikes_are_never_guessed_between():
    context = with_words(["cat", "cap", "star", "start", "sink", "think"])
    assert [meaning(word, context) for word in ("cap", "think")] == ["ask cap", "ask think"]
    assert not understand("do you have a starr", context).sure


def test_letters_are_told_from_small_words():
    context = with_words("abciu")
    assert meaning("can I have a b", context) == "ask b"
    assert meaning("do you have an a please", context) == "ask a"
    assert meaning("is there an a in your hand", context) == "ask a"
    assert meaning("do you have a u", context) == "ask u"
    assert understand("what do I have", context) == Command(Verb.HAND)


def test_decks_are_chosen_by_title():
    context = replace(KIDS, decks=(("farm", "farm animals"), ("food", "food")))
    for phrase in ("let's play with farm animals", "can we use the farm animals deck?"):
        assert understand(phrase, context) == RuleChange((("cards", "farm"),))
    for phrase in ("food", "don't play with your food", "we need food"):
        assert understand(phrase, context) is None
    assert understand("what decks are there?", context).topic == Topic.DECKS
    assert understand("which words did Ada ask for", context) == Command(Verb.WORDS, target=0)


def test_a_whole_sentence_is_told_from_a_word():
    assert understand("I want a duck", KIDS).in_sentence
    assert not understand("Sam, ducks please", KIDS).in_sentence


def test_a_deck_of_peoples_own_words():
    words = ["fire engine", "stop sign", "Grandma", "honey", "ring", "wing", "crème brûlée"]
    context = with_words(words)
    for word in words:
        for phrase in (word, f"you haven't got any {word}s have you"):
            assert meaning(phrase, context, spoken=True) == f"ask {word}"
    assert meaning("I saw a fire engine today", context) == "talk"
    assert meaning("stop", context) == "stop"


def test_a_language_may_have_one_word_for_no_and_not(tmp_path):
    folder = shutil.copytree(STANDARD.language.folder, tmp_path / "xx")
    words = (folder / "grammar.toml").read_text(encoding="utf-8")
    twofold = words.replace('negations = "', 'negations = "nope ')
    (folder / "grammar.toml").write_text(twofold, encoding="utf-8")
    context = replace(STANDARD, language=Language(folder))
    assert meaning("any fives, nope, eights", context) == "ask eight"
    assert meaning("any fives nope eights", context).startswith("check")


def test_doubtful_intents_can_be_read_back():
    for phrase in ("Deal Grandma in.", "Skip Ben.", "Slower. Louder.", "Undo."):
        assert usual_wording(understand(phrase, FAMILY), FAMILY.language) == phrase


def test_questions_are_known_without_a_question_mark():
    assert is_question("um why is the sky blue", STANDARD.language)
    assert not is_question("the sky is blue", STANDARD.language)


def test_counting_aloud_is_no_ask():
    assert understand("Two, three, four.", Context(parse_players("Ada,Sam")), spoken=True) is None


def test_a_word_for_one_need_not_be_a_number():
    form = Lineup(("Ana",), ((None, "hard"),) * 2)
    context = Context(expecting=Expecting.NAMES, language=load_language("es"), form=form)
    assert understand("solo una máquina", context).computers == ((None, "hard"),)


def test_a_newcomer_who_is_only_guessed_at_is_checked():
    assert understand("count her in Grandma", FAMILY) == Attendance(
        Verb.JOIN, "Grandma", sure=False
    )


def test_a_mistyped_number_is_still_a_number():
    assert understand("first to fvie", STANDARD) == RuleChange((("match_to", 5),))


@pytest.mark.parametrize(
    ("code", "held", "either"),
    [
        ("en", "I've got two eights, have you got any?", "twos or threes?"),
        ("es", "tengo dos ochos, ¿tienes alguno?", "¿doses o treses?"),
        ("fr", "j'ai deux huit, tu en as ?", "des deux ou des trois ?"),
    ],
)
def test_an_ask_may_point_back_to_its_card_or_waver_between_two(code, held, either):
    context = replace(STANDARD, language=load_language(code))
    assert understand(held, context, spoken=True) == AskFor(Rank.EIGHT, target=1)
    assert understand(either, context) == AskFor(target=1)
