"""The clips of each part, by row. A clip is a recipe, so that what is cached need not be made."""

import re
import zlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from gofish_voice.decks import Decks
from gofish_voice.dialogue import Context, Expecting, Lineup
from gofish_voice.engine import Player, Rules
from gofish_voice.language import load_deck, load_language
from gofish_voice.speech.audio.files import read_audio

from . import script, sound
from .phrases import LANGUAGES, card_word, phrases
from .script import ANIMALS, RANKS, Case
from .voices import ESPEAK, PIPER, speak

# Speech Commands' words, as a deck of one's own with real voices.
LONE_WORDS = (
    *("bed", "bird", "down", "happy", "house", "left", "marvin", "off", "right", "sheila"),
    *("tree", "wow", "zero"),
)
_NO_MOVE = (*LONE_WORDS, "cat", "dog", "go", "on", "up")
# Cut out of its sentence, such a word is a real ask or reply.
_SOUNDS_MEANT = re.compile(rf"\b({'|'.join(RANKS)}|yes|no|too|to$|for$)", re.IGNORECASE)
_QUESTIONS = {
    None: Expecting.ASK,
    "answer": Expecting.ANSWER,
    "check": Expecting.YES_NO,
    "name": Expecting.NAMES,
    "table": Expecting.YES_NO,
}


class Clip(NamedTuple):
    """`path` is a recording, or None for a synthetic voice. `draw` varies what `way` does to it."""

    case: Case
    path: Path | None = None
    way: Callable = sound.close
    draw: int = 0

    @property
    def key(self):
        return repr((self.case, self.path and self.path.name, self.way.__name__, self.draw))

    def samples(self, part, speech):
        rng = np.random.default_rng(zlib.crc32(self.key.encode()))
        if self.path:
            return self.way(read_audio(self.path), rng, part)
        case = self.case
        said = speak(case.words, case.voice, speech, case.language) if case.words else None
        return self.way(said, rng, part)


def context_of(case):
    rules = Rules(animals=case.deck == ANIMALS, exact=case.suit is not None)
    players, language = tuple(map(Player, case.players)), load_language(case.language)
    context = Context(players, 0, rules, _QUESTIONS[case.question], language=language)
    if case.question == "table":
        return replace(context, players=(), form=Lineup(case.players))
    if case.deck in (RANKS, ANIMALS):
        return context
    return replace(context, cards=_deck_of(case.deck, language))


@cache
def _deck_of(words, language):
    with TemporaryDirectory() as folder:
        listed = Path(folder, "words.txt")
        listed.write_text("\n".join(words), encoding="utf-8")
        return Decks().read(str(listed), language).kept.deck


def recorded_words(part, folder, deck, most=999):
    """Each as an ask at a table of two."""
    return [
        Clip(Case(words, speaker, "ask", words, None, "Sam", deck=deck), path)
        for path, words, speaker in _at_most(most, part.recordings(folder), deck)
    ]


def recorded(part, folder, words=None, most=999, question=None, meant=False):
    found = part.recordings(folder)
    return [
        Clip(Case(said, speaker, said if meant else None, question=question), path)
        for path, said, speaker in (_at_most(most, found, words) if words else found)
    ]


def heard(clips, way=sound.close, draws=1):
    clips = [each if isinstance(each, Clip) else Clip(each) for each in clips]
    return [clip._replace(way=way, draw=draw) for draw in range(draws) for clip in clips]


def no_move_words(part, most):
    return recorded(part, "many-words", _NO_MOVE, most)


def fitted_rows(part):
    cast, quick = script.FITTED, script.FITTED.quick_voices
    children = recorded_words(part, "child-words", RANKS) + recorded_words(
        part, "child-nouns", RANKS
    )
    adults = recorded_words(part, "adult-words", RANKS, 3) + recorded_words(
        part, "many-words", RANKS, 11
    )
    animals = recorded_words(part, "child-nouns", ANIMALS) + recorded_words(
        part, "many-words", ANIMALS, 8
    )
    own = recorded_words(part, "many-words", LONE_WORDS, 5)
    words = [*script.lone_words(cast.voices, RANKS, 104), *script.lone_words(quick, RANKS, 26)]
    alike = list(script.lone_words(quick, cast.alike_words, 26))
    asks = list(script.asks(cast, quick, RANKS, 52))
    other_asks = [
        *script.asks(cast, quick, ANIMALS, 26),
        *script.asks(cast, quick, cast.own_words, 13),
        *script.asks(cast, quick, RANKS, 13, suits=True),
        *script.unaddressed(cast, quick),
        *script.corrections(cast, quick),
        *script.asks(cast, quick, RANKS, 52, unusual=True),
    ]
    meant, unmeant = (
        [case for code in LANGUAGES for case in phrases(code, cast, *kinds)[:: 1 + (code != "en")]]
        for kinds in (("ask", "command", "reply", "setup", "correction"), ("talk",))
    )
    commands = list(script.commands(quick))
    near = list(script.near_misses(cast, quick[:5], 3))
    replies = recorded(part, "many-words", ("yes", "no"), 20, "check", meant=True)
    at_set_up = recorded(part, "many-words", ("yes", "no"), 20, "table", meant=True)
    at_set_up += [replace(case, question="table") for case in meant if case.question == "check"]
    asides = recorded(part, "many-words", _NO_MOVE, 1, "check")
    no_move, talk = no_move_words(part, 5), recorded(part, "chatter") + recorded(part, "talk")
    cardless = [
        each for each in recorded(part, "chatter") if not _SOUNDS_MEANT.search(each.case.words)
    ]
    at_check = [clip._replace(case=replace(clip.case, question="check")) for clip in cardless]
    names = list(script.introductions(cast, quick))
    lone_commands = script.lone_commands(quick[:5])
    lone_commands += recorded(part, "many-words", ("stop",), 16, meant=True)
    lone_names = list(script.lone_names(cast, quick[:5], 3))
    abroad = [case for code in script.NO_CARDS_ABROAD for case in _lone_abroad(code)]
    cards_abroad, words_abroad = ([c for c in abroad if bool(c.card) == x] for x in (True, False))
    noise = [Case("", "", question=question) for question in (None, "check", "name")]
    return {
        "cards": heard(children + adults)
        + heard(children, sound.in_room, 3)
        + heard(adults, sound.varied, 2),
        "other cards": heard(animals + own[::2]) + heard(animals + own, sound.varied),
        "synthetic cards": heard(words + alike, sound.varied),
        "asks": heard(asks[::3] + other_asks[::2]) + heard(asks + other_asks, sound.varied),
        "commands": heard(commands[::2]) + heard(commands, sound.varied),
        "replies": heard(replies[::2] + names)
        + heard([*replies, *script.answers(quick, 2), *names], sound.varied),
        "replies in rooms": heard(replies, sound.in_room, 3),
        "replies at set-up": heard(at_set_up[::2]) + heard(at_set_up[1::2], sound.varied),
        "fresh phrases": heard(meant[::3]) + heard(meant, sound.varied, 2),
        "fresh talk": heard(unmeant[::3]) + heard(unmeant, sound.varied, 2),
        "lone commands": heard(lone_commands[::2]) + heard(lone_commands[1::2], sound.varied),
        "cards abroad": heard(cards_abroad) + heard(cards_abroad, sound.in_room),
        "lone words abroad": heard(words_abroad) + heard(words_abroad, sound.in_room),
        "lone names": heard(lone_names[::2]) + heard(lone_names, sound.varied),
        "lone words": heard(no_move[::2] + asides) + heard(no_move[1::2], sound.varied),
        "near misses": heard(near[::2]) + heard(near[1::2], sound.varied),
        "nearly asks": heard(script.nearly_asks(quick[:4] + quick[:3]), sound.varied),
        "talk": heard(talk) + heard(talk, sound.varied),
        "scraps of talk": heard(cardless, sound.scrap_of_talk, 3)
        + heard(at_check, sound.scrap_of_talk),
        "noise": heard(noise, sound.no_speech, 8) + heard(noise, sound.household, 10),
        "scraps of noise": heard(noise[:2], sound.scrap, 60),
    }


def _lone_abroad(code):
    voices = cycle(("if_sara", "ljspeech", "im_nicola", "f2"))
    for word in script.NO_CARDS_ABROAD[code].split():
        yield Case(f"{word}.", next(voices), language=code)
    for card in load_deck(load_language(code), "playing").cards:
        for form in (card.word, card.plural):
            said = f"{form.capitalize()} ?"
            yield Case(said, next(voices), "ask", card.word, None, "Sam", language=code)


def reported_rows(part):
    cast, voices = script.REPORTED, script.REPORTED.voices
    children = recorded_words(part, "child-words", RANKS)
    adults = recorded_words(part, "adult-words", RANKS, 4) + recorded_words(
        part, "many-words", RANKS, 5
    )
    animals = recorded_words(part, "child-nouns", ANIMALS)
    words = list(script.lone_words(voices, RANKS, 26))
    unusual = list(script.asks(cast, voices, RANKS, 52, unusual=True))
    return {
        **dict(_language_rows(part, cast)),
        "Whole asks with unusual names, in rooms": heard(unusual, sound.in_room),
        "Children's number words, close": heard(children),
        "Adults' number words, close": heard(adults),
        "Children's number words, in rooms": heard(children, sound.in_room, 3),
        "Adults' number words, in rooms": heard(adults, sound.in_room),
        "Children's animal words": heard(animals),
        "Children's jack, king and ten": heard(recorded_words(part, "child-nouns", RANKS)),
        "Adults' words, in decks of one's own": _own_decks(part),
        "Yes and no, in rooms": heard(
            recorded(part, "many-words", ("yes", "no"), 12, "check", meant=True), sound.in_room
        ),
        "Lone ranks, in rooms": heard(words, sound.in_room),
        "Lone ranks, stuttered": heard(words, sound.stuttered),
        "Words that sound alike, in rooms": heard(
            script.lone_words(voices, cast.alike_words, 13), sound.in_room
        ),
        "Chatter": heard(recorded(part, "chatter")),
        "Chatter, in rooms": heard(recorded(part, "chatter"), sound.in_room),
        "Meetings and coffee orders": heard(recorded(part, "talk")),
        "Lone words that are no move": heard(no_move_words(part, 3)),
        "Household noise": heard([Case("", "")], sound.household, 20),
        "Near misses": heard(script.near_misses(cast, voices)),
        "A name alone": heard(script.lone_names(cast, voices)),
        "Tones, hum and hiss": heard([Case("", "")], sound.no_speech, 20),
    }


def _language_rows(part, cast):
    kinds = {
        "asks and commands": ("ask", "command"),
        "yes and no": ("reply",),
        "corrections": ("correction",),
        "set-up answers": ("setup",),
        "talk": ("talk",),
    }
    for code, language in LANGUAGES.items():
        said = {title: phrases(code, cast, *each) for title, each in kinds.items()}
        if code != "en":
            said["real words"] = list(_real_words(part, code))
        for title, cases in said.items():
            yield f"{language} {title}, close", heard(cases)
            yield f"{language} {title}, in rooms", heard(cases, sound.in_room)


def _real_words(part, code):
    """GCompris's ranks, and its animals in decks of one's own."""
    by_file = dict(zip([*map(str, range(2, 11)), *RANKS[9:]], RANKS, strict=True))
    animals = {}
    for path, words, speaker in part.recordings("other-words"):
        language, name = path.stem.split("_")
        if language == code and name in by_file:
            card = card_word(code, by_file[name])
            yield Clip(Case(words, speaker, "ask", card, None, "Sam", language=code), path)
        elif language == code and _is_animal(path):
            animals[words.removeprefix("un ").removeprefix("une ")] = path
    for start in range(3):
        deck = tuple(animals)[start::3]
        for word in deck:
            case = Case(word, code, "ask", word, None, "Sam", deck=deck, language=code)
            yield Clip(case, animals[word])


def _is_animal(path):
    name = path.stem[3:]
    return name.isalpha() and name not in ("card", "stop", "king", "queen")


def _own_decks(part):
    """GCompris's English animals, in two decks."""
    found = [each for each in part.recordings("other-words") if each.path.stem.startswith("en_")]
    nouns = [(each.path, each.path.stem[3:]) for each in found if _is_animal(each.path)]
    clips = []
    for half in (nouns[::2], nouns[1::2]):
        deck = tuple(word for _, word in half)
        clips += [Clip(Case(w, "", "ask", w, None, "Sam", deck=deck), path) for path, w in half]
    return clips


def _at_most(most, recordings, words):
    by_word = defaultdict(list)
    for each in sorted(recordings, key=lambda each: zlib.crc32(each.path.name.encode())):
        by_word[each.words].append(each)
    return [each for word in words for each in by_word[word][:most]]


def word_clips(part):
    """For the classifier: every rank and animal, and other words, each heard in several ways."""
    cast, quick = script.FITTED, script.FITTED.quick_voices
    children = recorded_words(part, "child-words", RANKS) + recorded_words(
        part, "child-nouns", RANKS
    )
    adults = recorded_words(part, "adult-words", RANKS) + recorded_words(
        part, "many-words", RANKS, 16
    )
    synthetic = [*script.lone_words(cast.voices, RANKS, 104), *script.lone_words(quick, RANKS, 78)]
    # Nobody recorded these, so there are as many of them only if each is heard more often.
    unrecorded = [case for case in synthetic if case.card in RANKS[-5:]]
    near = [each for each in script.near_misses(cast, quick, 3) if " " not in each.words]
    children += recorded_words(part, "child-nouns", ANIMALS)
    animals = [
        *script.lone_words(cast.voices[:11], ANIMALS, 65),
        *script.lone_words(quick, ANIMALS, 78),
    ]
    others = [
        *recorded(part, "many-words", (*_NO_MOVE, "yes", "no", "stop"), 8),
        *script.lone_words(quick, cast.alike_words, 26),
        *near,
        *(Case(f"{word}.", voice) for word, voice in zip(script.NO_CARDS * 3, cycle(quick[1:]))),
    ]
    draws = ((children, 8), (adults, 4), (synthetic, 2), (unrecorded, 5), (animals, 5), (others, 2))
    return list(dict.fromkeys(clip for clips, n in draws for clip in heard(clips, sound.varied, n)))


def speakers_with_takes(part):
    """For voice prints: for each speaker, several takes of each of several words."""
    speakers = defaultdict(lambda: defaultdict(list))
    for clip in recorded_words(part, "adult-words", RANKS):
        speakers[clip.case.voice][clip.case.card].append(clip)
    if not part.reported:
        # Piper says a word a little differently each time.
        for voice, deck in zip(
            PIPER[:2], (script.FITTED.alike_words[:8], ANIMALS[:8]), strict=True
        ):
            for word, mark in product(deck, (".", "?", "!", "...")):
                speakers[voice][word].append(Clip(Case(word.capitalize() + mark, voice)))
    return speakers


def noise_clips():
    """For the classifier of speech."""
    draws = {sound.household: 160, sound.scrap: 160, sound.no_speech: 50}
    # A case of its own, so that these are not the sounds that the judge is fitted to.
    return [clip for way, n in draws.items() for clip in heard([Case("", "", players=())], way, n)]


def transcribed(part, code):
    """For Parakeet's leanings: clips of one language whose words are known, mostly in rooms."""
    cast, noise = script.FITTED, [Case("", "", language=code)]
    said = phrases(code, cast, "ask", "command", "reply", "setup", "correction", "talk")
    # If most lone words are cards, it learns to write a card for any word that is unclear.
    names = load_language(code).text("hearing.speech.first_names").split()[::4]
    if code == "en":
        words = [clip for clip in word_clips(part) if clip.draw == 0 and clip.case.card]
        others = zip([*names, *script.NO_CARDS * 3], cycle(cast.quick_voices[:5]))
        said = [*said[::2], *(clip.case for clip in fitted_rows(part)["asks"][::3])]
        said += [Case(f"{word.capitalize()}.", voice) for word, voice in others]
        said += script.lone_commands(cast.quick_voices[:5])
        real = recorded(part, "many-words", (*_NO_MOVE, "yes", "no", "stop"), 10)
        clips = heard(said + real + recorded(part, "chatter")[::2] + words[::4], sound.varied)
    else:
        decks = (load_deck(load_language(code), name) for name in ("playing", "animals"))
        cards = [form for deck in decks for each in deck.cards for form in (each.word, each.plural)]
        lone = [f"{word.capitalize()}." for word in cards + script.LONE_ABROAD[code].split()]
        natural = cycle((*cast.phrase_voices[code], *cast.voices[::2]))
        quick = cycle((*ESPEAK[:3], PIPER[0], *ESPEAK[3:], PIPER[1]))
        words = [Case(word, next(natural), language=code) for word in lone * 2]
        again = [replace(case, voice=next(quick)) for case in said[::2] + words[::2]]
        talk = " ".join(case.words for case in said if not case.intent)
        others = sorted({*re.findall(r"\w{3,}", talk.lower()), *names} - {*cards})
        voices = cycle((*cast.phrase_voices[code], *ESPEAK[:2], *PIPER[:2]))
        words += [Case(f"{word.capitalize()}.", next(voices), language=code) for word in others]
        clips = heard(said[::2] + words + again, sound.varied)
    clips += heard(noise, sound.scrap, 20)
    # Draws of their own, so that the judge is not fitted to these very sounds.
    return [clip._replace(draw=1000 + at) for at, clip in enumerate(clips)]
