"""Answers to "Who is playing?" and "Against whom?". Names keep the spelling they were given."""

import re
import unicodedata
from typing import NamedTuple

from ...engine import LEVELS, MAX_SEATS
from ..intents import Lineup
from .grammar import Grammar
from .numbers import read_number
from .templates import Matcher
from .words import name_key

_CHUNKS = re.compile(r"[,;&+]|[^ \t,;&+]+")
_MOST_WORDS_IN_A_NAME = 3


class _Chunk(NamedTuple):
    written: str
    words: tuple[str, ...]

    @property
    def key(self) -> str:
        return " ".join(self.words) or self.written


def parse_people(text: str, known: Grammar, spoken: bool) -> Lineup | None:
    """Read "I'm Ada", "Ben and Mia as a team" or "Ada against Sam, hard"."""
    if not spoken and ":" in text:
        return Lineup(seats=text.strip())
    setup, chunks = known.setup, _chunks(text, known)
    keys = [chunk.key for chunk in chunks]
    split = keys.index(setup["against"]) if setup["against"] in keys else len(chunks)
    ours = _without(known.team, chunks[:split])
    groups = _groups(_without(known.introductions, ours), known)
    if not groups or not all(_could_be_name(group, known, spoken) for group in groups):
        return None
    myself = setup["myself"].split()
    people = ["" if group[0].key in myself else _name(group) for group in groups]
    if len(ours) < split:
        people = ["+".join(people)]
    computers = _computers(chunks[split + 1 :], known, spoken) if split < len(chunks) else None
    return Lineup(tuple(people), computers)


def parse_opponents(text: str, known: Grammar, spoken: bool) -> Lineup | None:
    """Read "Sam", "two hard computers" or "each other", or a correction: "no, my name is Ava"."""
    chunks = _chunks(text.replace(":", " "), known)
    if len(_without(known.renamings, chunks)) < len(chunks):
        return parse_people(text, known, spoken)
    computers = _computers(chunks, known, spoken)
    return None if computers is None else Lineup(computers=computers)


def _computers(
    chunks: list[_Chunk], known: Grammar, spoken: bool
) -> tuple[tuple[str | None, str | None], ...] | None:
    if len(_without(known.no_opponents, chunks)) < len(chunks):
        return ()
    if len(_without(known.any_opponent, chunks)) < len(chunks):
        return ((None, None),)
    computers: list[tuple[str | None, str | None]] = []
    for group in _groups(_without(known.introductions, chunks), known):
        name, level, count = _describe(group, known)
        if name and not _could_be_name(name, known, spoken):
            return None
        if not name and count is None and level and computers and computers[-1][1] is None:
            # "Sam and Maya, hard" gives a level to those named so far.
            computers = [(named, own or level) for named, own in computers]
        elif name:
            computers.append((_name(name), level))
        else:
            computers += [(None, level)] * min(1 if count is None else count, MAX_SEATS)
    return tuple(computers) or None


def _describe(group: list[_Chunk], known: Grammar) -> tuple[list[_Chunk], str | None, int | None]:
    setup = known.setup
    levels = {level: level for level in LEVELS} | setup["level_words"]
    dropped = {*setup["computers"].split(), *setup["opponent_fillers"].split(), setup["against"]}
    name, level, count = [], None, None
    for chunk in group:
        if chunk.key in levels:
            level = levels[chunk.key]
        elif number := read_number(chunk.words, known.language):
            count = number[0]
        elif chunk.key not in dropped:
            name.append(chunk)
    return name, level, count


def _chunks(text: str, known: Grammar) -> list[_Chunk]:
    written = (chunk.strip('.!?"\u2026') for chunk in _CHUNKS.findall(text.strip()))
    return [_Chunk(chunk, name_key(chunk, known.language)) for chunk in written if chunk]


def _without(matcher: Matcher[None], chunks: list[_Chunk]) -> list[_Chunk]:
    owners = [at for at, chunk in enumerate(chunks) for _ in chunk.words]
    words = [[word] for chunk in chunks for word in chunk.words]
    dropped = {owners[at] for at in matcher.covered(words)}
    return [chunk for at, chunk in enumerate(chunks) if at not in dropped]


def _groups(chunks: list[_Chunk], known: Grammar) -> list[list[_Chunk]]:
    separators = {",", ";", *known.setup["separators"].split()}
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
    if spoken:
        return len(words) == 1 or (len(words) < _MOST_WORDS_IN_A_NAME and not everyday)
    return len(words) == 1 or (len(words) <= _MOST_WORDS_IN_A_NAME + 1 and everyday < 2)


def _name(group: list[_Chunk]) -> str:
    words = (c.written.capitalize() if c.written.islower() else c.written for c in group)
    return unicodedata.normalize("NFC", " ".join(words).replace(" + ", "+"))
