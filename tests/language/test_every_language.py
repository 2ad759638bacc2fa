import random
import re
import shutil
from dataclasses import replace

import pytest
from support.phrasebook import phrasebook
from support.talk import Talk

from gofish_voice import Ask, Rules, SetupError, parse_players
from gofish_voice.cli.arguments import parse
from gofish_voice.dialogue import HARMLESS, AskFor, Context, Expecting, understand
from gofish_voice.dialogue.understanding.grammar import grammar
from gofish_voice.engine import SUITS
from gofish_voice.language import Language, built_in_decks, language_codes, load_deck, load_language
from gofish_voice.language.gaps import gaps

every_language = pytest.mark.parametrize("code", language_codes())
TABLES = [
    ("Ada,Sam:hard", {"rules": Rules(ranks=5, match_to=7)}),
    ("Ada+Zoe,Ben,Sam:easy", {"kids": True}),
    ("Ada,Ben", {"rules": Rules(ranks=4, exact=True), "hands": "private"}),
    ("Ada,Sam:easy,Maya:easy", {"rules": Rules(ranks=4), "settings": {"detail": "brief"}}),
    ("Ada,Ben", {"rules": Rules(ranks=4), "hands": "open", "settings": {"detail": "teaching"}}),
]


def an_ask(scene, rng):
    """In the language's own words: the wording that it gives as an example."""
    group, target = rng.choice(scene.hand), scene.context.players[rng.choice(scene.targets)]
    held = [card.suit for card in group.cards]
    suit = rng.choice([scene.deck.suit(suit) for suit in SUITS if suit not in held])
    card = scene.deck.exact.format(rank=scene.deck.card(group.rank).word, suit=suit)
    return f"{target.members[0]}, {card if scene.plan.rules.exact else group.plural}"


def is_plain(text):
    return re.fullmatch(r"[\w¿¡«][^{}|_<>]*[.!?»]", text) and "  " not in text


@every_language
def test_it_has_every_line_with_the_same_slots(code):
    assert [str(gap) for gap in gaps(load_language(code))] == []


@pytest.mark.slow
@every_language
@pytest.mark.parametrize(("players", "options"), TABLES)
def test_a_random_game_is_played_to_the_end(code, players, options):
    rng, talk = random.Random(code), Talk(players, language=load_language(code), **options)
    for _ in range(600):
        scene, book = talk.scene, phrasebook(talk.scene.context)
        if talk.match.is_over:
            break
        fillings = {slot: rng.choice(values) for slot, values in book.slots.items()}
        command = rng.choice(book.phrases).format(**fillings)
        intent = understand(command, scene.context)
        if intent and intent.verb in HARMLESS:
            talk(command)
        elif scene.context.expecting == Expecting.ASK:
            talk(an_ask(scene, rng))
        else:
            talk(scene.choices[0].phrase if scene.choices else an_ask(scene, rng))
    assert talk.match.is_over
    assert [line.text for line in talk.lines if not is_plain(line.text)] == []


@every_language
def test_every_built_in_card_can_be_asked_for_as_the_game_says_it(code):
    language = load_language(code)
    for deck in built_in_decks(language).values():
        rules = Rules(ranks=len(deck.ranks))
        talk = Talk(language=language, rules=rules, cards=replace(deck, cards=deck.cards[:13]))
        words, context = talk.conversation.state.wording().words, talk.scene.context
        for rank in rules.ranks_in_deck:
            example = words.of(words.example(Ask(1, rank)))
            assert understand(example, context, spoken=True) == AskFor(rank, target=1), example


@every_language
def test_a_card_with_its_article_is_an_ask(code):
    language, unheard = load_language(code), []
    for deck in (load_deck(language, "playing"), *built_in_decks(language).values()):
        context = Context(parse_players("Ada,Sam:easy"), language=language, cards=deck)
        for rank, card in zip(deck.ranks, deck.cards, strict=True):
            if understand(card.one, context, spoken=True) != AskFor(rank, target=1):
                unheard.append(card.one)
    assert unheard == []


@every_language
def test_each_wording_that_is_offered_gives_its_command(code):
    language, misread = load_language(code), []
    decks = (("sea", load_deck(language, "sea").title),)
    context = Context(parse_players("Ada,Ben,Sam:easy"), language=language, decks=decks)
    slots = dict.fromkeys(("number", "rate", "volume"), language.spell(90))
    slots |= {"name": "Ben", "ranks": context.deck.cards[-1].plural, "deck": decks[0][1]}
    for command in grammar(language).commands:
        for wording in () if command.when == "answer" else command.say:
            intent = understand(wording.format(**slots), context, spoken=True)
            changed = [name for name, _ in getattr(intent, "changes", ())]
            meant = (command.verb, True, [name for name, _ in command.changes])
            if not intent or (intent.verb, intent.sure, changed) != meant:
                misread.append(wording)
    assert misread == []


@every_language
@pytest.mark.parametrize("asked_in", language_codes())
def test_any_language_can_be_asked_for_in_any_other(code, asked_in):
    for wanted, (wording, _) in load_language(asked_in).entry("language.switch").items():
        if wording:
            talk = Talk(language=load_language(code))
            talk(wording, spoken=True)
            assert talk.scene.language.code == wanted, wording


def test_what_a_translation_lacks_is_listed_and_said_in_english(tmp_path):
    folder = shutil.copytree(load_language().folder, tmp_path / "xx")
    wording = folder / "wording.toml"
    text = wording.read_text(encoding="utf-8").replace('\nround = "Round {number}."', "")
    wording.write_text(text.replace("Hello, {people}!", "Hello, {gente}!"), encoding="utf-8")
    language = Language(folder)
    assert [str(gap) for gap in gaps(language)] == [
        "wording.setup.hello must use just these slots: people.",
        "wording.deal.round is missing.",
    ]
    assert language.text("wording.deal.round", number=2) == "Round 2."


@every_language
def test_a_slip_in_a_card_of_several_words_is_mended(code):
    language = load_language(code)
    deck = load_deck(language, "vehicles")
    context = Context(parse_players("Ada,Sam:easy"), language=language, cards=deck)
    rank = next(rank for rank in deck.ranks if " " in deck.card(rank).word)
    word = deck.card(rank).word
    assert understand(word[:-3] + word[-2:], context) == AskFor(rank, target=1)


@pytest.mark.parametrize("code", [code for code in language_codes() if code != "en"])
@pytest.mark.parametrize("flags", ["--ranks", "simulate", "models fly", "--text=1"])
def test_argparse_s_errors_are_translated(code, flags):
    language = load_language(code)
    with pytest.raises(SetupError) as refused:
        parse(flags.split(), language)
    assert not re.search("argument|choice|choose", language.tell(refused.value))
