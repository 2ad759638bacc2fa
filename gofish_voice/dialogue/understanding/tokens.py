"""Marks the names, cards and numbers among a sentence's words.

A word can be several things ("Jack", "Will", "nine"). Its neighbours settle name against rank
here; whether it is a number or an ordinary word is left to the template that matches it.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from ...engine import SUITS, Player, Rank, Suit
from ...language import Deck
from .context import Context, Expecting
from .grammar import Grammar, grammar
from .numbers import read_number
from .typos import repair
from .words import Word, name_key

Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    seat: int | None = None
    rank: Rank | None = None
    suit: Suit | None = None
    number: int | None = None
    plural: bool = False
    sure: bool = True

    @property
    def is_plain(self) -> bool:
        return self.seat is None and self.rank is None and self.suit is None

    @property
    def symbols(self) -> list[str]:
        slots = {"<name>": self.seat, "<rank>": self.rank, "<number>": self.number}
        return [self.word, *(slot for slot, value in slots.items() if value is not None)]


def tokenize(words: list[Word], context: Context, spoken: bool) -> list[Token]:
    known = grammar(context.language)
    names = _names(context.players, context.deck, known)
    cards = _cards(context.deck, known, spoken)
    tokens, at = [], 0
    while at < len(words):
        token, used = _read(words[at:], names, cards, known)
        if not spoken and token.is_plain and token.number is None:
            token = _repaired(token, names, cards, known)
        tokens.append(token)
        at += used
    if not spoken and context.deck.numbered:
        tokens = _with_shorthand_ace(tokens)
    return _settle_ordinary_names(_settle_card_names(tokens, context), known)


def _read(
    words: list[Word], names: dict[Key, int], cards: dict[Key, Token], known: Grammar
) -> tuple[Token, int]:
    """The longest name, card or number that `words` begin with, or else their first word."""
    texts = tuple(word.text for word in words)
    number, spelled = read_number(texts, known.language) or (None, 1)
    lengths = (n for n in range(len(texts), 1, -1) if texts[:n] in names or texts[:n] in cards)
    used = max(next(lengths, 1), spelled)
    key = texts[:used]
    token, seat = cards.get(key, Token(" ".join(key))), names.get(key)
    if seat is None and token.is_plain and token.word not in known.words:
        seat = names.get((token.word.removesuffix(known.plural_ending),))
    plural = token.plural or words[used - 1].possessive
    return replace(
        token, seat=seat, number=number if used == spelled else None, plural=plural
    ), used


def _repaired(
    token: Token, names: dict[Key, int], cards: dict[Key, Token], known: Grammar
) -> Token:
    if token.word in known.words or token.word in known.not_typos:
        return token
    fixed = repair(token.word, [key[0] for key in (*names, *cards) if len(key) == 1], known)
    if fixed is None:
        return token
    meant = cards.get((fixed.word,), Token(fixed.word))
    return replace(meant, seat=names.get((fixed.word,)), sure=meant.sure and fixed.sure)


def _with_shorthand_ace(tokens: list[Token]) -> list[Token]:
    others = [token for token in tokens if token.word != "a"]
    if len(tokens) - len(others) != 1 or any(token.seat is None for token in others):
        return tokens
    return [replace(token, rank=Rank.ACE) if token.word == "a" else token for token in tokens]


def _settle_card_names(tokens: list[Token], context: Context) -> list[Token]:
    """Decide, for each "Jack" at a table with a Jack, between the player and the card."""
    settled = list(tokens)
    both = [at for at, t in enumerate(tokens) if t.seat is not None and t.rank is not None]
    for at in both:
        token = settled[at]
        rank_follows = at + 1 < len(tokens) and tokens[at + 1].rank is not None
        after_article = at > 0 and tokens[at - 1].word in grammar(context.language).before_rank
        has_rank = any(t.rank is not None and t.seat is None for t in settled)
        has_name = any(t.seat is not None and t.rank is None for t in settled)
        is_card = (
            (after_article and not rank_follows)
            or (at + 1 < len(tokens) and any(t.suit for t in tokens[at + 1 : at + 3]))
            or (not has_rank and (has_name or token.seat == context.seat))
            or (not has_rank and context.expecting == Expecting.RANK)
        )
        settled[at] = replace(token, seat=None) if is_card else replace(token, rank=None)
    return settled


def _settle_ordinary_names(tokens: list[Token], known: Grammar) -> list[Token]:
    """A name that is also a word of an ask ("Will", "May") is that word where it reads as one."""
    doubles = {
        at for at, t in enumerate(tokens) if t.seat is not None and t.word in known.ask_words
    }
    if not doubles:
        return tokens
    literal = [[t.word] if at in doubles else t.symbols for at, t in enumerate(tokens)]
    as_words = doubles & known.frames.covered(literal)
    if any(t.seat is not None and at not in doubles for at, t in enumerate(tokens)):
        as_words |= {
            at for at in doubles if at + 1 < len(tokens) and tokens[at + 1].word in known.pronouns
        }
    return [replace(t, seat=None) if at in as_words else t for at, t in enumerate(tokens)]


@lru_cache(maxsize=8)
def _names(players: tuple[Player, ...], deck: Deck, known: Grammar) -> dict[Key, int]:
    """Whole names, and any part of a longer name that means nothing else."""
    whole = {
        name_key(name, known.language): seat
        for seat, player in enumerate(players)
        for name in player.members
    }
    uses = Counter(part for key in whole for part in key)
    taken = known.words.union(*_cards(deck, known, spoken=False))
    parts = {
        (part,): seat
        for key, seat in whole.items()
        for part in key
        if uses[part] == 1 and part not in taken and not read_number([part], known.language)
    }
    return {key: seat for key, seat in (parts | whole).items() if key}


@lru_cache
def _cards(deck: Deck, known: Grammar, spoken: bool) -> dict[Key, Token]:
    named = {
        word: Token("", suit=suit)
        for suit, forms in zip(SUITS, deck.suits, strict=True)
        for word in forms
    }
    for rank, card in zip(deck.ranks, deck.cards, strict=True):
        for word in (card.word, card.plural, *card.others):
            plural = word == card.plural or (
                word != card.word and word.endswith(known.plural_ending)
            )
            named[word] = Token("", rank=rank, plural=plural)
    keyed = {name_key(word, known.language): token for word, token in named.items()}
    cards = {key: replace(token, word=" ".join(key)) for key, token in keyed.items()}
    codes = _codes(known, spoken) if deck.numbered else {}
    return cards | {(code,): token for code, token in codes.items()}


def _codes(known: Grammar, spoken: bool) -> dict[str, Token]:
    """Playing cards as digits and letters: "9", "9s", "kh"."""
    data = known.language.entry("grammar.cards")
    cards = {word: Token(word, rank=Rank.ACE, sure=False) for word in data["low_ace"].split()}
    faces = {str(rank.value): rank for rank in Rank if rank <= Rank.TEN}
    if not spoken:
        faces |= {letter: Rank(value) for letter, value in data["letters"].items()}
    for face, rank in faces.items():
        codes = {face + suit.name[0].lower(): Token(face, rank=rank, suit=suit) for suit in SUITS}
        # "9s" is nines, and only under exact rules the nine of spades.
        codes[face + "s"] = Token(face + "s", rank=rank, plural=True)
        codes[face] = Token(face, rank=rank)
        cards |= {code: token for code, token in codes.items() if code not in known.words}
    return cards
