"""Cuts a sentence that holds more than one thing: "sorry the tap was running say that again".

Speech has no reliable punctuation, so a clause is known by how it opens. Each run of clauses is
then read as strictly as a whole sentence is.
"""

from collections.abc import Callable
from typing import NamedTuple

from ..intents import AskFor, Intent
from .grammar import Grammar
from .tokens import is_soft, symbols_of
from .vocabulary import Token

_LONGEST_RUN = 5


class Part(NamedTuple):
    """A run of clauses and what it means. With no intent, it is talk."""

    tokens: list[Token]
    intent: Intent | None


def read_parts(
    tokens: list[Token], read: Callable[[list[Token]], Intent | None], known: Grammar
) -> list[Part]:
    """From the left, the longest runs that surely mean something, short of the whole sentence."""
    cuts = _cuts(tokens, known)
    parts, at = [], 0
    while at < len(cuts) - 1:
        for end in range(min(at + _LONGEST_RUN, len(cuts) - 1), at, -1):
            run = tokens[cuts[at] : cuts[end]]
            intent = read(run) if len(run) < len(tokens) else None
            if intent and intent.sure and not (isinstance(intent, AskFor) and not intent.rank):
                break
        else:
            intent = None
        parts.append(Part(run, intent))
        at = end
    return parts


def _cuts(tokens: list[Token], known: Grammar) -> list[int]:
    symbols = symbols_of(tokens)
    cues = known.cues.find(symbols)
    # One cue straight after another opens a clause too: "say that again slower".
    opened = known.openers.starts(symbols) | ({c.start for c in cues} & {c.end for c in cues})
    opened -= {at for cue in cues for at in cue.span[1:]}
    closed = {closer.end for closer in known.closers.find(symbols)}
    cuts, is_unfinished = [0], False
    for at, token in enumerate(tokens):
        # In "and Sam, any nines?" the name belongs with what follows.
        is_address = at == cuts[-1] + 2 and tokens[at - 2].word in known.joiners
        if (
            at
            and not (is_address and tokens[at - 1].seat is not None)
            and (
                token.after_stop
                or token.word in known.joiners
                or (at in closed and token.word not in known.continuing)
                or (at in opened and not is_unfinished)
            )
        ):
            cuts.append(at)
        is_unfinished = is_unfinished if is_soft(token) else token.word in known.unfinished
    return [*cuts, len(tokens)]
