"""How long the kids' game is: asks, minutes of the game's speech, and the biggest hand.

The simulated child asks for a random card in hand and answers truthfully. Minutes are the words
that the game says, at the rate that it says them.

    python benchmarks/kids.py [GAMES]
"""

import random
import statistics
import sys

from gofish_voice import parse_players
from gofish_voice.dialogue import KIDS_RULES, Conversation, Expecting
from gofish_voice.plan import Plan
from gofish_voice.settings import Settings

TABLES = ["Mia,Sam:easy", "Mia,Ben,Sam:easy", "Mia,Ben,Sam:easy,Maya:easy"]


def play(players, seed, lesson=False):
    rng = random.Random(seed)
    plan = Plan(() if lesson else parse_players(players), KIDS_RULES, kids=True)
    talk = Conversation(plan, Settings(), seed=seed)
    lines, biggest = talk.lines(talk.start()), 0
    if lesson:
        lines = talk.lines(talk.hear("teach me"))
    while not talk.match.is_over:
        scene = talk.scene()
        biggest = max(biggest, len(scene.hand))
        if scene.context.expecting == Expecting.ANSWER:
            held = any(group.plural in scene.prompt for group in scene.hand)
            words = "here you go" if held else "go fish"
        elif lesson:
            words = "yes"
        else:
            target = scene.seats[rng.choice(scene.targets)].name
            words = f"{target}, any {rng.choice(scene.hand).plural}?"
        lines += talk.lines(talk.hear(words))
    minutes = sum(len(line.text.split()) for line in lines) / talk.scene().rate
    return len(talk.match.game.asks), minutes, biggest


def row(name, games):
    asks, minutes, hands = zip(*games, strict=True)
    print(
        f"| {name} | {statistics.mean(asks):.1f} | {max(asks)} "
        f"| {sum(count > 25 for count in asks) / len(asks):.1%} "
        f"| {statistics.mean(minutes):.1f} | {max(minutes):.1f} | {max(hands)} |"
    )


def main(games):
    print(
        "| Table | Mean asks | Most asks | Over 25 | Mean minutes | Most minutes | Biggest hand |"
    )
    print("|---|---|---|---|---|---|---|")
    for players in TABLES:
        row(f"`{players}`", [play(players, seed) for seed in range(games)])
    row("Teach me", [play("", seed, lesson=True) for seed in range(20)])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
