"""What the parts of a sentence mean together.

The more that the talk beside a part could change its meaning, the less is done without a check.
"""

from dataclasses import replace

from ..intents import REPLIES, AskFor, Intent, Several, Verb
from .clauses import Part
from .commands import parse_command
from .context import Context, Expecting
from .grammar import Grammar, grammar
from .shapes import frames_of
from .tokens import is_soft, symbols_of
from .vocabulary import Token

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


def combine(parts: list[Part], context: Context) -> Intent | None:
    said = (token for part in parts if not part.intent for token in part.tokens)
    talk = [token for token in said if token.seat is None and not is_soft(token)]
    if talk:
        parts = [Part(part.tokens, _amid_talk(part, talk, context)) for part in parts]
    asks = [at for at, part in enumerate(parts) if isinstance(part.intent, AskFor)]
    if asks and (ask := _ask(parts, asks[-1], talk, context)):
        return ask
    return _commands([p for p in parts if p.intent and p.intent.verb != Verb.ASK], context)


def _amid_talk(part: Part, talk: list[Token], context: Context) -> Intent | None:
    """What a command is still worth when there is talk beside it."""
    intent, known = part.intent, grammar(context.language)
    if intent is None or intent.verb == Verb.ASK:
        return intent
    familiar = not any(_is_foreign(token, known) for token in talk)
    if intent.verb in REPLIES:
        is_sure = familiar and not (intent.verb == Verb.YES and _denies(talk, known))
        return replace(intent, sure=is_sure) if context.expecting in _AWAITING_REPLY else None
    if intent.verb == Verb.CHANGE_RULES:
        is_asked = known.requests.find(symbols_of(part.tokens))
        is_awaited = context.expecting == Expecting.HANDS
        return replace(intent, sure=False) if is_asked or is_awaited else None
    intent = parse_command(part.tokens, context, spoken=True, amid_talk=True)
    return intent and replace(
        intent, sure=intent.sure and (familiar or intent.verb not in _WEIGHTY)
    )


def _ask(parts: list[Part], at: int, talk: list[Token], context: Context) -> Intent | None:
    known, (tokens, ask) = grammar(context.language), parts[at]
    assert isinstance(ask, AskFor)
    before = [part.intent for part in parts[:at] if part.intent]
    is_joined = tokens[0].word in known.joiners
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
    if _denies(lead, known) or 0 in known.questions.starts(symbols_of(lead)):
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
    return _together([*kept, replace(ask, sure=sure)])


def _lead(parts: list[Part], at: int, known: Grammar) -> list[Token]:
    """The talk that an ask may be only the end of: "I never draw | any kings"."""
    first = next(token for token in parts[at].tokens if not is_soft(token))
    is_cut_off = at == 0 or parts[at].tokens[0].after_stop or is_soft(parts[at].tokens[0])
    if is_cut_off or parts[at - 1].intent or first.word not in known.may_follow:
        return []
    return [token for token in parts[at - 1].tokens if token.is_plain and not is_soft(token)]


def _unsettles(part: Part, ask: AskFor, known: Grammar) -> bool:
    """Whether what follows an ask may take it back, or change its card or its target."""
    if part.intent:
        return part.intent.verb != Verb.REMARK
    symbols = symbols_of(part.tokens)
    others = (
        t.rank not in (None, ask.rank) or t.seat not in (None, ask.target) for t in part.tokens
    )
    retracts = known.corrections.find(symbols) or known.withdrawals.find(symbols)
    return bool(retracts) or _denies(part.tokens, known) or any(others)


def _commands(parts: list[Part], context: Context) -> Intent | None:
    known = grammar(context.language)
    # Beside anything else, "sorry" is only manners.
    parts = [
        part
        for part in parts
        if not (part.intent and part.intent.verb == Verb.REPEAT)
        or not known.closers.whole(symbols_of(part.tokens))
    ]
    intents = [part.intent for part in parts if part.intent]
    verbs = [intent.verb for intent in intents]
    is_checking = context.expecting == Expecting.YES_NO and not context.between_games
    if is_checking and verbs == [Verb.NO, Verb.UNDO]:
        return intents[0]  # "No, I didn't say that": there is nothing to take back yet.
    is_list = any(part.tokens[0].word in known.joiners for part in parts[1:])
    if points := [i for i in intents if i.verb not in (_SLIGHT if is_list else _LEAD_INS)]:
        return _together(list(dict.fromkeys(points))[:_MOST_AT_ONCE])
    if Verb.YES in verbs and Verb.NO in verbs:
        return replace(intents[-1], sure=False)
    return max(intents, key=lambda intent: _LEAD_INS.index(intent.verb), default=None)


def _together(intents: list[Intent]) -> Intent:
    return intents[0] if len(intents) == 1 else Several(tuple(intents))


def _is_foreign(token: Token, known: Grammar) -> bool:
    return token.is_plain and token.word not in known.neutral and token.word not in known.ask_words


def _denies(tokens: list[Token], known: Grammar) -> bool:
    return any(token.word in known.negations for token in tokens)
