"""Plays conversations that start at "Who is playing?", and counts the tables that come out right.

    python benchmarks/setup.py benchmarks/setup-report.jsonl
    python benchmarks/setup.py --show benchmarks/setup-fit.jsonl

Each line of a file holds what a family says and the table that they mean. The family says all its
sentences, then answers the game's questions. It gives names again if asked, but never repeats a
rule or a computer. A table is *right* if it is dealt as meant, *wrong* if another one is dealt, and
*stopped* if the family would refuse what is read back to it, or nothing is dealt.

A family that speaks also corrects a name that the game says back wrongly: it gives the names again,
and after that spells one. The tables that took such a correction are counted apart.

recognition/spoken_setup.py gives the spoken figure.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from gofish_voice.dialogue import Conversation, waiting
from gofish_voice.language import deck_for, load_language
from gofish_voice.plan import Plan
from gofish_voice.settings import Settings

MOST_QUESTIONS = 6
MOST_CORRECTIONS = 3
CORRECTIONS = {
    "en": ("No, it's {}.", "It's spelt {}."),
    "es": ("No, es {}.", "Se escribe {}."),
    "fr": ("Non, c'est {}.", "Ça s'écrit {}."),
}


def typed(conversation, text):
    conversation.hear(text)


def faults(case, state, ages, key):
    """The parts of the dealt table that are not as meant, or not as usual where nobody chose."""
    plan = state.current
    seats = [sorted(map(key, each.members)) for each in plan.players if not each.is_computer]
    levels = [each.level for each in plan.players if each.is_computer]
    teams = [sorted(map(key, team)) for team in case["teams"] or ()]
    alone = [[key(name)] for name in case["people"] if not any(key(name) in t for t in teams)]
    computers = case["computers"] or [None] * (len(teams + alone) == 1)
    is_young = min(case["ages"].values(), default=99) <= 7
    starter = plan.players[state.match.first_seat].members
    checks = {
        "people": sorted(seats) == sorted(teams + alone),
        "ages": {key(n): age for n, age in ages} == {key(n): a for n, a in case["ages"].items()},
        "computers": len(levels) == len(computers)
        and not Counter(filter(None, computers)) - Counter(levels),
        "deck": deck_for(state.language, plan.rules, plan.cards).name
        == (case["deck"] or ("animals" if plan.kids else "playing")),
        "kids": plan.kids == case["kids"] or (case["kids"] is None and (is_young or not plan.kids)),
        "pairs": plan.rules.pairs == (plan.kids if case["pairs"] is None else case["pairs"]),
        "first_to": plan.rules.match_to == case["first_to"],
        "hands": case["hands"] in (None, plan.hands.replace("private", "secret")) or not seats[1:],
        "starts": not case["starts"] or key(case["starts"]) in map(key, starter),
    }
    return [part for part, is_right in checks.items() if not is_right]


def answer(case, state, key):
    """What the family says to the question before it."""
    language, wait = state.language, state.waiting

    def choice(name):
        return language.entry(f"wording.choices.{name}")[1]

    if isinstance(wait, waiting.NameCheck):
        return choice("yes" if key(state.form.doubtful[0]) in map(key, case["people"]) else "no")
    if isinstance(wait, waiting.Opponents):
        seats = len(case["people"]) - sum(len(team) - 1 for team in case["teams"] or ())
        return choice("yes" if seats == 1 else "no")
    if isinstance(wait, waiting.HandStyle):
        return choice("open")
    if isinstance(wait, waiting.Names):
        known = set(map(key, state.form.people if state.form else ()))
        return language.listed([n for n in case["people"] if key(n) not in known] or case["people"])
    return choice("yes")


def correction(case, state, key, earlier):
    """What the family says if it has heard the game get its names wrong."""
    is_asking = isinstance(state.waiting, waiting.NameCheck | waiting.Names)
    if is_asking or not state.form or earlier == MOST_CORRECTIONS:
        return None
    known = set(map(key, state.form.people))
    if not (missing := [name for name in case["people"] if key(name) not in known]):
        return None
    again, spelt = CORRECTIONS[case["language"]]
    if not earlier or len(known) != len(case["people"]):
        return again.format(state.language.listed(case["people"]))
    return spelt.format(", ".join(filter(str.isalpha, missing[0].upper())))


def play(case, say=typed, key=str.casefold, corrects=False):
    """The outcome, the parts at fault, how many questions were asked, and how many corrections."""
    conversation = Conversation(
        Plan(), Settings(), language=load_language(case["language"]), seed=1
    )
    conversation.start()
    for sentence in case["said"]:
        say(conversation, sentence)
    questions, corrections, was_read_back = 1, 0, False
    while True:
        state = conversation.state
        if corrects and (words := correction(case, state, key, corrections)):
            corrections += 1
        elif conversation.match:
            break
        elif questions == MOST_QUESTIONS:
            return "stopped", ["no deal"], questions, corrections
        else:
            was_read_back = isinstance(state.waiting, waiting.TableCheck)
            words, questions = answer(case, state, key), questions + 1
        say(conversation, words)
    wrong = faults(case, state, state.form.ages if state.form else (), key)
    outcome = "right" if not wrong else "stopped" if was_read_back else "wrong"
    return outcome, wrong, questions, corrections


def report(cases, say=typed, key=str.casefold, show=False):
    totals = {}
    for case in cases:
        outcome, wrong, questions, corrections = play(case, say, key, corrects=say is not typed)
        if show and (wrong or questions > 3):
            print(outcome, wrong, questions, case["said"])
        for group in (case["language"], "all"):
            counts = totals.setdefault(group, Counter())
            counts.update({outcome: 1, "cases": 1, "questions": questions, "slow": questions > 3})
            counts["corrected"] += bool(corrections and not wrong)
    for group, n in sorted(totals.items(), key=lambda each: each[0] == "all"):
        print(
            f"{group}: {n['right']} of {n['cases']} right ({n['right'] / n['cases']:.0%}), "
            f"{n['corrected']} of them after a correction; "
            f"{n['wrong']} wrong, {n['stopped']} stopped; {n['questions'] / n['cases']:.1f} "
            f"questions each, over three in {n['slow']}"
        )


def read_cases(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file")
    parser.add_argument("--show", action="store_true", help="list each failure; not for a report")
    arguments = parser.parse_args()
    report(read_cases(arguments.file), show=arguments.show)
