"""What a language's dictionary and patterns know of a word: is it a thing, and what are its forms?

The dictionary gives each written form its lemma, and no part of speech. So a word is surely a
thing only if it has a plural there and no form of a verb or an adjective, or else has a picture.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from typing import Any

from simplemma.strategies import DefaultDictionaryFactory

from ...language import Language, built_in_decks
from .entries import SHAPES
from .open_pictures import picture_for


class Nouns:
    """Words are given in lower case, unless a method says otherwise.

    `everyday` words, such as "was", "big" or "jump", are never things or names.
    """

    def __init__(self, language: Language) -> None:
        self._language, self._rules = language, language.entry("cards.nouns")
        decks = built_in_decks(language).values()
        self.partitives = tuple(self._rules["partitives"])
        self.built_in = {card.word: card for deck in decks for card in deck.cards}
        self._things, self.uncounted, self.everyday, self._given_names = (
            frozenset(self._rules[name].split())
            for name in ("things", "uncounted", "not_things", "given_names")
        )

    def is_thing(self, noun: str) -> bool:
        """Whether it can surely be counted. In "red car" or "oso polar", one word decides."""
        words = self._before_link(noun).split()
        head = words[self._rules["head"]] if words else ""
        if noun in self.everyday or noun in self.uncounted or not head[1:]:
            return False
        if self._is_listed(noun):
            return True
        has_picture = picture_for(noun, self._language) is not None
        if words != [noun]:
            is_counted = self.is_thing(head) or (has_picture and self.has_plural(head))
            small = self._rules["small_words"].split()  # As in "cat is big" or "3 little pigs".
            return is_counted and not any(word in small or word.isdecimal() for word in words)
        forms = (re.sub(end, new, noun, count=1) for end, new in self._rules["other_forms"])
        is_only_noun = not any(form != noun and self._lemmas.get(form) == noun for form in forms)
        return self.has_plural(noun) and (has_picture or is_only_noun)

    def is_name(self, written: str) -> bool:
        """Of a word as it was typed. "Poppy" is a name, but "poppy" is a flower."""
        word = written.lower()
        if word in self.everyday or not word[1:]:
            return False
        if re.search(self._rules["names"], word):
            return True
        first = word.split()[0]
        is_common = self._lemmas.get(first, "A")[0].islower() or first in self.everyday
        is_common = is_common or self.is_thing(word)
        return written[0].isupper() and (first in self._given_names or not is_common)

    def is_garbled(self, written: str) -> bool:
        """Some Mac letters turn into other letters, and only the dictionary shows that."""
        with suppress(UnicodeError):
            meant = written.replace("'", "\u2019").encode("cp1252").decode("mac_roman")
            if meant != written and self._is_known(meant) and not self._is_known(written):
                return True
        return re.search(SHAPES["garbled"], written) is not None

    def has_plural(self, noun: str) -> bool:
        """The dictionary files some nouns under another word, as "gata" is under "gato"."""
        of_plural, lemma = self._lemmas.get(self.plural(noun)), self._lemmas.get(noun)
        has_picture = picture_for(noun, self._language) is not None
        return bool(of_plural and lemma) and (lemma == noun or (of_plural == noun and has_picture))

    def with_usual_capitals(self, word: str) -> str:
        """Only those that it always has: "I", "TV", "Monday"."""
        lemma = self._lemmas.get(word) or self._lemmas.get(word.title(), "")
        always = self._rules["capitals"].split()
        return next((each for each in (*always, lemma) if each.lower() == word), word)

    def without_article(self, text: str) -> tuple[str, int | None]:
        """ "La mano" gives "mano" and its gender. "A lot" stays whole."""
        for pattern, *gender in self._rules["articles"]:
            if match := re.match(f"(?:{pattern})(?=[^\\W\\d_]{{2}})", text):
                noun = text[match.end() :]
                one = self.singular(noun)
                is_noun = self.is_thing(one) or one in self.uncounted
                is_noun = is_noun or (" " not in one and self.has_plural(one))
                if is_noun and noun not in self._rules["after_no_article"].split():
                    return noun, next(iter(gender), None)
        return text, None

    def singular(self, noun: str) -> str:
        """Of a word that was listed in the plural, as "socks" often is."""
        if self._is_listed(noun):
            return noun
        words = noun.split()
        lemmas = [self._lemmas.get(word, word) for word in words]
        one_changed = ([*words[:at], lemma, *words[at + 1 :]] for at, lemma in enumerate(lemmas))
        candidates = (*one_changed, lemmas, [w.removesuffix("s") for w in words])
        singulars = (" ".join(each) for each in candidates if each != words and lemmas != words)
        fitting = (each for each in singulars if self._is_known(each) and self.plural(each) == noun)
        return noun if noun in self.everyday else next(fitting, noun)

    def plural(self, noun: str) -> str:
        rules = self._rules["plurals"]
        if self._rules["library"] == "inflect":
            return _rewritten(noun, rules) or str(_inflect().plural_noun(noun)).lower()
        head = self._before_link(noun)  # "Osos polares", but "camiones de bomberos".
        plurals = (_rewritten(word, rules) or word for word in head.split())
        return " ".join(plurals) + noun[len(head) :]

    def gender(self, noun: str) -> int:
        head, rules = noun.split()[0], self._rules["genders"]
        return next((int(gender) for pattern, gender in rules if re.search(pattern, head)), 0)

    def with_article(self, written: str, gender: int) -> str:
        by_pattern = _rewritten(written, self._rules["one"][gender])
        return by_pattern or str(_inflect().a(written))

    def _before_link(self, noun: str) -> str:
        return re.split(self._rules["links"], noun, maxsplit=1)[0]

    def _is_listed(self, noun: str) -> bool:
        """As a thing, in the language's own files."""
        is_always_plural = re.search(self._rules["not_plurals"], noun) is not None
        return noun in self.built_in or noun in self._things or is_always_plural

    def _is_known(self, text: str) -> bool:
        return all(word in self._lemmas or word.lower() in self._lemmas for word in text.split())

    @cached_property
    def _lemmas(self) -> Mapping[str, str]:
        code = self._rules["dictionary"]
        return DefaultDictionaryFactory(cache_max_size=1).get_dictionary(code) if code else {}


nouns_of = lru_cache(maxsize=2)(Nouns)


def _rewritten(text: str, rules: Sequence[Sequence[str]]) -> str | None:
    """By the first pattern that fits."""
    fitting = (rule for rule in rules if re.search(rule[0], text))
    return next((re.sub(pattern, new, text, count=1) for pattern, new in fitting), None)


@cache
def _inflect() -> Any:
    import inflect  # It takes seconds.

    return inflect.engine()
