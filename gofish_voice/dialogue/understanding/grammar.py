"""The grammar file, turned once into the sets and matchers that the parsers use."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...engine import RANKS, SUITS, Rank, Suit
from ..language import load
from .templates import Matcher, phrases


@dataclass(frozen=True, slots=True)
class Command:
    intent: str
    say: tuple[str, ...]
    takes: frozenset[str] = frozenset()
    changes: tuple[tuple[str, Any], ...] = ()
    when: str | None = None


class Grammar:
    def __init__(self, data: dict[str, Any]) -> None:
        words, asks, setup = data["words"], data["asks"], data["setup"]
        self.fillers = _set(words["fillers"])
        self.neutral = _set(words["neutral"]) | self.fillers
        self.not_beside_rules = _set(words["not_beside_rules"])
        self.not_typos = _set(words["not_typos"])

        self.frames = phrases(asks["frames"])
        self.statements = phrases(asks["statements"])
        self.unless = phrases(asks["unless"])
        self.corrections = phrases(asks["corrections"])
        self.withdrawals = phrases(asks["withdrawals"])
        self.negation: str = asks["negation"]
        self.bare = _set(asks["bare"]) | self.fillers
        self.carriers = _set(asks["carriers"]) | self.bare
        self.before_rank = _set(asks["before_rank"])
        self.amounts = _set(asks["amounts"])
        self.pronouns = _set(asks["pronouns"])
        self.closing_corrections = _set(asks["closing_corrections"])
        self.spade_codes = _set(data["cards"]["spade_codes"])
        self.doubtful_alone = _set(data["cards"]["doubtful_alone"])

        rows = list(_commands(data))
        self.commands = [command for command, _, _ in rows]
        self.cues = Matcher((cue, command) for command, cues, _ in rows for cue in cues)
        self.alone = Matcher((cue, command) for command, _, alone in rows for cue in alone)

        self.introductions = phrases(setup["introductions"])
        self.renamings = phrases(setup["renamings"])
        self.team = phrases(setup["team"])
        self.no_opponents = phrases(setup["no_opponents"])
        self.any_opponent = phrases(setup["any_opponent"])

        matchers = (self.frames, self.corrections, self.withdrawals, self.cues, self.alone)
        self.ask_words = self.carriers.union(self.frames.words, self.corrections.words)
        self.words = self.neutral.union(self.carriers, *(matcher.words for matcher in matchers))


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _commands(data: dict[str, Any]) -> Iterator[tuple[Command, list[str], list[str]]]:
    for row in data["commands"]:
        say, takes = tuple(row.get("say", ())), frozenset(row.get("takes", ()))
        command = Command(row["intent"], say, takes, when=row.get("when"))
        yield command, row.get("cues", []), row.get("alone", [])
    for group in data["changes"]:
        for changes, wording, cues in group["rows"]:
            yield Command(group["intent"], (wording,), changes=tuple(changes.items())), cues, []


@cache
def grammar() -> Grammar:
    return Grammar(load("grammar"))


@cache
def rank_forms(animals: bool) -> dict[Rank, list[str]]:
    """Each rank's singular, its plural, and then its other names."""
    rows = load("grammar")["cards"]["animals" if animals else "ranks"]
    return {rank: row.split() for rank, row in zip(RANKS, rows, strict=True)}


@cache
def suit_forms(animals: bool) -> dict[Suit, list[str]]:
    rows = load("grammar")["cards"]["colours" if animals else "suits"]
    return {suit: row.split() for suit, row in zip(SUITS, rows, strict=True)}
