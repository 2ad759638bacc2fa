"""Every way to name the people and the cards of one table, pet names and lisps included."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...engine import SUITS, Player, Rank
from ...language import Deck
from .context import Context, Expecting
from .grammar import Grammar
from .numbers import read_number
from .words import Key, Token, fold, name_key

_SHORTEST_SURE_LISP = 5  # A shorter one is too often some other word.


class Vocabulary(NamedTuple):
    named: dict[Key, Token]
    words: frozenset[str]  # All the words of those names, and of the grammar.
    usual: dict[str, object]  # The words that a typo may stand for, and what each names.


def vocabulary(context: Context, spoken: bool) -> Vocabulary:
    return _vocabulary(replace(context, seat=None, expecting=Expecting.ASK, form=None), spoken)


@lru_cache(maxsize=16)
def _vocabulary(context: Context, spoken: bool) -> Vocabulary:
    known, deck = context.grammar, context.deck
    cards = _cards(deck, two_sided_cards(context.players, deck, known), known)
    cards |= _codes(known, spoken) if deck.numbered else {}
    names = _names(context, known.words.union(*cards), known)
    others = _other_names(names, context.nicknames, known)
    names = {key: token for key, token in others if key not in cards} | names
    proper = cards | {
        key: replace(cards.get(key, name), seat=name.seat, person=name.person)
        for key, name in names.items()
    }
    named = _guesses(proper, known) | proper
    for name, title in context.decks:
        key = name_key(title, known.language)
        # A title that is a rule already, as "animals" is, keeps that meaning.
        if key and not known.cues.whole([Token(word) for word in key]):
            named[key] = replace(named.get(key, Token(" ".join(key))), deck=name)
    # Noises and pet names are left out: "road" is no slip for "roar".
    written = {fold(word) for card in deck.cards for word in (card.word, card.plural)}
    usual: dict[str, object] = {
        word: (token.seat, token.rank, token.suit)
        for key, token in proper.items()
        if token.person or token.word in written or (token.suit and context.rules.exact)
        for word in token.word.split()
    }
    return Vocabulary(named, known.words.union(*named), usual)


def _guesses(proper: dict[Key, Token], known: Grammar) -> dict[Key, Token]:
    guesses: dict[Key, list[Token]] = {}
    for (*first, last), token in proper.items():
        for word, meant in _childish(last, token, known):
            if word not in known.words and word not in known["not_typos"]:
                guesses.setdefault((*first, word), []).append(meant)
    # A lisp that fits two cards is never guessed at.
    return {
        key: meant[0]
        for key, meant in guesses.items()
        if len({(token.rank, token.suit, token.seat) for token in meant}) == 1
    }


def _childish(word: str, token: Token, known: Grammar) -> Iterator[tuple[str, Token]]:
    """ "Sammy", "Sams", "wabbit" and "thixes"."""
    if not word.isalpha() or not word[2:] or token.suit:
        return
    plural = known.cards["plural_ending"]
    if not token.plural:
        yield word + plural, replace(token, plural=True)
    for ending in () if token.plural else known.speech["pet_endings"]:
        for stem in (word.rstrip(known.speech["dropped_before_pet_ending"]), word + word[-1]):
            yield stem + ending, replace(token, plural=ending.endswith(plural))
    lisped = {word}
    for right, wrong in known.speech["lisps"]:
        lisped |= {each.replace(right, wrong, most) for each in lisped for most in (1, -1)}
    for each in sorted(lisped - {word}):
        yield each, replace(token, sure=token.sure and len(each) >= _SHORTEST_SURE_LISP)


def _names(context: Context, taken: frozenset[str], known: Grammar) -> dict[Key, Token]:
    """Whole names, and any part of a longer name that means nothing else."""
    seats: dict[str, int | None] = dict.fromkeys(context.absent)
    seats |= {name: seat for seat, each in enumerate(context.players) for name in each.members}
    whole = {name_key(name, known.language): name for name in seats}
    uses = Counter(part for key in whole for part in key)
    parts: dict[Key, str] = {
        (part,): name
        for key, name in whole.items()
        for part in key
        if uses[part] == 1 and part not in taken and not read_number([part], known.language)
    }
    named = (parts | whole).items()
    return {key: Token(" ".join(key), seats[name], name) for key, name in named if key}


def _other_names(
    names: dict[Key, Token], nicknames: tuple[tuple[str, str], ...], known: Grammar
) -> Iterator[tuple[Key, Token]]:
    """Nicknames, and the other titles of a relative: "Mummy" and "Mom" for Mum."""
    for same in known.titles:
        called = [token for key, token in names.items() if key[0] in same and not key[1:]]
        yield from (((title,), called[0]) for title in same if len(called) == 1)
    for nickname, name in nicknames:
        if token := names.get(name_key(name, known.language)):
            yield name_key(nickname, known.language), token


def card_symbol(rank: Rank) -> str:
    """Stands among words for an own card that has been found. Nobody can type it."""
    return f"<card {rank.value}>"


@lru_cache(maxsize=16)
def two_sided_cards(players: tuple[Player, ...], deck: Deck, known: Grammar) -> frozenset[Rank]:
    """Own cards whose words also mean something else here. `own_cards` finds these."""
    keys = [name_key(card.word, known.language) for card in deck.cards]
    people = {name_key(name, known.language) for player in players for name in player.members}
    # "Mummy" reaches a player called Mum, and so does a card of that name.
    people |= {(title,) for same in known.titles if people & {(t,) for t in same} for title in same}
    said = {name_key(phrase, known.language) for each in known.commands for phrase in each.say}
    return frozenset(
        rank
        for rank, card, key in zip(deck.ranks, deck.cards, keys, strict=False)
        if deck.is_own
        if key in people | said
        or keys.count(key) > 1
        or (known.small_words if card.kind == "thing" else known.words).issuperset(key)
    )


def _cards(deck: Deck, two_sided: frozenset[Rank], known: Grammar) -> dict[Key, Token]:
    named = {
        word: Token("", suit=suit)
        for suit, forms in zip(SUITS, deck.suits, strict=True)
        for word in forms
    }
    kinds = () if deck.numbered else ("<thing>",)
    usual = {word for card in deck.cards for word in (card.word, card.plural)}
    for rank, card in zip(deck.ranks, deck.cards, strict=False):
        for word in (*card.others, card.word, card.plural):
            if (word in card.others and word in usual) or rank in two_sided:
                continue
            plural = word == card.plural or (
                word != card.word and word.endswith(known.cards["plural_ending"])
            )
            # A number that has no plural of its own is one only after a word such as "some".
            plural &= not (deck.numbered and word == card.word)
            named[word] = Token("", rank=rank, plural=plural, kinds=kinds)
    keyed = {name_key(word, known.language): token for word, token in named.items()}
    for rank in deck.ranks if deck.is_own else ():
        keyed[card_symbol(rank),] = Token("", rank=rank, kinds=kinds)
    return {key: replace(token, word=" ".join(key)) for key, token in keyed.items() if key}


def _codes(known: Grammar, spoken: bool) -> dict[Key, Token]:
    """Playing cards as digits and letters: "9", "9s", "kh"."""
    data, ending = known.cards, known.cards["plural_ending"]
    cards = {word: Token(word, rank=Rank.ACE, sure=False) for word in known["low_ace"]}
    faces = {str(rank.value): rank for rank in Rank if rank <= Rank.TEN}
    if not spoken:
        faces |= {letter: Rank(value) for letter, value in data["letters"].items()}
    for face, rank in faces.items():
        suits = zip(data["suit_letters"], SUITS, strict=True)
        codes = {face + letter: Token(face, rank=rank, suit=suit) for letter, suit in suits}
        # "9s" is nines, and only under exact rules the nine of spades.
        codes[face + ending] = Token(face + ending, rank=rank, plural=True)
        codes[face] = Token(face, rank=rank)
        cards |= {code: token for code, token in codes.items() if code not in known.words}
    return {(code,): token for code, token in cards.items()}
