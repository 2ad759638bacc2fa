"""Reads a sentence that corrects the ask before it: "not fives, sevens", "no, I said sevens"."""

from dataclasses import replace

from ..intents import AskFor, Command, Intent, Several, Verb
from .asks import parse_ask
from .context import Context, Expecting
from .grammar import Grammar
from .shapes import frames_of
from .templates import Found, longest
from .words import Token

# Nothing has been played yet, so a correction only changes the ask that is being made.
_HALF_MADE = (Expecting.RANK, Expecting.TARGET, Expecting.SUIT, Expecting.YES_NO)


def parse_correction(tokens: list[Token], context: Context) -> Intent | None:
    """A take-back and the ask that was meant, if the words are one ask and signs of a mistake."""
    known = context.grammar
    if not (signs := _signs(tokens, known)):
        return None
    tokens = _without_echo(tokens, signs, known)
    signs = _signs(tokens, known)
    covered = {at for sign in signs for at in sign.span}
    named = [at for at, token in enumerate(tokens) if not token.is_plain and at not in covered]
    denied = [t.rank for sign in signs if sign.meaning == "denial" for t in sign.tokens if t.rank]
    is_played = context.expecting not in _HALF_MADE or context.between_games
    if denied and not named and is_played and _may_lack_a_comma(tokens, known):
        either = AskFor(denied[0], target=context.only_opponent, sure=False, instead_of=denied[0])
        return Several((Command(Verb.UNDO), either))
    # A sign between two cards corrects the sentence itself: "any fives, no, sevens".
    if not signs or not named or any(named[0] < at < named[-1] for at in covered):
        return None
    kinds = {sign.meaning for sign in signs if sign.start < named[0] or sign.meaning == "denial"}
    rest = [token for at, token in enumerate(tokens) if at not in covered]
    ask = parse_ask(rest, replace(context, expecting=Expecting.RANK))
    if not isinstance(ask, AskFor) or not (ask.sure or denied) or not kinds:
        return None
    is_sure = bool(kinds & {"mistake", "denial"}) or {"objection", "quote"} <= kinds
    is_enclosed = "objection" in kinds and tokens[-1].word in known["closing_corrections"]
    if denied[1:] or not (is_sure or is_enclosed or _may_correct(kinds, rest, context)):
        return None
    if not is_played:
        return replace(ask, in_sentence=True)
    if ask.rank is None and (context.only_opponent is not None or not is_sure):
        return None
    instead = replace(ask, sure=is_sure and ask.sure, instead_of=next(iter(denied), None))
    return Several((Command(Verb.UNDO, sure=instead.sure), instead))


def _may_lack_a_comma(tokens: list[Token], known: Grammar) -> bool:
    """ "No dije sietes" denies sevens, and "No, dije sietes" asks for them. They sound the same."""
    rest = _signs(tokens[1:], known)
    return any(sign.start == 0 and sign.meaning in ("quote", "mistake") for sign in rest)


def _without_echo(tokens: list[Token], signs: list[Found[str]], known: Grammar) -> list[Token]:
    """Drops the card of "Fives? I said nines", and puts the name of "No Sam, I said" last."""
    quoted = (sign for sign in signs if sign.meaning == "quote")
    start = next((s.start for s in quoted if any(t.rank for t in tokens[s.end :])), 0)
    covered = {at for sign in signs for at in sign.span}
    echo = [token for at, token in enumerate(tokens[:start]) if at not in covered]
    is_familiar = all(token.word in known.words for token in echo if token.is_plain)
    if not is_familiar or all(token.is_plain for token in echo) or frames_of(echo, known):
        return tokens
    kept = [token for at, token in enumerate(tokens) if at >= start or at in covered]
    return kept + [token for token in echo if token.seat is not None]


def _may_correct(kinds: set[str], rest: list[Token], context: Context) -> bool:
    """ "No, sevens" may. "No, do you have any sevens?" is a new ask, and "it was six" is talk."""
    if frames_of(rest, context.grammar) or context.expecting == Expecting.ANSWER:
        return False
    return "echo" not in kinds or "quote" in kinds or any(t.is_of_cards and t.plural for t in rest)


def _signs(tokens: list[Token], known: Grammar) -> list[Found[str]]:
    """The longest signs that do not overlap. Punctuation ends one: "no, sevens" denies nothing."""
    undoing = [cue for cue in known.cues.find(tokens) if cue.meaning.verb == Verb.UNDO]
    found = known.phrases["signs"].find(tokens)
    found += [Found(cue.start, cue.end, "mistake", cue.tokens) for cue in undoing]
    return longest(sign for sign in sorted(found, key=lambda f: f.start) if not sign.is_broken)
