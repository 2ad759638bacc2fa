"""Act, confirm or ignore: whichever is expected to cost the players least."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ....dialogue import AskFor, Command, Context, Decision, Expecting, Intent, Verb, decide
from ....dialogue.intents import ALWAYS_CONFIRMED, HARMLESS
from ....speech.recognizers.recognition import Recognition, as_heard
from ....storage.voice_prints import Take
from .calibration import Calibration, probabilities
from .classifier import Opinion
from .clues import NO_CLUES, Chance, Clues, for_nobody, likeliest_ask, with_public_clues
from .evidence import gist, is_partial, meanings, rank_of
from .wordings import meant

# Costs, where one needless "Eights?" is 1.
_WRONG_MOVE = 10.0
_WRONG_OFFER_TO_END = 40.0  # in place of a move, as when "five" is heard as "bye"
_BEING_IGNORED = 6.0
_WRONG_ANSWER = 5.0  # to a harmless question, a wish that one word undoes, or at set-up
_WRONG_GUESS = 2.0
_BUTTING_IN = 1.25

_SOON_UNDONE = HARMLESS | {Verb.SLOWER, Verb.FASTER, Verb.LOUDER, Verb.QUIETER, Verb.PAUSE}
_LEAST_KEPT = 0.001


@dataclass(frozen=True)
class Heard:
    """What the game makes of an utterance.

    `unfinished` says that it sounds like the first part of something. `scores` are the
    recognizer's, by wording, and `chances` the judge's, by meaning. `take` describes the sound of a
    lone word, for a voice print. `after_words` seconds followed the last word, if that is known.
    """

    text: str
    intent: Intent | None
    decision: Decision
    unfinished: bool = False
    scores: tuple[tuple[str, float], ...] = ()
    chances: tuple[Chance, ...] = ()
    take: Take | None = field(default=None, repr=False, compare=False)
    after_words: float | None = None

    @property
    def sure(self) -> bool:
        """Whether `intent` may be acted on unchecked."""
        return bool(self.intent and self.intent.sure)


def judge(
    recognition: Recognition, context: Context, calibration: Calibration, clues: Clues = NO_CLUES
) -> Heard:
    chances = with_public_clues(_by_sound(recognition, context, calibration, clues), clues)
    text, intent = _cheapest(chances, context) or (recognition.transcript, None)
    is_command = intent and (intent.sure or text == recognition.transcript)
    if context.expecting == Expecting.TAKE and clues.take and not is_command:
        intent = Command(Verb.TAKE)
    # The hand has no say in whether to reply or to act. The check goes to that seat alone.
    if clues.held is not None and intent and rank_of(intent) and not intent.sure:
        text, ask = likeliest_ask(chances, clues.held)
        intent = replace(ask, sure=False)
    return Heard(
        text,
        intent,
        decide(intent, context),
        _is_unfinished(recognition.transcript, intent, context),
        tuple(recognition.hypotheses),
        tuple(each for each in chances if each.probability >= _LEAST_KEPT),
        clues.take,
        recognition.after_words,
    )


def _by_sound(
    recognition: Recognition, context: Context, calibration: Calibration, clues: Clues
) -> list[Chance]:
    """A sound is one of the speaker's own words, or else what it would be from anyone."""
    opinion = Opinion()
    if calibration.classifier and recognition.hypotheses:
        opinion = calibration.classifier.opinion(recognition, context)
    found = meanings(recognition, context, opinion)
    odds = probabilities(calibration.weights, [each.measures for each in found])
    usual_speech = 1 - sum(clues.matches.values())
    chances = {
        gist(each.intent): Chance(each.text, each.intent, probability * usual_speech)
        for each, probability in zip(found, odds, strict=True)
    }
    for word, match in clues.matches.items():
        if intent := meant(word, context):
            text, usual, otherwise = chances.get(gist(intent), Chance(word, intent, 0))
            if match > otherwise:
                text, usual = word, replace(intent, sure=True)
            chances[gist(intent)] = Chance(text, usual, otherwise + match)
    return list(chances.values())


def _cheapest(chances: Sequence[Chance], context: Context) -> tuple[str, Intent] | None:
    nobody = for_nobody(chances)

    def checking(chance: Chance) -> float:
        other = 1 - chance.probability - nobody
        return chance.probability + _WRONG_GUESS * other + _BUTTING_IN * nobody

    def replying(chance: Chance) -> float:
        if chance.intent.verb in ALWAYS_CONFIRMED:
            return _WRONG_OFFER_TO_END * (1 - chance.probability - nobody) + _WRONG_ANSWER * nobody
        if decide(replace(chance.intent, sure=False), context) == "act":
            return _WRONG_ANSWER * (1 - chance.probability)
        return checking(chance)

    def ignoring(chance: Chance) -> float:
        """If something else was meant, silence is no worse than the wrong guess."""
        other = 1 - chance.probability - nobody
        return _BEING_IGNORED * chance.probability + _WRONG_GUESS * other

    best = min(chances, key=lambda each: replying(each) - ignoring(each), default=None)
    if best is None or replying(best) >= ignoring(best):
        return None
    is_cheap = best.intent.verb in _SOON_UNDONE or not context.players
    stake = _WRONG_ANSWER if is_cheap else _WRONG_MOVE
    worth_it = stake * (1 - best.probability) < checking(best)
    return best.text, replace(best.intent, sure=best.intent.sure and bool(worth_it))


def _is_unfinished(text: str, intent: Intent | None, context: Context) -> bool:
    """Whether more is to come. "What do I have?" ends in an open word, but is a command."""
    if intent and not isinstance(intent, AskFor):
        return False
    endings = context.language.text("hearing.speech.open_endings")
    trails_off = any(word in as_heard(endings).split() for word in as_heard(text).split()[-1:])
    return trails_off or bool(intent and is_partial(intent, context))
