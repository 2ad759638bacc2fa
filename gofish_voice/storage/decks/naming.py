"""Makes cards of entries. Letter case is never evidence, as a list may be typed in any.

A dictionary tells a name from a thing: "Ben" and "Priya" are not among its common words. A word
that it has both ways, such as "Jack", goes with most of the deck.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto

from simplemma.strategies import DefaultDictionaryFactory

from ...language import CardName, Language, built_in_decks, capitalized
from .entries import MAX_OTHER_NAMES, Entry, plain
from .inflection import gender_of, plural_of, with_article
from .open_pictures import picture_for

_DICTIONARIES = DefaultDictionaryFactory(cache_max_size=1)
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


class _Kind(Enum):
    THING = auto()
    NAME = auto()
    EITHER = auto()


def name_cards(entries: Sequence[Entry], language: Language) -> list[CardName]:
    namer = _Namer(language)
    entries = [namer.without_article(entry) for entry in entries]
    kinds = [namer.kind(entry) for entry in entries]
    counts = Counter(kinds)
    names = {_Kind.NAME, _Kind.EITHER} if counts[_Kind.NAME] > counts[_Kind.THING] else {_Kind.NAME}
    cards = [
        namer.name(entry) if kind in names else namer.thing(entry)
        for entry, kind in zip(entries, kinds, strict=True)
    ]
    return [_also_as_pronounced(card, cards) for card in cards]


def _also_as_pronounced(card: CardName, cards: Sequence[CardName]) -> CardName:
    """A recognizer may write it that way, so it names the card, unless it could name another."""
    taken = {
        plain(form or "")
        for each in cards
        for form in (
            each.word,
            each.plural,
            *each.others,
            None if each is card else each.pronounced,
        )
    }
    sound = (card.pronounced or "").replace("-", "")
    is_free = sound and plain(sound) not in {*taken, *(form.replace(" ", "") for form in taken)}
    return replace(card, others=(*card.others, sound)) if is_free else card


class _Namer:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._rules = language.entry("cards.nouns")
        self._lemmas: Mapping[str, str] = {}
        if code := self._rules["dictionary"]:
            self._lemmas = _DICTIONARIES.get_dictionary(code)
        decks = built_in_decks(language).values()
        self._built_in = {card.word.lower(): card for deck in decks for card in deck.cards}

    def without_article(self, entry: Entry) -> Entry:
        """ "La mano" says that it is a thing, and of which gender."""
        word = entry.word.lower()
        for pattern, *gender in self._rules["articles"]:
            if match := re.match(f"(?:{pattern})(?=[^\\W\\d_]{{2}})", word):
                given = next(iter(gender), None) if entry.gender is None else entry.gender
                word = word if entry.proper else word[match.end() :]
                return replace(entry, word=word, gender=given, proper=bool(entry.proper))
        return replace(entry, word=word)

    def kind(self, entry: Entry) -> _Kind:
        word = entry.word
        if entry.proper is not None:
            return _Kind.NAME if entry.proper else _Kind.THING
        if entry.plural and entry.plural.lower() != word:
            return _Kind.THING
        if re.search(self._rules["names"], word):
            return _Kind.NAME
        if word in self._built_in or picture_for(word, self._language):
            return _Kind.EITHER if entry.photo and word.title() in self._lemmas else _Kind.THING
        kinds = [self._kind_of_word(each) for each in _LETTERS.findall(word)]
        if kinds[:1] == [_Kind.NAME]:  # "Peppa Pig"
            return _Kind.NAME
        if _Kind.THING in kinds or not kinds:
            return _Kind.THING
        return _Kind.NAME if _Kind.NAME in kinds else _Kind.EITHER

    def name(self, entry: Entry) -> CardName:
        word = self._as_name(entry.word)
        gender = gender_of(word, self._language) if entry.gender is None else entry.gender
        return self._card(entry, word, word, word, gender, proper=True)

    def thing(self, entry: Entry) -> CardName:
        language = self._language
        singular = self._singular(entry.word) if not entry.plural else entry.word
        known = self._built_in.get(singular)
        if known and entry.gender in (None, known.gender):
            noun, plural, one, gender = known.word, known.plural, known.one, known.gender
        else:
            noun = self._as_thing(singular)
            gender = gender_of(noun, language) if entry.gender is None else entry.gender
            # The library would take a capital for a surname's, and give "Christmas puppys".
            plural = self._as_thing(plural_of(singular, language)) if noun[1:] else ""
            plural = plural or self._rules["letter_plural"].format(letter=noun)
            one = with_article(noun, gender, language)
        plural = self._as_thing(entry.plural.lower()) or plural
        entry = replace(entry, others=(*self._spelt_out(noun), *entry.others)[:MAX_OTHER_NAMES])
        if singular == entry.word:
            return self._card(entry, noun, plural, one, gender)
        return self._card(replace(entry, others=(noun, *entry.others)), plural, plural, one, gender)

    def _card(
        self, entry: Entry, word: str, plural: str, one: str, gender: int, proper: bool = False
    ) -> CardName:
        forms = () if proper else (word, self._singular(word))
        pictures = (picture_for(form, self._language) for form in forms)
        return CardName(
            word,
            plural,
            one,
            tuple(dict.fromkeys(other.lower() for other in entry.others)),
            picture=next(filter(None, pictures), None),
            proper=proper,
            pronounced=entry.pronounced.lower() or None,
            gender=gender,
            origin=self._language.tell(entry.place),
        )

    def _spelt_out(self, noun: str) -> list[str]:
        """How a number or a letter is said."""
        if noun.isdecimal():
            spoken = self._language.number_words(int(noun[:9]))
            return [spoken, *(plural_of(form, self._language) for form in (spoken, noun))]
        letters = dict(pair.split(":") for pair in self._rules["letter_names"].split())
        return [letters[noun.lower()]] if noun.lower() in letters else []

    def _kind_of_word(self, word: str) -> _Kind:
        lemma = self._lemmas.get(word)
        if not self._lemmas or not word[2:] or (lemma and lemma.isupper()):
            return _Kind.THING
        if re.search(self._rules["things"], word):
            return _Kind.EITHER
        if lemma is None or lemma.istitle():
            return _Kind.NAME
        return _Kind.EITHER if word.title() in self._lemmas else _Kind.THING

    def _singular(self, noun: str) -> str:
        """Of a word that was listed in the plural, as "socks" often is."""
        if noun in self._built_in or re.search(self._rules["not_plurals"], noun):
            return noun
        words = noun.split()
        lemmas = [self._lemmas.get(word, word) for word in words]
        one_changed = ([*words[:at], lemma, *words[at + 1 :]] for at, lemma in enumerate(lemmas))
        singulars = (" ".join(each) for each in (*one_changed, lemmas) if each != words)
        return next((each for each in singulars if plural_of(each, self._language) == noun), noun)

    def _as_name(self, name: str) -> str:
        small = self._rules["small_words"].split()
        return capitalized(
            _LETTERS.sub(lambda word: word[0] if word[0] in small else capitalized(word[0]), name)
        )

    def _as_thing(self, noun: str) -> str:
        """Capitals only where the word always has them: "TV", "T-shirt"."""

        def cased(match: re.Match[str]) -> str:
            word = match[0]
            lemma = self._lemmas.get(word.removesuffix("s"), "")
            if not word[1:] and (word == noun or word not in self._rules["small_words"].split()):
                return word.upper()
            is_initials = lemma[1:].isupper() and word in (lemma.lower(), f"{lemma.lower()}s")
            return lemma + word[len(lemma) :] if is_initials else word

        return _LETTERS.sub(cased, noun)
