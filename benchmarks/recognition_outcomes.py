"""Whether a verdict was right, and tables of how often."""

from collections import Counter

import jellyfish
from recognition_rows import context_of

from gofish_voice.dialogue import AskFor, Lineup

SAME_REPLY = {"go-fish": "no", "hand-over": "yes"}


def means(intent, case):
    if isinstance(intent, Lineup):  # The game says a name aloud, so its sound must be right.
        said = [jellyfish.metaphone(case.target)] if case.intent == "name" else None
        return list(map(jellyfish.metaphone, intent.people)) == said
    if not isinstance(intent, AskFor):
        return SAME_REPLY.get(intent.verb, intent.verb) == case.intent
    card = intent.rank and context_of(case).deck.card(intent.rank).word.casefold()
    suit = intent.suit and intent.suit.name.lower()
    target = None if intent.target is None else case.players[intent.target]
    return ("ask", card, suit, target) == (case.intent, case.card, case.suit, case.target)


def count(heard, case):
    replied = heard.decision != "ignore"
    right = replied and means(heard.intent, case)
    # A move is an ask, or an answer to a question, that is acted on.
    moved = heard.decision == "act" and (heard.intent.verb == "ask" or case.question is not None)
    return Counter(
        clips=1,
        meant=case.intent is not None,
        replied=replied,
        right=right,
        at_once=right and heard.sure,
        wrong=moved and not right,
    )


def print_counts(counts):
    for heading, columns, meant in (
        ("Understood | At once | Wrong move", ("right", "at_once", "wrong"), True),
        ("Any reply | Move", ("replied", "wrong"), False),
    ):
        print(f"\n| Sound | Clips | {heading} |\n|---|" + "---:|" * (len(columns) + 1))
        for title, row in counts.items():
            if bool(row["meant"]) == meant:
                shares = (f"{row[each] / row['clips']:.0%} ({row[each]})" for each in columns)
                print(f"| {title} | {row['clips']} | {' | '.join(shares)} |")
