"""Reads a sentence that holds more than one thing: "sorry the tap was running say that again".

Speech has no reliable punctuation, so a clause is known by how it opens. Each run of clauses is
read as strictly as a whole sentence is. The more that the talk beside a part could change its
meaning, the less is done without a check.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..intents import REPLIES, AskFor, Command, Intent, Several, Verb
from .commands import parse_command
from .context import Context, Expecting
from .grammar import Grammar
from .shapes import frames_of
from .words import Token

_LONGEST_RUN = 5
_MOST_AT_ONCE = 3
# These often just lead up to the point ("hang on, what's the score?"). The slightest come first.
_SLIGHT = (Verb.REMARK, Verb.YES, Verb.NO, Verb.DONT_KNOW, Verb.GO_FISH, Verb.HAND_OVER)
_LEAD_INS = (*_SLIGHT, Verb.STOP, Verb.HELP, Verb.TURN, Verb.CONTINUE, Verb.PAUSE)
# These change the game, so beside unknown talk they are checked first.
_WEIGHTY = frozenset(
    {Verb.HARDER, Verb.EASIER, Verb.ADD_COMPUTER, Verb.TEACH, Verb.RESUME, Verb.UNDO}
    | {Verb.SLEEP, Verb.FORGET_VOICE, Verb.NEXT_MICROPHONE}
    | {Verb.SKIP_PLAYER, Verb.LEAVE, Verb.JOIN}
)
_AWAITING_REPLY = (Expecting.YES_NO, Expecting.ANSWER, Expecting.READY)

Reader = Callable[[list[Token]], Intent | None]


class Part(NamedTuple):
    """A run of clauses and what it means. With no intent, it is talk."""

    tokens: list[Token]
    intent: Intent | None


def parse_clauses(tokens: list[Token], read: Reader, context: Context) -> Intent | None:
    parts = _parts(tokens, read, context.grammar)
    said = (token for part in parts if not part.intent for token in part.tokens)
    talk = [token for token in said if token.seat is None and not token.is_soft]
    if talk:
        parts = [Part(part.tokens, _amid_talk(part, talk, context)) for part in parts]
    asks = [at for at, part in enumerate(parts) if isinstance(part.intent, AskFor)]
    if asks and (ask := _ask(parts, asks[-1], talk, context)):
        return ask
    return _commands([p for p in parts if p.intent and p.intent.verb != Verb.ASK], context)


def _parts(tokens: list[Token], read: Reader, known: Grammar) -> list[Part]:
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
    cues = known.cues.find(tokens)
    # One cue straight after another opens a clause too: "say that again slower".
    opened = {cue.start for cue in cues} & {cue.end for cue in cues}
    opened |= known.phrases["openers"].starts(tokens)
    opened -= {at for cue in cues for at in cue.span[1:]}
    closed = {closer.end for closer in known.phrases["closers"].find(tokens)}
    cuts, is_unfinished = [0], False
    for at, token in enumerate(tokens):
        # In "and Sam, any nines?" the name belongs with what follows.
        is_address = at == cuts[-1] + 2 and tokens[at - 2].word in known["joiners"]
        is_cut = (
            token.after_stop
            or token.word in known["joiners"]
            or (at in closed and token.word not in known["continuing"])
            or (at in opened and not is_unfinished)
        )
        if at and is_cut and not (is_address and tokens[at - 1].seat is not None):
            cuts.append(at)
        is_unfinished = is_unfinished if token.is_soft else token.word in known["unfinished"]
    return [*cuts, len(tokens)]


def _amid_talk(part: Part, talk: list[Token], context: Context) -> Intent | None:
    """What a command is still worth when there is talk beside it."""
    intent, known = part.intent, context.grammar
    if intent is None or intent.verb == Verb.ASK:
        return intent
    familiar = not any(_is_foreign(token, known) for token in talk)
    if intent.verb in REPLIES:
        is_sure = familiar and not (intent.verb == Verb.YES and _denies(talk, known))
        return replace(intent, sure=is_sure) if context.expecting in _AWAITING_REPLY else None
    if intent.verb == Verb.CHANGE_RULES:
        is_asked = known.phrases["requests"].find(part.tokens)
        is_awaited = context.expecting == Expecting.HANDS
        return replace(intent, sure=False) if is_asked or is_awaited else None
    intent = parse_command(part.tokens, context, spoken=True, amid_talk=True)
    if intent and intent.verb in _WEIGHTY and not familiar:
        return replace(intent, sure=False)
    return intent


def _ask(parts: list[Part], at: int, talk: list[Token], context: Context) -> Intent | None:
    known, (tokens, ask) = context.grammar, parts[at]
    assert isinstance(ask, AskFor)
    before = [part.intent for part in parts[:at] if part.intent]
    is_joined = tokens[0].word in known["joiners"]
    kept = [i for i in before if i.verb == Verb.UNDO or (is_joined and i.verb not in _LEAD_INS)]
    kept = [intent for intent in kept if intent.verb != Verb.ASK][: _MOST_AT_ONCE - 1]
    frames, of_cards = frames_of(tokens, known), any(t.is_of_cards and t.plural for t in tokens)
    is_named = any(token.seat is not None for token in tokens)
    is_request = bool(frames or kept or (of_cards and is_named))
    is_foreign = any(_is_foreign(token, known) for token in talk)
    lead = _lead(parts, at, known)

    # A bare card word beside something else may be its answer: "what did he say, six?"
    is_answer = any(p.intent and p.intent.verb not in (Verb.ASK, *_LEAD_INS) for p in parts)
    if not is_request and (is_answer or (talk and not of_cards)):
        return None
    if is_foreign and not ("ask" in frames or of_cards or is_named):
        return None
    if _denies(lead, known) or 0 in known.phrases["questions"].starts(lead):
        return None
    sure = (
        is_request
        and not lead
        and all(token.sure for part in parts for token in part.tokens if token.seat is not None)
        and (not is_foreign or (of_cards and len(talk) > 1 and "ask" in frames))
        and not any("<family>" in token.kinds for token in talk)
        and not any(_unsettles(part, ask, known) for part in parts[at + 1 :])
        and not any(isinstance(other, AskFor) and other != ask for other in before)
    )
    addressed = parts[0].tokens
    if not is_named and len(addressed) == 1 and addressed[0].seat not in (None, context.seat):
        ask = replace(ask, target=addressed[0].seat)
    return together([*kept, replace(ask, sure=sure)])


def _lead(parts: list[Part], at: int, known: Grammar) -> list[Token]:
    """The talk that an ask may be only the end of: "I never draw | any kings"."""
    first = next(token for token in parts[at].tokens if not token.is_soft)
    is_cut_off = at == 0 or parts[at].tokens[0].after_stop or parts[at].tokens[0].is_soft
    if is_cut_off or parts[at - 1].intent or first.word not in known["may_follow"]:
        return []
    return [token for token in parts[at - 1].tokens if token.is_plain and not token.is_soft]


def _unsettles(part: Part, ask: AskFor, known: Grammar) -> bool:
    """Whether what follows an ask may take it back, or change its card or its target."""
    if part.intent:
        return part.intent.verb != Verb.REMARK
    others = (
        t.rank not in (None, ask.rank) or t.seat not in (None, ask.target) for t in part.tokens
    )
    retracts = any(known.phrases[key].find(part.tokens) for key in ("corrections", "withdrawals"))
    return retracts or _denies(part.tokens, known) or any(others)


def _commands(parts: list[Part], context: Context) -> Intent | None:
    known = context.grammar
    # Beside anything else, "sorry" is only manners.
    is_closer = known.phrases["closers"].whole
    parts = [p for p in parts if not (p.intent == Command(Verb.REPEAT) and is_closer(p.tokens))]
    intents = [part.intent for part in parts if part.intent]
    verbs = [intent.verb for intent in intents]
    is_checking = context.expecting == Expecting.YES_NO and not context.between_games
    if is_checking and verbs == [Verb.NO, Verb.UNDO]:
        return intents[0]  # "No, I didn't say that": there is nothing to take back yet.
    is_list = any(part.tokens[0].word in known["joiners"] for part in parts[1:])
    if points := [i for i in intents if i.verb not in (_SLIGHT if is_list else _LEAD_INS)]:
        return together(list(dict.fromkeys(points))[:_MOST_AT_ONCE])
    if Verb.YES in verbs and Verb.NO in verbs:
        return replace(intents[-1], sure=False)
    if verbs == [Verb.PAUSE, Verb.TURN] and is_closer(parts[0].tokens):
        return intents[1]  # In "wait, is it my turn?" the question is the point.
    return max(intents, key=lambda intent: _LEAD_INS.index(intent.verb), default=None)


def together(intents: list[Intent]) -> Intent:
    return intents[0] if len(intents) == 1 else Several(tuple(intents))


def _is_foreign(token: Token, known: Grammar) -> bool:
    is_familiar = token.word in known["neutral"] or token.word in known.ask_words
    return token.is_plain and not is_familiar


def _denies(tokens: list[Token], known: Grammar) -> bool:
    return any(token.word in known["negations"] for token in tokens)
