"""Sentences that hold more than one thing: "sorry the tap was running say that again".

Speech has no reliable punctuation, so a clause is known by how it opens. Each run of clauses is
read as strictly as a whole sentence is, and what is left over is talk. The more that talk could
change the meaning, the less is done without a check.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..intents import REPLIES, AskFor, Intent, Several, Verb
from .asks import frames_of
from .commands import parse_command
from .context import Context, Expecting
from .grammar import Grammar, grammar
from .tokens import is_soft, symbols_of
from .vocabulary import Token

_MOST_AT_ONCE = 3
_LONGEST_RUN = 5
# These often just lead up to the point ("hang on, what's the score?"). The slightest come first.
_LEAD_INS = (
    *(Verb.REMARK, Verb.YES, Verb.NO, Verb.DONT_KNOW, Verb.GO_FISH, Verb.HAND_OVER),
    *(Verb.STOP, Verb.HELP, Verb.TURN, Verb.CONTINUE, Verb.PAUSE),
)
# These change the game, so beside unknown talk they are checked first.
_WEIGHTY = frozenset(
    {Verb.CHANGE_RULES, Verb.HARDER, Verb.EASIER, Verb.ADD_COMPUTER, Verb.TEACH, Verb.RESUME}
    | {Verb.UNDO, Verb.SLEEP, Verb.FORGET_VOICE, Verb.SKIP_PLAYER, Verb.NEXT_MICROPHONE}
)


class _Part(NamedTuple):
    tokens: list[Token]
    intent: Intent | None


def parse_clauses(
    tokens: list[Token], read: Callable[[list[Token]], Intent | None], context: Context
) -> Intent | None:
    """What a sentence means, given how to `read` one clause of it."""
    known = grammar(context.language)
    parts = _parts(tokens, _cuts(tokens, known), read)
    talk = [t for part in parts if not part.intent for t in part.tokens if not is_soft(t)]
    talk = [token for token in talk if token.seat is None]
    if talk:
        parts = [_amid_talk(part, talk, context) for part in parts]
    asks = [at for at, part in enumerate(parts) if isinstance(part.intent, AskFor)]
    if asks and (ask := _ask(parts, asks[-1], talk, context)):
        return ask
    return _commands([p for p in parts if p.intent and p.intent.verb != Verb.ASK], context)


def _cuts(tokens: list[Token], known: Grammar) -> list[int]:
    symbols = symbols_of(tokens)
    cues = known.cues.find(symbols)
    first_end = min((cue.end for cue in cues), default=len(tokens))
    opened = known.openers.starts(symbols) | {c.start for c in cues if c.start >= first_end}
    opened -= {at for cue in cues for at in cue.span[1:]}
    closed = {closer.end for closer in known.closers.find(symbols)}
    cuts = [
        at
        for at, (before, token) in enumerate(pairwise(tokens), 1)
        if token.after_stop
        or token.word in known.joiners
        or (at in closed and token.word not in known.continuing)
        or (at in opened and before.word not in known.unfinished)
    ]
    return [0, *cuts, len(tokens)]


def _parts(
    tokens: list[Token], cuts: list[int], read: Callable[[list[Token]], Intent | None]
) -> list[_Part]:
    """From the left, the longest runs of clauses that surely mean something."""
    parts, at = [], 0
    while at < len(cuts) - 1:
        for end in range(min(at + _LONGEST_RUN, len(cuts) - 1), at, -1):
            run = tokens[cuts[at] : cuts[end]]
            intent = read(run) if len(run) < len(tokens) else None
            if intent and intent.sure and not (isinstance(intent, AskFor) and not intent.rank):
                break
        else:
            intent = None
        parts.append(_Part(run, intent))
        at = end
    return parts


def _amid_talk(part: _Part, talk: list[Token], context: Context) -> _Part:
    """What a command is still worth when there is talk beside it."""
    intent, known = part.intent, grammar(context.language)
    if intent is None or intent.verb == Verb.ASK:
        return part
    familiar = not any(_is_foreign(token, known) for token in talk)
    if intent.verb in REPLIES:
        if context.expecting not in (Expecting.YES_NO, Expecting.ANSWER):
            return _Part(part.tokens, None)
        denies = intent.verb == Verb.YES and any(t.word in known.negations for t in talk)
        return _Part(part.tokens, replace(intent, sure=familiar and not denies))
    intent = parse_command(part.tokens, context, spoken=True, amid_talk=True)
    if intent and intent.verb == Verb.CHANGE_RULES:
        is_request = known.requests.find(symbols_of(part.tokens))
        return _Part(part.tokens, replace(intent, sure=False) if is_request else None)
    if intent and intent.verb in _WEIGHTY and not familiar:
        intent = replace(intent, sure=False)
    return _Part(part.tokens, intent)


def _ask(parts: list[_Part], at: int, talk: list[Token], context: Context) -> Intent | None:
    known, (tokens, ask) = grammar(context.language), parts[at]
    assert isinstance(ask, AskFor)
    before = [part.intent for part in parts[:at] if part.intent]
    is_joined = tokens[0].word in known.joiners
    kept = [i for i in before if i.verb == Verb.UNDO or (is_joined and i.verb not in _LEAD_INS)]
    kept = [intent for intent in kept if intent.verb != Verb.ASK]
    frames = frames_of(tokens, known)
    unknown = [token for token in talk if _is_foreign(token, known)]
    card = next(token for token in reversed(tokens) if token.rank == ask.rank)
    of_cards = card.plural and "<thing>" not in card.kinds
    is_named = any(token.seat is not None for token in tokens)

    if not (frames or kept or (of_cards and is_named)):
        # A bare card word beside something else may be its answer: "what did he say, six?"
        others = [part.intent for part in parts if part.intent and part.intent.verb != Verb.ASK]
        if (talk and not of_cards) or any(other.verb not in _LEAD_INS for other in others):
            return None
    if unknown and not ("ask" in frames or of_cards or is_named):
        return None
    later = [part for part in parts[at + 1 :] if not part.intent or part.intent.verb != Verb.REMARK]
    sure = (
        bool(frames or kept or (of_cards and is_named))
        and (not unknown or (of_cards and len(talk) > 1 and "ask" in frames))
        and not any("<family>" in token.kinds for token in talk)
        and not any(_unsettles(part, ask, known) for part in later)
        and not any(isinstance(i, AskFor) and i.rank != ask.rank for i in before)
    )
    first = parts[0].tokens
    if not is_named and len(first) == 1 and first[0].seat not in (None, context.seat):
        ask = replace(ask, target=first[0].seat)
    return _together([*kept[: _MOST_AT_ONCE - 1], replace(ask, sure=sure)])


def _is_foreign(token: Token, known: Grammar) -> bool:
    return token.is_plain and (token.word not in known.words or "<family>" in token.kinds)


def _unsettles(part: _Part, ask: AskFor, known: Grammar) -> bool:
    """Whether what follows an ask may take it back, or change its card or its target."""
    symbols = symbols_of(part.tokens)
    return bool(
        part.intent
        or known.corrections.find(symbols)
        or known.withdrawals.find(symbols)
        or any(token.word in known.negations for token in part.tokens)
        or any(
            t.rank not in (None, ask.rank) or t.seat not in (None, ask.target) for t in part.tokens
        )
    )


def _commands(parts: list[_Part], context: Context) -> Intent | None:
    known, intents = grammar(context.language), [part.intent for part in parts if part.intent]
    if context.expecting == Expecting.YES_NO and intents and intents[0].verb == Verb.NO:
        # "No, I didn't say that" answers a check. There is nothing to take back yet.
        intents = [
            intent for intent in intents if intent.verb != Verb.UNDO or context.between_games
        ]
    joined = any(part.tokens[0].word in known.joiners for part in parts[1:])
    slight = (Verb.REMARK, *REPLIES, Verb.DONT_KNOW) if joined else _LEAD_INS
    if points := [intent for intent in intents if intent.verb not in slight]:
        return _together(list(dict.fromkeys(points))[:_MOST_AT_ONCE])
    if {Verb.YES, Verb.NO} <= {intent.verb for intent in intents}:
        return replace(intents[-1], sure=False)
    return max(intents, key=lambda intent: _LEAD_INS.index(intent.verb), default=None)


def _together(intents: list[Intent]) -> Intent:
    return intents[0] if len(intents) == 1 else Several(tuple(intents))
