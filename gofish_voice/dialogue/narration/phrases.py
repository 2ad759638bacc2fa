"""Details that each language words in its own way: cards, numbers, names and lists.

A flow writes `cards.plural(rank)` and gets a `Phrase`, which only records that call. `worded`
makes the call later, once for each listener, with that listener's language and deck.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Literal, ParamSpec

from ...language import Message, Noun
from .cards import CardWords

P = ParamSpec("P")
_SECOND_PERSON = 2


@dataclass(frozen=True, slots=True)
class Phrase:
    function: Callable[..., str]
    arguments: tuple[object, ...]
    keywords: tuple[tuple[str, object], ...]


# Part of a sentence. A string is the same in every language, as a name is.
Words = Phrase | Message | str


def later(function: Callable[Concatenate[CardWords, P], str]) -> "staticmethod[P, Phrase]":
    """Turn a function that gives words now into one that gives a phrase."""

    def record(*arguments: P.args, **keywords: P.kwargs) -> Phrase:
        # An iterator would be used up by the first listener.
        kept = (tuple(each) if isinstance(each, Iterator) else each for each in arguments)
        return Phrase(function, tuple(kept), tuple(keywords.items()))

    return staticmethod(record)


def worded(value: Any, words: CardWords) -> Any:
    """`value`, with every phrase and message in it put into words."""
    if isinstance(value, Phrase):
        return value.function(words, *worded(value.arguments, words), **dict(value.keywords))
    if isinstance(value, Message):
        details = {name: worded(detail, words) for name, detail in value.details.items()}
        return words.language.text(value.key, **details)
    return [worded(each, words) for each in value] if type(value) in (list, tuple) else value


@later
def listed(
    words: CardWords, items: Iterable[Any], style: Literal["standard", "or"] = "standard"
) -> str:
    return words.language.listed(items, style)


@later
def joined(_: CardWords, items: Iterable[Any]) -> str:
    return ", ".join(items)


@later
def spell(words: CardWords, number: int, before: Any = None) -> str:
    """A number by itself, or agreeing with the noun that it stands `before`."""
    return words.language.spell(number, None if before is None else before.form)


@later
def counted(words: CardWords, count: int, noun: str) -> str:
    return words.language.counted(count, noun)


@later
def group(words: CardWords, names: Sequence[str], as_team: bool = False) -> str:
    text, several = words.language.listed(names), len(names) > 1
    if as_team and several:
        text = words.language.text("wording.words.team", members=text)
    return Noun(text, form=several)


@later
def you(words: CardWords) -> str:
    return Noun(words.language.text("wording.words.you"), _SECOND_PERSON)


class Cards:
    """The methods of `CardWords`, as phrases."""

    books = later(CardWords.books)
    singular = later(CardWords.singular)
    plural = later(CardWords.plural)
    plurals = later(CardWords.plurals)
    some = later(CardWords.some)
    group = later(CardWords.group)
    wanted = later(CardWords.wanted)
    any_of = later(CardWords.any_of)
    given = later(CardWords.given)
    bare = later(CardWords.bare)
    book = later(CardWords.book)()
    title = later(lambda words: words.deck.title)()
    suit = later(lambda words, suit: words.deck.suit(suit))
