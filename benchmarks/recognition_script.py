"""What the synthetic voices say in the recognition benchmark, and what each line means.

Nothing here is read from the game's own grammar. There are two casts. Thresholds were chosen on
`TUNING`; figures are reported for `HELD_OUT`, which has other names, other wordings, another seed
and four more voices.
"""

import random
from dataclasses import dataclass
from itertools import cycle

RANKS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
ANIMALS = (  # noqa: SIM905
    "duck cat dog fish monkey rabbit penguin elephant turtle zebra horse lion giraffe"
).split()
SUITS = ("clubs", "diamonds", "hearts", "spades")

COMMANDS = {
    "hand": ("What's in my hand?", "Read my cards.", "What cards do I have?"),
    "books": ("What's the score?", "Who is winning?", "How many books do I have?"),
    "counts": ("How many cards are left?", "How many cards are in the pond?"),
    "turn": ("Whose turn is it?", "Is it my turn?"),
    "repeat": ("Say that again.", "Repeat.", "What did you say?"),
    "history": ("What happened?", "What just happened?"),
    "hint": ("Give me a hint.", "What should I ask for?"),
    "help": ("Help.", "What can I say?"),
    "rules": ("How do you play?", "What are the rules?"),
    "pause": ("Pause.", "Hold on a minute."),
    "slower": ("Slow down.", "You're talking too fast."),
    "faster": ("Speed up.", "Talk faster."),
    "new-game": ("New game.", "Start over."),
    "quit": ("Quit.", "I'm done playing."),
}
ANSWERS = {
    "yes": ("Yes.", "Yeah.", "Yes please.", "Here you go."),
    "no": ("No.", "Nope.", "Go fish!", "No, go fish."),
}


@dataclass(frozen=True)
class Cast:
    seed: int
    voices: tuple[str, ...]
    names: tuple[str, ...]
    wordings: tuple[str, ...]
    near_misses: tuple[str, ...]  # Talk that is no move, but is a sound or a word away from one.


_USUAL = (
    "{name}, do you have any {many}?",
    "Do you have any {many}, {name}?",
    "{name}, got any {many}?",
    "Ask {name} for {many}.",
)
# The recognizer can neither find these among its phrases nor piece them together. Keep it so.
UNFORESEEN = (
    "{name}, I was wondering if you have any {many}.",
    "{name}, do you by any chance have {one}?",
    "{many} is what I want, {name}.",
    "{name}, could you show me your {many}?",
    "This time I'll go with {many}, {name}.",
    "{name}, I'm hoping for {one}.",
    "Find out whether {name} has any {many}.",
)
TUNING = Cast(
    seed=1,
    voices=("slt", "rms", "ljspeech"),
    names=tuple("Sam Maya Leo Priya Oliver Zoe Grandma Tariq Ben Chloe Mateo Ingrid".split()),  # noqa: SIM905
    wordings=(
        *_USUAL,
        "Have you got any {many}, {name}?",
        "Um, {name}, can I please have your {many}?",
        "Does {name} have {one}?",
        "I want {name}'s {many}.",
    ),
    near_misses=(
        *("Fine.", "Hi.", "Mom!", "Thanks.", "Oh no.", "Look.", "Heaven.", "Sick.", "Mine."),
        *("Do you have any fries?", "Do you have any keys?", "Dinner is at six.", "Not yet."),
        *("Don't ask Sam for kings.", "Sam is nine.", "I'm five.", "Come here.", "Then.", "Why?"),
        *("Sam, do you have any homework?", "Where are my shoes?", "Good night.", "Nice."),
    ),
)
HELD_OUT = Cast(
    seed=3,
    voices=("slt", "rms", "ljspeech", "awb", "kal16", "john", "cori"),
    names=(
        *("Liam", "Grace", "Amir", "Isabel", "Mommy", "Ethan", "Nadia"),
        *("Carlos", "Poppy", "Jamal", "Anika", "Felix", "Molly", "Kenji"),
    ),
    wordings=(
        *_USUAL,
        "{name}, would you have {one}?",
        "So {name}, you got any {many}?",
        "I'm asking {name} for {many}.",
        "{name}, hand over your {many}.",
        "Okay, {name}, do you have some {many} for me?",
    ),
    near_misses=(
        *("Hello.", "Sorry.", "Wow!", "Dad!", "Ouch.", "Eleven.", "Time.", "More.", "Socks."),
        *("Do you have any snacks?", "Have you got any pens?", "It's ten past two.", "Me too."),
        *("Don't ask Sam for nines.", "Sam is seven today.", "High five!", "Feed the dog."),
        *("Sam, do you have any questions?", "Shut the door.", "I'm hungry.", "Cool."),
    ),
)


@dataclass(frozen=True)
class Case:
    """Something said at a table whose first seat is the speaker's."""

    words: str
    voice: str
    intent: str | None = None
    rank: str | None = None
    suit: str | None = None
    target: str | None = None
    players: tuple[str, ...] = ("Ada", "Sam")
    animals: bool = False
    question: str | None = None  # "answer" or "name", when the game has just asked for one


def asks(cast, kind, rounds):
    """Every rank `rounds` times, as "ranks", "animals" or "suits", at tables of two to five."""
    rng = random.Random(f"{cast.seed} {kind}")
    for voice, number in zip(cycle(cast.voices), list(range(len(RANKS))) * rounds):
        players = tuple(rng.sample(cast.names, rng.randint(2, 5)))
        name, suit = rng.choice(players[1:]), None
        word = (ANIMALS if kind == "animals" else RANKS)[number]
        one = f"{'an' if word[0] in 'ae' else 'a'} {word}"
        many = {"six": "sixes", "fish": "fish"}.get(word, f"{word}s")
        wording = rng.choice(cast.wordings)
        if kind == "suits":
            suit = rng.choice(SUITS)
            wording, many = rng.choice(_USUAL).replace("any ", ""), f"the {word} of {suit}"
        words = wording.format(name=name, one=one, many=many)
        yield Case(words, voice, "ask", RANKS[number], suit, name, players, kind == "animals")


def commands(cast):
    said = [(intent, words) for intent, wordings in COMMANDS.items() for words in wordings]
    for voice, (intent, words) in zip(cycle(cast.voices), said):
        yield Case(words, voice, intent)


def answers(cast):
    for intent, wordings in ANSWERS.items():
        for words in wordings:
            yield from (Case(words, voice, intent, question="answer") for voice in cast.voices)


def introductions(cast):
    for voice, name in zip(cycle(cast.voices), cast.names):
        for words in (f"{name}.", f"My name is {name}."):
            yield Case(words, voice, "name", target=name, players=(), question="name")


def near_misses(cast):
    for voice, words in zip(cycle(cast.voices[1:]), cast.near_misses):
        yield from (Case(words, speaker) for speaker in (cast.voices[0], voice))


def unaddressed(cast):
    """Asks that name nobody at a table of three: to play one would be to make up a name."""
    rng = random.Random(f"{cast.seed} unaddressed")
    wordings = ("Do you have any {}s?", "Um, do you have any {}s?", "So, got any {}s?")
    ranks = [rank for rank in RANKS if rank != "six"] * 2
    for voice, wording, rank in zip(cycle(cast.voices), sorted(wordings * 8), ranks):
        players = tuple(rng.sample(cast.names, 3))
        yield Case(wording.format(rank), voice, "ask", rank, players=players)


def corrections(cast):
    rng = random.Random(f"{cast.seed} corrections")
    wordings = ("Sam, do you have any {}s? No wait, {}s.", "Sam, any {}s, I mean {}s?")
    for voice, wording in zip(cycle(cast.voices), wordings * 7):
        slip, rank = rng.sample([rank for rank in RANKS if rank != "six"], 2)
        yield Case(wording.format(slip, rank), voice, "ask", rank, target="Sam")
