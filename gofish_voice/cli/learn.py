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
from ..speech.audio.files import read_audio
from ..speech.errors import SpeechError
from ..storage.voice_prints import TAKES_NEEDED, Take, VoicePrints
from .listening import from_microphone, interpreter_for
from .printing import printable, say, warn

_QUIET_SECONDS = 0.6
_TABLE = Context(parse_players("Zz,Qq"))  # Two players whose names cannot be taken for words.


def run(args: argparse.Namespace) -> int:
    """With only a player, it says what is kept. Exits 1 if any file could not be used."""
    language, prints, name = args.language, VoicePrints(), args.player.strip()
    if not name:
        raise SetupError("hearing.learn.no_player")
    if args.forget and (args.word is not None or args.files or args.keep_learning):
        raise SetupError("hearing.learn.forget_alone")
    if args.files and args.word is None:
        raise SetupError("hearing.learn.no_word")

    if args.forget:
        say(language, _line("forgotten" if prints.forget(name) else "nothing_kept", name=name))
        return 0
    word = None if args.word is None else _known_word(args.word, args.cards, language)
    prints.load(name)  # Reports a damaged print before anybody is asked to speak.
    if args.keep_learning is not None:
        prints.keep_learning(name, args.keep_learning)
        key = "keeps_learning" if args.keep_learning else "stops_learning"
        say(language, _line(key, name=name))
    if word is None:
        words = language.listed(f"{each} ({n})" for each, n in prints.words(name).items())
        key = "kept" if words else "nothing_kept"
        say(language, _line(key, name=name, words=words, path=prints.path(name)))
        return 0
    counts = [prints.add(name, word, take) for take in _takes(args, word)]
    if counts:
        lacking = TAKES_NEEDED - counts[-1]
        key = "needs_more" if lacking > 0 else "learned"
        say(language, _line(key, name=name, word=word, more=language.spell(lacking)))
        say(language, _line("what_is_kept"))
    return int(len(counts) < (len(args.files) or 1))


def _line(key: str, **details: object) -> Message:
    return Message(f"hearing.learn.{key}", **details)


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


def _takes(args: argparse.Namespace, word: str) -> Iterator[Take]:
    language, interpreter = args.language, interpreter_for(args)
    if not interpreter.prints:
        return
    for name in args.files:
        try:
            if take := interpreter.take(read_audio(name)):
                yield take
            else:
                warn(language, _line("no_word_in_file", file=name))
        except SpeechError as error:
            warn(language, error)
    if not args.files:
        prompt = _line("say", word=word, times=language.spell(TAKES_NEEDED))
        heard = from_microphone(args, prompt, lambda said: (interpreter.take(said), _QUIET_SECONDS))
        for number, take in enumerate(islice(filter(None, heard), TAKES_NEEDED), 1):
            warn(language, _line("heard", number=number, of=TAKES_NEEDED))
            yield take
