"""Makes cards of entries: each a thing, a name or just a word, spelt as it was typed.

Only a thing gets an article and a plural, and only in a list that is mostly of things.
"""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import Prefix

from ...engine import SetupError
from ...language import CardKind, CardName, Language
from .entries import MAX_CARDS, MAX_LETTERS, MAX_OTHER_NAMES, Entry, plain
from .nouns import Nouns, nouns_of
from .open_pictures import picture_for, picture_named


def name_cards(entries: Sequence[Entry], language: Language) -> list[CardName]:
    if len(entries) > MAX_CARDS:
        raise SetupError("cards.errors.many_cards", most=MAX_CARDS)
    nouns = nouns_of(language)
    for entry in entries:
        _check(entry, nouns)
    entries = [_without_article(entry, nouns) for entry in _without_list_capitals(entries, nouns)]
    kinds = [entry.kind or _kind(entry, nouns) for entry in entries]
    uncounted = sum(entry.word.lower() in nouns.uncounted for entry in entries)
    is_of_things = kinds.count("thing") + kinds.count("name") + uncounted > len(entries) / 2
    words = [entry.word.lower() for entry in entries]
    cards = []
    for entry, kind in zip(entries, kinds, strict=True):
        card = _card(entry, kind, nouns, language)
        # In a lesson on plurals, "mouse" and "mice" are two cards.
        forms = {card.plural.lower(), nouns.singular(card.word.lower())} - {card.word.lower()}
        is_unsure = kind == "thing" and not forms.isdisjoint(words)
        is_among_words = not is_of_things and (kind == "thing" or not entry.has_photo)
        if not entry.kind and (is_unsure or is_among_words):
            card = _card(entry, "word", nouns, language)
        cards.append(replace(card, others=tuple(o for o in card.others if o not in words)))
    _check_apart(cards, entries)
    return [_also_as_pronounced(card, cards) for card in cards]


def _check_apart(cards: Sequence[CardName], entries: Sequence[Entry]) -> None:
    """No way of naming one card may name another."""
    seen: dict[str, CardName] = {}
    for card, entry in zip(cards, entries, strict=True):
        place = entry.place
        for form in (card.word, card.plural, *entry.others):
            if (first := seen.setdefault(form.casefold(), card)) is not card:
                key = "twice" if first.word.casefold() == card.word.casefold() else "shared"
                raise SetupError(f"cards.errors.{key}", word=form, other=first.word, place=place)


def _check(entry: Entry, nouns: Nouns) -> None:
    if not plain(entry.word):
        raise SetupError("cards.errors.no_word", place=entry.place)
    for text in (entry.word, entry.plural, entry.pronounced, *entry.others):
        if len(text) > MAX_LETTERS or len(entry.one) > 2 * MAX_LETTERS:
            raise SetupError("cards.errors.long_word", place=entry.place, most=MAX_LETTERS)
        if nouns.is_garbled(text):
            raise SetupError("cards.errors.garbled", place=entry.place, word=text)
    if len(entry.others) > MAX_OTHER_NAMES:
        raise SetupError("cards.errors.many_names", place=entry.place, most=MAX_OTHER_NAMES)


def _without_list_capitals(entries: Sequence[Entry], nouns: Nouns) -> list[Entry]:
    """Where every word has a capital, a capital says nothing, unless most are plainly names."""
    open_words = [entry.word for entry in entries if not entry.kind and entry.word[1:]]
    if len(open_words) < 2 or any(word[0].islower() for word in open_words):
        return list(entries)
    is_shouted = all(word == word.upper() for word in open_words)
    names = sum(map(nouns.is_name, open_words))
    # One person or pet among photos is enough: the others are likelier pets than things.
    are_names = names > (0 if all(entry.has_photo for entry in entries) else len(open_words) / 3)

    def recased(entry: Entry) -> Entry:
        word = entry.word.title() if is_shouted else entry.word
        is_own_spelling = word not in (word.title(), word.capitalize())  # "McKenzie"
        is_pet = entry.has_photo and not nouns.is_thing(nouns.singular(word.lower()))
        is_sentence = word.count(" ") > 1 and not word.istitle()
        if entry.kind or not word[1:] or is_own_spelling or is_sentence:
            return entry
        if are_names or is_pet or nouns.is_name(word):
            return replace(entry, word=word)
        usual = " ".join(map(nouns.with_usual_capitals, word.lower().split()))
        return replace(entry, word=usual, plural=entry.plural.lower())

    return list(map(recased, entries))


def _without_article(entry: Entry, nouns: Nouns) -> Entry:
    """An article shows that the word is a noun, and often its gender."""
    noun, gender = nouns.without_article(entry.word.lower())
    word = entry.word[-len(noun) :]
    if entry.kind or word == entry.word or word[0].isupper():  # "The Gruffalo"
        return entry
    is_amount = noun in nouns.uncounted or entry.word.lower().startswith(nouns.partitives)
    gender = gender if entry.gender is None else entry.gender
    return replace(entry, word=word, gender=gender, kind="word" if is_amount else "thing")


def _kind(entry: Entry, nouns: Nouns) -> CardKind:
    word = entry.word
    if entry.plural or entry.one or entry.gender is not None:
        return "name" if nouns.is_name(word) and not entry.plural else "thing"
    is_thing = nouns.is_thing(nouns.singular(word.lower()))
    # "Christmas tree", "T-shirt" and "TV" have their capitals as things.
    is_capital = word.istitle() and word[1:] and word.lower() not in nouns.everyday
    is_named_thing = is_thing and " " in word and word[0].isupper()
    if is_capital or (nouns.is_name(word) and not is_named_thing):
        return "name"
    return "thing" if is_thing else "name" if entry.has_photo and word[0].isupper() else "word"


def _card(entry: Entry, kind: CardKind, nouns: Nouns, language: Language) -> CardName:
    word, lower = entry.word, entry.word.lower()
    singular = lower if entry.plural and entry.plural.lower() != lower else nouns.singular(lower)
    known = nouns.built_in.get(singular)
    gender = entry.gender
    if gender is None:
        gender = known.gender if known else nouns.gender(singular)
    plural = one = word
    others = [*_spelt_out(lower, language), *(other.lower() for other in entry.others)]
    if kind == "thing":
        plural = entry.plural or _cased(known.plural if known else nouns.plural(singular), word)
        one = entry.one or nouns.with_article(_cased(singular, word), gender)
        others = others if singular == lower else [singular, *others]
    picture = picture_for(lower, language) or picture_for(singular, language)
    if entry.picture and not entry.photo:
        picture = picture_named(entry, language)
    elif kind == "name" or (kind == "word" and lower in nouns.everyday):
        picture = None
    return CardName(
        word,
        plural,
        one,
        tuple(dict.fromkeys(others)),
        picture=picture,
        proper=kind == "name",
        quoted=kind == "word",
        pronounced=entry.pronounced.lower() or None,
        gender=gender,
    )


def _cased(form: str, written: str) -> str:
    """Another form of a word, with the capitals that the word was given: "T-shirts"."""
    shared = Prefix.similarity(form, written.lower())
    return written[:shared] + form[shared:]


def _spelt_out(word: str, language: Language) -> list[str]:
    """How a number or a letter is said."""
    if word.isdecimal():
        return [language.number_words(int(word[:9]))]
    letters = dict(pair.split(":") for pair in language.entry("cards.nouns.letter_names").split())
    return [letters[word]] if word in letters else []


def _also_as_pronounced(card: CardName, cards: Sequence[CardName]) -> CardName:
    """A recognizer may write it that way, so it names the card, unless it could name another."""
    if not card.pronounced:
        return card
    forms = [form for each in cards for form in (each.word, each.plural, *each.others)]
    forms += [each.pronounced for each in cards if each.pronounced and each is not card]
    sound = card.pronounced.replace("-", "")
    is_taken = plain(sound).replace(" ", "") in {plain(form).replace(" ", "") for form in forms}
    return card if is_taken else replace(card, others=(*card.others, sound))
