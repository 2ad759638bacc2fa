"""Whether a verdict was right, and tables of how often."""

from collections import Counter

from gofish_voice.dialogue import AskFor, Lineup, Several, Verb, understand
from gofish_voice.engine import Rank
from gofish_voice.language.phonetics import sound_of

from .rows import context_of

SAME_REPLY = {"go-fish": "no", "hand-over": "yes"}


def means(intent, case):
    context = context_of(case)
    if case.intent is None or intent is None:
        return False
    if isinstance(intent, Lineup):  # The game says a name aloud, so its sound must be right.
        names = (intent.people, case.target.split(",") if case.intent == "name" else ["?"])
        language = context.language
        heard, said = ([sound_of(name.lower(), language) for name in each] for each in names)
        return heard == said
    parts = intent.intents if isinstance(intent, Several) else (intent,)
    if not isinstance(ask := parts[-1], AskFor):
        # At a check, the game takes "that's not what I said" as a no.
        same = SAME_REPLY | ({"undo": "no"} if case.question == "check" else {})
        return same.get(intent.verb, intent.verb) in case.intent.split("|")
    if case.question == "check":  # It was about fives, so to ask for them again is to say yes.
        return (case.intent, ask.rank) == ("yes", Rank.FIVE)
    kind = "correction" if intent.verb == Verb.UNDO else "ask"
    card = ask.rank and context.deck.card(ask.rank).word.casefold()
    suit = ask.suit and ask.suit.name.lower()
    target = None if ask.target is None else case.players[ask.target]
    return (kind, card, suit, target) == (case.intent, case.card, case.suit, case.target)


def typed(case):
    """What the same words would mean if the recognizer wrote them exactly."""
    return understand(case.words, context_of(case), spoken=True)


def count(heard, case):
    replied = heard.decision != "ignore"
    right = replied and means(heard.intent, case)
    exact = typed(case)
    typable = means(exact, case)
    # A move is an ask, a take-back or an answer to a question, that is acted on.
    acted = heard.decision == "act"
    moved = acted and (heard.intent.verb in (Verb.ASK, Verb.UNDO) or case.question is not None)
    at_once = right and (acted or heard.sure or (typable and not exact.sure))
    return Counter(
        clips=1,
        meant=case.intent is not None,
        typable=typable,
        replied=replied,
        right=right,
        at_once=at_once,
        wrong=moved and not right,
        wrongly_acted=acted and not right,
    )


def print_counts(counts):
    for meant, columns in (
        (True, {"Typed": "typable", "Understood": "right", "At once": "at_once"}),
        (False, {"Any reply": "replied"}),
    ):
        columns |= {"Wrongly acted on": "wrongly_acted", "Wrong move": "wrong"}
        print(f"\n| Sound | Clips | {' | '.join(columns)} |\n|---|" + "---:|" * (len(columns) + 1))
        for title, row in counts.items():
            if bool(row["meant"]) == meant:
                shares = (f"{row[c] / row['clips']:.0%} ({row[c]})" for c in columns.values())
                print(f"| {title} | {row['clips']} | {' | '.join(shares)} |")
