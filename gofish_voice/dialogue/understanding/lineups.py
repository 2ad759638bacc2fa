"""Answers to "Who is playing?" and "Against whom?". Names keep the spelling they were given."""

import re
from bisect import bisect
from typing import NamedTuple

from ...engine import MAX_SEATS
from ..intents import Lineup
from .grammar import Grammar
from .numbers import read_number
from .templates import Matcher
from .words import as_name, name_key

_CHUNKS = re.compile(r"[,;&+]|[^ \t,;&+]+")
_PUNCTUATION = '.!?"()\u00a1\u00bf\u2026\u00ab\u00bb\u00a0\u202f'
_MOST_WORDS_IN_A_NAME = 3


class _Chunk(NamedTuple):
    at: int
    written: str
    words: tuple[str, ...]

    @property
    def key(self) -> str:
        return " ".join(self.words) or self.written


def parse_people(text: str, known: Grammar, spoken: bool) -> Lineup | None:
    """Read "I'm Ada", "Ben and Mia as a team" or "Ada against Sam, hard"."""
    if not spoken and ":" in text:
        return Lineup(seats=text.strip())
    chunks = _chunks(text, known)
    against = (at for at, chunk in enumerate(chunks) if chunk.key in known.setup["against"])
    split = next(against, len(chunks))
    ours = _without(known.team, chunks[:split], known)
    ageless, ages = _take_ages(ours, known)
    groups = _groups(_without(known.introductions, ageless, known), known)
    if not groups or not all(_could_be_name(group, known, spoken) for group in groups):
        return None
    people = ["" if g[0].key in known.setup["myself"] else _name(g, known) for g in groups]
    if people[1:] and people[0] == "" and known.setup["separators"].isdisjoint(c.key for c in ours):
        del people[0], groups[0]  # "It's me, Ada" is one person.
    if len(ages) != len(people):
        starts = [group[0].at for group in groups]
        aged = [(people[max(bisect(starts, at) - 1, 0)], age) for at, age in ages]
    else:
        aged = [(name, age) for name, (_, age) in zip(people, ages, strict=True)]
    if len(ours) < split:
        people = ["+".join(people)]
    computers = _computers(chunks[split + 1 :], known, spoken) if split < len(chunks) else None
    return Lineup(tuple(people), computers, ages=tuple(aged))


def _take_ages(chunks: list[_Chunk], known: Grammar) -> tuple[list[_Chunk], list[tuple[int, int]]]:
    """The chunks without "is four" or "aged 7", and each age with its place in the line."""
    owners, symbols = _words(chunks, known)
    dropped: set[int] = set()
    ages = []
    for match in known.ages.find(symbols):
        span = {owners[at] for at in match.span}
        first = min(span)
        # "Player 2" is a name.
        if span & dropped or (first and chunks[first - 1].key in known.setup["computers"]):
            continue
        dropped |= span
        numbers = (read_number(chunks[at].words, known.language) for at in sorted(span))
        ages += [(chunks[first].at, number[0]) for number in numbers if number][:1]
    rest = [
        c._replace(written=",", words=()) if at in dropped else c for at, c in enumerate(chunks)
    ]
    return rest, sorted(ages)


def parse_opponents(text: str, known: Grammar, spoken: bool) -> Lineup | None:
    """Read "Sam", "two hard computers" or "each other", or a correction: "no, my name is Ava"."""
    chunks = _chunks(text.replace(":", " "), known)
    if len(_without(known.renamings, chunks, known)) < len(chunks):
        return parse_people(text, known, spoken)
    computers = _computers(chunks, known, spoken)
    return None if computers is None else Lineup(computers=computers)


def _computers(
    chunks: list[_Chunk], known: Grammar, spoken: bool
) -> tuple[tuple[str | None, str | None], ...] | None:
    if len(_without(known.no_opponents, chunks, known)) < len(chunks):
        return ()
    if len(_without(known.any_opponent, chunks, known)) < len(chunks):
        return ((None, None),)
    computers: list[tuple[str | None, str | None]] = []
    for group in _groups(_without(known.introductions, chunks, known), known):
        name, level, count = _describe(group, known)
        if name and not _could_be_name(name, known, spoken):
            return None
        if not name and count is None and level and computers and computers[-1][1] is None:
            # "Sam and Maya, hard" gives a level to those named so far.
            computers = [(named, own or level) for named, own in computers]
        elif name:
            computers.append((_name(name, known), level))
        else:
            computers += [(None, level)] * min(1 if count is None else count, MAX_SEATS)
    return tuple(computers) or None


def _describe(group: list[_Chunk], known: Grammar) -> tuple[list[_Chunk], str | None, int | None]:
    dropped = known.setup["computers"] | known.setup["opponent_fillers"] | known.setup["against"]
    name, level, count = [], None, None
    for chunk in group:
        if chunk.key in known.levels:
            level = known.levels[chunk.key]
        elif number := read_number(chunk.words, known.language):
            count = number[0]
        elif chunk.key not in dropped:
            name.append(chunk)
    return name, level, count


def _chunks(text: str, known: Grammar) -> list[_Chunk]:
    bare = (chunk.strip(_PUNCTUATION) for chunk in _CHUNKS.findall(text.strip()))
    written = (part for chunk in bare for part in _unelided(chunk, known))
    return [_Chunk(at, c, name_key(c, known.language)) for at, c in enumerate(written) if c]


def _unelided(chunk: str, known: Grammar) -> list[str]:
    """The French "l'ordinateur" and "qu'Ada" are two words each, but "D'Arcy" is a name."""
    start, apostrophe, rest = chunk.replace("\u2019", "'").partition("'")
    word = known.language.entry("grammar.contractions").get(start.lower() + apostrophe)
    return [word, rest] if word and (start.islower() or rest.islower()) else [chunk]


def _words(chunks: list[_Chunk], known: Grammar) -> tuple[list[int], list[tuple[str, str]]]:
    """For each word, its chunk and its symbols."""
    words = [(at, word) for at, chunk in enumerate(chunks) for word in chunk.words]
    symbols = [(w, "<number>" if read_number([w], known.language) else "<word>") for _, w in words]
    return [at for at, _ in words], symbols


def _without(matcher: Matcher[None], chunks: list[_Chunk], known: Grammar) -> list[_Chunk]:
    owners, symbols = _words(chunks, known)
    dropped = {owners[at] for at in matcher.covered(symbols)}
    return [chunk for at, chunk in enumerate(chunks) if at not in dropped]


def _groups(chunks: list[_Chunk], known: Grammar) -> list[list[_Chunk]]:
    separators = {",", ";", *known.setup["separators"]}
    groups: list[list[_Chunk]] = [[]]
    for chunk in chunks:
        if chunk.key in separators:
            groups.append([])
        elif chunk.key not in known.fillers:
            groups[-1].append(chunk)
    return [group for group in groups if group]


def _could_be_name(group: list[_Chunk], known: Grammar, spoken: bool) -> bool:
    """A sentence is no name. Speech is held to more, because the room talks too."""
    words = [chunk for chunk in group if chunk.written != "+"]
    everyday = sum(chunk.key in known.neutral for chunk in words)
    if len(words) < len(group):
        return bool(words)
    if len(words) > 1 and any("<verb>" in known.kinds.get(w, ()) for c in words for w in c.words):
        return False
    if spoken:
        return len(words) == 1 or (len(words) < _MOST_WORDS_IN_A_NAME and not everyday)
    return len(words) == 1 or (len(words) <= _MOST_WORDS_IN_A_NAME + 1 and everyday < 2)


def _name(group: list[_Chunk], known: Grammar) -> str:
    return " ".join(as_name(chunk.written, known.language) for chunk in group).replace(" + ", "+")
