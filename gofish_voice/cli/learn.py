"""`gofish learn`: teach the game how a player says a word, or have it forget their voice."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ..decks import Decks
from ..dialogue import AskFor, Command, Context, Verb, understand
from ..dialogue.understanding.words import name_key
from ..engine import SetupError, parse_players
from ..language import Deck, Language, Message, built_in_decks, load_deck
from ..speech.errors import SpeechError
from ..storage.voice_prints import TAKES_NEEDED, Take, VoicePrintError, VoicePrints
from .listening import from_microphone, interpreter_for, printable, tell

_QUIET_SECONDS = 0.6
_TABLE = Context(parse_players("Zz,Qq"))  # Any two, whose names are no word.


def run(args: argparse.Namespace) -> int:
    """With only a player, it says what is kept. Exits 1 if any file could not be used."""
    language, prints, name = args.language, VoicePrints(), args.player.strip()
    if not name:
        raise SetupError("hearing.learn.no_player")
    if args.forget and (args.word is not None or args.files or args.keep_learning):
        raise SetupError("hearing.learn.forget_alone")
    if args.files and args.word is None:
        raise SetupError("hearing.learn.no_word")

    def say(key: str, **slots: object) -> None:
        print(printable(language.text(f"hearing.learn.{key}", name=name, **slots)))

    try:
        if args.forget:
            say("forgotten" if prints.forget(name) else "nothing_kept")
            return 0
        word = None if args.word is None else _known_word(args.word, args.cards, language)
        prints.load(name)  # A damaged one is told of before anybody is asked to speak.
        if args.keep_learning is not None:
            prints.keep_learning(name, args.keep_learning)
            say("keeps_learning" if args.keep_learning else "stops_learning")
        if word is None:
            words = [f"{each} ({count})" for each, count in prints.words(name).items()]
            say(
                "kept" if words else "nothing_kept",
                words=language.listed(words),
                path=prints.path(name),
            )
            return 0
        counts = [prints.add(name, word, take) for take in _takes(args, word, language)]
    except VoicePrintError as fault:
        tell(fault, language)
        return 1
    except OSError as error:
        tell(Message("hearing.prints.cannot_save", cause=error.strerror), language)
        return 1
    if counts:
        lacking = TAKES_NEEDED - counts[-1]
        say("needs_more" if lacking > 0 else "learned", word=word, more=language.spell(lacking))
        say("what_is_kept")
    return int(len(counts) < (len(args.files) or 1))


def _known_word(typed: str, chosen: Deck | None, language: Language) -> str:
    """A card's word in the singular, "yes", "no", or a command as it was typed."""
    text = " ".join(typed.casefold().split())
    usual = [load_deck(language, "playing"), *built_in_decks(language).values(), *Decks().own()]
    cards = [card for deck in ([chosen] if chosen else usual) for card in deck.cards]
    by_form = {name_key(form, language): card for card in cards for form in card.others} | {
        name_key(form, language): card for card in cards[::-1] for form in (card.plural, card.word)
    }
    if card := by_form.get(name_key(text, language)):
        return card.word
    context = replace(_TABLE, language=language)
    intent = understand(text, context, spoken=True)
    if isinstance(intent, AskFor) and intent.rank and intent.sure and not chosen:
        return context.deck.card(intent.rank).word
    if not isinstance(intent, Command):
        raise SetupError("hearing.learn.unknown_word", word=printable(typed[:40]))
    is_reply = intent.verb in (Verb.YES, Verb.NO)
    return language.text(f"hearing.speech.{intent.verb}") if is_reply else text


def _takes(args: argparse.Namespace, word: str, language: Language) -> Iterator[Take]:
    from ..speech.audio.files import read_audio

    interpreter = interpreter_for(args, language)
    if not interpreter.prints:
        return
    for name in map(str, args.files):
        try:
            if take := interpreter.take(read_audio(name)):
                yield take
            else:
                tell(Message("hearing.learn.no_word_in_file", file=name), language)
        except SpeechError as error:
            tell(error, language)
    if not args.files:
        prompt = Message("hearing.learn.say", word=word, times=language.spell(TAKES_NEEDED))
        heard = from_microphone(
            args.microphone,
            lambda: tell(prompt, language),
            lambda samples: (interpreter.take(samples), _QUIET_SECONDS),
        )
        for number, take in enumerate(islice(filter(None, heard), TAKES_NEEDED), 1):
            tell(Message("hearing.learn.heard", number=number, of=TAKES_NEEDED), language)
            yield take
