"""How the kids' game goes at two to five seats: asks, waiting, length, and the head start.

The youngest child asks for a random card in hand, and the other people ask as a hint would, which
takes remembering. All answer truthfully. A wait is the words that the game says between two of the
youngest's asks. Minutes are those words at the game's rate, plus REPLY_SECONDS for each reply.

    python benchmarks/kids.py [GAMES] [LANGUAGE]
"""

import random
import statistics
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from gofish_voice import Asked, Match, parse_players
from gofish_voice.dialogue import KIDS_RULES, AskFor, Command, Conversation, Origin, Verb
from gofish_voice.engine import advise
from gofish_voice.plan import Plan, fitted
from gofish_voice.settings import Settings

TABLES = [
    "Rosie,Sam:easy",
    "Rosie,Theo",
    "Rosie,Theo,Sam:easy",
    "Rosie,Theo,Mum,Sam:easy",
    "Rosie,Theo,Mum,Dad,Sam:easy",
]
YOUNGEST = 0
REPLY_SECONDS = 3


@dataclass
class Played:
    waits: list[int] = field(default_factory=list)
    fewest_asks: int = 0
    minutes: float = 0
    biggest_hand: int = 0


def choose(view, rng):
    return rng.choice(view.legal_asks()) if view.seat == YOUNGEST else advise(view).ask


def play(players, seed, language):
    rng, played = random.Random(seed), Played()
    plan = Plan(parse_players(players), KIDS_RULES, kids=True)
    talk = Conversation(plan, Settings(language=language), seed=seed)
    replies, youngest_asked = [talk.start()], []
    while not talk.match.is_over:
        game = talk.match.game
        played.biggest_hand = max(played.biggest_hand, game.hand_sizes[YOUNGEST])
        if ask := talk.state.open_ask:
            held = ask.rank in game.view(ask.target).groups()
            intent = Command(Verb.HAND_OVER if held else Verb.GO_FISH)
        else:
            ask = choose(game.view(game.turn), rng)
            intent = AskFor(ask.rank, target=ask.target)
            youngest_asked += [len(replies)] * (game.turn == YOUNGEST)
        replies.append(talk.act(intent, Origin.ROOM))
    words = [sum(map(count_words, talk.lines(reply))) for reply in replies]
    played.waits = [sum(words[a:b]) for a, b in pairwise(youngest_asked)]
    played.minutes = sum(words) / talk.scene().rate + len(replies) * REPLY_SECONDS / 60
    asks = Counter(event.seat for event in talk.match.game.events if isinstance(event, Asked))
    played.fewest_asks = min(asks[seat] for seat in talk.state.seating.humans)
    return played


def count_words(line):
    """French sets its punctuation apart, and that is not a word."""
    return sum(any(map(str.isalnum, word)) for word in line.text.split())


def pace_row(players, games):
    asks, minutes = [game.fewest_asks for game in games], [game.minutes for game in games]
    waits = [wait for game in games for wait in game.waits]
    print(
        f"| `{players}` | {statistics.mean(asks):.1f} | {sum(n >= 6 for n in asks) / len(asks):.0%}"
        f" | {statistics.mean(waits):.0f} | {statistics.quantiles(waits, n=20)[-1]:.0f}"
        f" | {statistics.mean(minutes):.1f} | {max(minutes):.1f}"
        f" | {max(game.biggest_hand for game in games)} |"
    )


def final_scores(players, seed):
    """With no head start, which changes no move. The people take turns to start."""
    rng, seats = random.Random(seed), parse_players(players)
    rules = fitted(Plan(seats, replace(KIDS_RULES, go_again=False))).rules
    match = Match(seats, rules, seed, first_seat=seed % sum(not seat.level for seat in seats))
    while not match.is_over:
        turn = match.game.turn
        match.play(
            match.computer_ask() if seats[turn].level else choose(match.game.view(turn), rng)
        )
    return match.scores


def head_start_row(players, games):
    """The youngest's share of wins, against the mean share of the people who remember."""
    scores, cells = [final_scores(players, seed) for seed in range(games)], []
    others = range(1, sum(not seat.level for seat in parse_players(players)))
    for points in range(3):
        wins = Counter()
        for youngest, *rest in scores:
            totals = [youngest + points, *rest]
            winners = [seat for seat, total in enumerate(totals) if total == max(totals)]
            wins.update(dict.fromkeys(winners, 1 / len(winners) / games))
        cells.append(f"{wins[YOUNGEST]:.0%} to {statistics.mean(wins[s] for s in others):.0%}")
    print(f"| `{players}` | {' | '.join(cells)} |")


def main(games, language):
    print("| Table | Fewest asks | Six or more | Mean wait | 95th percentile ", end="")
    print("| Mean minutes | Most minutes | Biggest hand |\n" + "|---" * 8 + "|")
    for players in TABLES:
        pace_row(players, [play(players, seed, language) for seed in range(games)])
    print("\n| Table | No head start | One point | Two points |\n" + "|---" * 4 + "|")
    for players in TABLES[1:]:
        head_start_row(players, games * 5)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100, sys.argv[2] if sys.argv[2:] else "en")
