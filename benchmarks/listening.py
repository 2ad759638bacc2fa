"""How many words a player hears between their asks, at each level of detail.

python benchmarks/listening.py [GAMES]
"""

import random
import statistics
import sys

from gofish_voice import parse_players
from gofish_voice.dialogue import AskFor, Conversation
from gofish_voice.plan import Plan
from gofish_voice.settings import Settings

PLAYERS = parse_players("Ada,Sam:hard,Maya:hard,Leo:hard")
MODES = {
    "Normal": Settings(),
    "Brief": Settings(detail="brief"),
    "Summary": Settings(turns="summary"),
    "Brief summary": Settings(detail="brief", turns="summary"),
}


def replies(settings, seed):
    """The length of each reply to an ask for a random held rank, the last one aside."""
    rng, conversation = random.Random(seed), Conversation(Plan(PLAYERS), settings, seed=seed)
    conversation.start()
    while not conversation.match.is_over:
        ask = rng.choice(conversation.match.game.view(0).legal_asks())
        lines = conversation.lines(conversation.act(AskFor(ask.rank, target=ask.target)))
        if not conversation.match.is_over:
            yield sum(len(str(line).split()) for line in lines), len(conversation.match.game.asks)


def main(games):
    print("| Mode | Median words | Median when the computers played too | 95th percentile |")
    print("|---|---|---|---|")
    for name, settings in MODES.items():
        every, rounds = [], []
        for seed in range(games):
            before = 0
            for words, asks in replies(settings, seed):
                every.append(words)
                rounds += [words] * (asks - before > 1)
                before = asks
        medians = " | ".join(f"{statistics.median(each):.0f}" for each in (every, rounds))
        print(f"| {name} | {medians} | {statistics.quantiles(every, n=20)[-1]:.0f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
