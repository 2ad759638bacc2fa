"""The grammar file, turned once into the sets and matchers that the parsers use."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from ...language import Language
from ..intents import Changes, Verb
from .templates import Matcher, phrases


@dataclass(frozen=True, slots=True)
class Entry:
    """One command of the grammar file."""

    verb: Verb
    say: tuple[str, ...]
    takes: frozenset[str] = frozenset()
    changes: Changes = ()
    when: str | None = None


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language, data = language, language.entry("grammar")
        words, asks, setup = data["words"], data["asks"], data["setup"]
        self.fillers = _set(words["fillers"])
        self.neutral = _set(words["neutral"]) | self.fillers
        self.not_beside_rules = _set(words["not_beside_rules"])
        self.questions = phrases(words["questions"])
        self.not_typos = _set(words["not_typos"])
        self.keys = {
            key: (y, x + y / 2)
            for y, row in enumerate(words["keyboard"])
            for x, key in enumerate(row)
        }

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
        self.plural_ending: str = data["cards"]["plural_ending"]
        self.doubtful_alone = _set(data["cards"]["doubtful_alone"])

        rows = list(_commands(data))
        self.commands = [command for command, _, _ in rows]
        self.cues = Matcher((cue, command) for command, cues, _ in rows for cue in cues)
        self.alone = Matcher((cue, command) for command, _, alone in rows for cue in alone)

        self.setup = setup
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


def _commands(data: dict[str, Any]) -> Iterator[tuple[Entry, list[str], list[str]]]:
    for row in data["commands"]:
        say, takes = tuple(row.get("say", ())), frozenset(row.get("takes", ()))
        command = Entry(Verb(row["intent"]), say, takes, when=row.get("when"))
        yield command, row.get("cues", []), row.get("alone", [])
    for group in data["changes"]:
        for changes, wording, cues in group["rows"]:
            yield Entry(Verb(group["intent"]), (wording,), changes=tuple(changes.items())), cues, []


@cache
def grammar(language: Language) -> Grammar:
    return Grammar(language)
