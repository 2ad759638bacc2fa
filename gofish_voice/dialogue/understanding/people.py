"""Finds the names in a sentence about who is playing. They keep the spelling they were given.

A word is a name for what it is (the dictionary lacks it, or it has a capital in mid-sentence) or
for where it stands (alone in a list). It is never one just because nothing else explains it.
"""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from ...language import built_in_decks
from .context import Context
from .grammar import Grammar
from .numbers import read_number
from .words import Key, Token, as_name, fold, name_key, split_words

_CHUNKS = re.compile(r'[^\s,;:.!?"()&+/\u00a1\u00bf\u00ab\u00bb\u2026\u201c\u201d\u2013\u2014]+|\S')
_SPELT = re.compile(r"(?<![\w'-])[^\W\d](?:[-. ] ?[^\W\d]){2,}(?![\w'-])")
_SPELT_WITH_COMMAS = re.compile(r"(?<![\w'-])[^\W\d](?:, [^\W\d]){2,}(?![\w'])")
_LONGEST_TITLE = 6
_END = Token("", after_stop=True)
_BEFORE_NAMES = ("lead", "join", "against", "i_am", "rename", "role", "only", "also", "no")


def tokens_with_names(text: str, context: Context, spoken: bool) -> list[Token]:
    """A name that may be only a word is not `sure`. A word that ends a clause is also "word."."""
    known, table = context.grammar, context.grammar.phrases["table"]
    text = text.replace("\u2019", "'")
    # Typed, "A, B, C" could also be three players.
    if spoken or any(each.meaning == "rename" for each in table.find(known.tokens(text))):
        text = _SPELT_WITH_COMMAS.sub(lambda m: m[0].replace(",", ""), text)
    words = _words(_SPELT.sub(lambda m: "=" + re.sub(r"\W", "", m[0]).title(), text), context)
    noise = known["fillers"] - table.words
    words = _whole_names(words, known)
    words = [word for word in words if word.word not in noise or word.person or word.after_stop]
    found = table.find(words)
    opens = {0} | {each.end for each in found if each.meaning in _BEFORE_NAMES}
    closes = {len(words), *(p.start for p in found if p.meaning not in ("anyone", "nobody"))}
    closes |= {at for at, word in enumerate(words) if "<verb>" in word.kinds}
    stops = {at for at, word in enumerate(words) if word.after_stop}
    places = {at for at in opens | stops if at + 1 in closes | stops}
    read = [
        _by_place(word, known, after) if at in places and not word.person else word
        for at, (word, after) in enumerate(pairwise([*words, _END]))
    ]
    # Whoever gives one name a capital gives them all one, as a recognizer does.
    is_cased = spoken and not text.islower()
    has_capitals = is_cased or any("<capital>" in word.kinds and word.person for word in read)
    # A recognizer writes "Violette et prune", so a bare list is asked about.
    is_list = spoken and all(word.person or word.word in known["joiners"] for word in read)
    for at, (word, after) in enumerate(pairwise([*read, _END])):
        is_known = word.word in known.relatives or "<seated>" in word.kinds
        if has_capitals and word.written.islower() and not is_known:
            word = replace(word, sure=False) if is_list and read[1:] else replace(word, person=None)
        is_last = after.after_stop or after.person or after.word in known["joiners"]
        read[at] = word.marked(f"{word.word}.") if is_last else word
    return read


def _words(text: str, context: Context) -> list[Token]:
    known, language = context.grammar, context.language
    seated = {fold(name): name for name in context.form.people} if context.form else {}
    words: list[Token] = []
    gap = "."
    for chunk in (part for each in _CHUNKS.findall(text) for part in _unelided(each, known)):
        keys = ("&",) if chunk in "&+" else name_key(chunk, language)
        if not keys:
            gap += chunk
            continue
        # A capital says nothing where a sentence starts, or where every word has one.
        is_marked = chunk[0].isupper() and not (set(gap) & set(".!?") or text.isupper())
        name = as_name(chunk.lstrip("="), language)
        if fold(name) in seated or chunk[0] == "=" or _is_name(name, keys, is_marked, known):
            kinds = ("<spelt>",) if chunk[0] == "=" else known.table_kinds.get(keys[0], ())
            read = [Token(" ".join(keys), person=seated.get(fold(name), name), kinds=kinds)]
        else:
            read = [Token(key, kinds=known.table_kinds.get(key, ())) for key in keys]
        if any(word.possessive for word in split_words(chunk, language)):
            read += known.tokens(language.entry("grammar.writing.after_apostrophe"))
        marks = {"<capital>": is_marked, "<seated>": fold(name) in seated}
        kinds = (*read[0].kinds, *filter(marks.get, marks))
        if read[0].person:
            seated[fold(name)] = read[0].person
        words += [replace(read[0], written=chunk, after_stop=bool(gap), kinds=kinds), *read[1:]]
        gap = ""
    return _with_numbers_and_decks(words, context)


def _is_name(name: str, keys: tuple[str, ...], is_marked: bool, known: Grammar) -> bool:
    titles = known["first_halves"] if keys[1:] else known.relatives
    if not name.isprintable() or keys[0] in titles:
        return True
    if all(key in known.table_words or read_number([key], known.language) for key in keys):
        return is_marked and name.istitle() and fold(name) in known["word_names"] | known["fillers"]
    parts = name.lower().split("-")
    is_double = bool(parts[1:]) and keys[-1] not in known.table_words  # Not "assieds-toi".
    is_word = any(part in known.dictionary for part in parts) and fold(name) not in known.names
    return is_marked or is_double or not is_word


def _by_place(word: Token, known: Grammar, following: Token) -> Token:
    """An everyday word where a name belongs: "Hope and Wren"."""
    name, has_capital = as_name(word.written, known.language), word.written[:1].isupper()
    if not name or word.number is not None or (word.deck and not has_capital):
        return word
    if word.word in known["word_names"] and following.word not in known["pronouns"]:
        return replace(word, person=name, deck=None)
    if word.word in known.never_names or word.deck or known.cues.whole([word]):
        return word
    is_listed = following.word in known["joiners"] and not following.after_stop
    if word.word in known.words:
        is_name = "<capital>" in word.kinds or (has_capital and is_listed)
        return replace(word, person=name) if is_name else word
    if name in known.dictionary or (has_capital and not following.after_stop):
        return replace(word, person=name)
    is_inflected = known.dictionary.get(name.lower(), name.lower()) != name.lower()
    is_word = is_inflected and not (has_capital or is_listed)
    return word if is_word else replace(word, person=name, sure=False)


def _whole_names(words: list[Token], known: Grammar) -> list[Token]:
    """ "Auntie Carol" and "Mary Jane" are one name each, but "tom ben and mia" has no commas."""
    whole: list[Token] = []
    for word, after in pairwise([*words, _END]):
        before = whole[-1] if whole else Token("")
        is_half = before.word in known["first_halves"]
        is_known = word.word in known["word_names"] | known["first_halves"]
        is_joined = (word.written.islower() or is_known) and after.word in known["joiners"]
        in_list = not after.after_stop and (after.person or is_joined)
        is_own = word.word in known.relatives or "<spelt>" in word.kinds or " " in before.word
        is_whole = before.word in known.relatives or "<seated>" in before.kinds
        is_cased_alike = word.written.islower() or not before.written.islower()
        is_surname = before.person and is_cased_alike and not (in_list or is_whole)
        is_second = (word.person or is_known) if is_half else (word.person and is_surname)
        is_numbered = "<numbered>" in before.kinds and word.written.isdigit()
        is_apart = is_own or (word.after_stop and "<short>" not in before.kinds)  # Not "Mr. Lee".
        if is_numbered or (is_second and not is_apart):
            name = " ".join(as_name(each.written, known.language) for each in (before, word))
            key = f"{before.word} {word.word}"
            kinds = ("<place>",) if is_numbered else ()
            whole[-1] = replace(before, word=key, person=name, kinds=kinds, written=name)
        else:
            whole.append(word)
    return whole


def _with_numbers_and_decks(words: list[Token], context: Context) -> list[Token]:
    known = context.grammar
    titles = _deck_titles(context.decks, known)
    read: list[Token] = []
    at = 0
    while at < len(words):
        keys = tuple(word.word for word in words[at : at + _LONGEST_TITLE])
        number, used = read_number(keys, known.language, in_sentence=True) or (None, 1)
        if any(word.after_stop for word in words[at + 1 : at + used]):
            number, used = read_number(keys[:1], known.language) or (None, 1)
        size = next((n for n in range(len(keys), 0, -1) if keys[:n] in titles), 0)
        is_name = words[at].word in known["word_names"] and words[at].written.istitle()
        if size and not (words[at].person and (is_name or "<seated>" in words[at].kinds)):
            used = size
            read.append(replace(words[at], person=None, deck=titles[keys[:size]]))
        else:
            read.append(replace(words[at], number=number))
        at += used
    return read


@lru_cache(maxsize=16)
def _deck_titles(decks: tuple[tuple[str, str], ...], known: Grammar) -> dict[Key, str]:
    """A deck is known by its cards too: "the ones with tractors"."""
    titles: dict[Key, str] = {}
    for name, deck in sorted(built_in_decks(known.language).items(), reverse=True):
        plurals = (c.plural for c in deck.cards if c.plural[3:] and c.plural != c.word)
        titles |= {name_key(word, known.language): name for word in plurals if not deck.numbered}
    for name, said in known.language.entry("grammar.setup.decks").items():
        titles |= {name_key(words, known.language): name for words in said.split(", ")}
    for name, title in decks:
        key = name_key(title, known.language)
        is_article = key[1:] and "<article>" in known.kinds.get(key[0], ())
        titles[key[1:] if is_article else key] = name
    return titles


def _unelided(chunk: str, known: Grammar) -> list[str]:
    """The French "l'ordinateur" and "qu'Ada" are two words each, but "D'Arcy" is a name."""
    start, apostrophe, rest = chunk.partition("'")
    word = known.language.entry("grammar.contractions").get(start.lower() + apostrophe)
    return [word, rest] if word and rest and (start.islower() or rest.islower()) else [chunk]
