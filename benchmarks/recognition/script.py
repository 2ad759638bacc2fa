"""What the synthetic voices say in the recognition benchmark, and what each line means.

Nothing here is read from the game's own grammar. There are two casts, with no voice, name, near
miss or deck of one's own in common. The judge is fitted on `FITTED`, and figures are reported for
`REPORTED`.
"""

import random
from dataclasses import dataclass
from itertools import cycle, islice

RANKS = tuple("two three four five six seven eight nine ten jack queen king ace".split())  # noqa: SIM905
ANIMALS = (
    *("duck", "cat", "dog", "fish", "monkey", "rabbit", "penguin", "elephant", "turtle", "zebra"),
    *("horse", "lion", "giraffe"),
)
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
# Lone words that the classifier is shown as no card: the game's commands, and everyday ones.
NO_CARDS = tuple(
    """quit help pause repeat hint undo score ready next skip louder slower faster hand books rules
    again bye okay please wait what who where here there this that these nothing never funny
    silly sit see say same sing thing key tea toy try free far floor fork fire fix fit tent test
    take eat egg late night line knife juice check jam cake milk clean green door due""".split()  # noqa: SIM905
)
# Things that are a sound or two away from a card, to be asked for in the very words of an ask.
NEARLY_CARDS = tuple(
    """knives wives files lines mines signs hens tents tins shoes screws tools threads peas beans
    jeans greens things wings drinks sacks jackets cases faces laces doors oars forks dates plates
    eggs weights lemons servings sticks sisters""".split()  # noqa: SIM905
)
# Lone words, besides the cards, that Parakeet's leanings are fitted to: replies, commands and talk.
LONE_ABROAD = {
    "es": """sí no sí no sí no vale claro repite pausa ayuda pista espera continuar deshacer salir
    para hola gracias mamá mira cuidado agua leche cama mesa luego bueno nada ven dónde así hace
    cena siento noche nueva mucho rico casa coche zapatos dientes toma cuarto tren sed voy""",
    "fr": """oui non oui non oui non ouais d'accord répète pause aide indice attends continuer
    annule quitter stop bonjour merci maman regarde attention eau lait lit table après bon rien
    viens où dis doux droit nuit œuf sac simple très carte dans voilà dodo chut pain quoi vite""",
}
# Others, which only the judge is fitted to.
NO_CARDS_ABROAD = {
    "es": """Papá Lucía Mateo Abuela Corre Siéntate Mañana Fuera Pan Sopa Frío Calle Tarde Luz Otro
    Dime Sale Tengo Cinta Nieve Dios Diente Leo Rosa Carlos Toca Pelo Gol Puerta Jugo""",
    "fr": """Papa Léa Hugo Mamie Cours Assis Demain Dehors Soupe Froid Rue Tard Lampe Encore Donne
    Sale Tiens Sucre Neige Dieu Dent Louis Rose Carl Porte Balle Jus Moi Fils Bête""",
}


@dataclass(frozen=True)
class Cast:
    name: str
    seed: int
    voices: tuple[str, ...]  # Kokoro's
    quick_voices: tuple[str, ...]  # flite's and Piper's, which make many clips cheaply
    phrase_voices: dict[str, tuple[str, ...]]  # by language
    unusual_names: tuple[str, ...]
    own_words: tuple[str, ...]
    alike_words: tuple[str, ...]
    names: tuple[str, ...]
    wordings: tuple[str, ...]
    near_misses: tuple[str, ...]  # Talk that is no move, but is a sound or a word away from one.


_USUAL = (
    "{name}, do you have any {many}?",
    "Do you have any {many}, {name}?",
    "{name}, got any {many}?",
    "Ask {name} for {many}.",
)
FITTED = Cast(
    name="fitted",
    seed=1,
    # Kokoro has few Spanish voices and one French, so others speak those languages here.
    phrase_voices={
        "en": ("ljspeech", "john", "slt", "af_heart", "rms", "ljspeech", "john", "awb"),
        "es": ("em_santa", "if_sara", "pm_alex"),
        "fr": ("if_sara", "im_nicola", "pf_dora"),
    },
    unusual_names=tuple(
        "Siobhan Xiomara Oluwaseun Thaddeus Eilidh Kwame Anoushka Bjorn Zainab Ngozi".split()  # noqa: SIM905
    ),
    voices=(
        *("af_alloy", "am_adam", "bf_alice", "af_bella", "am_eric", "bm_daniel", "af_heart"),
        *("am_fenrir", "bf_isabella", "af_kore", "am_michael", "bm_george", "af_nicole"),
        *("am_onyx", "af_river", "am_santa", "af_sky", "bf_lily"),
    ),
    quick_voices=("slt", "rms", "ljspeech", "awb", "kal16", "john"),
    own_words=(
        *("apple", "banana", "carrot", "noodle", "pancake", "pretzel", "radish"),
        *("waffle", "cookie", "hot dog", "lemon", "olive", "pea"),
    ),
    alike_words=tuple("pin bin tin pan pen key tea pea goat coat boat seal wheel".split()),  # noqa: SIM905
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
        *("Got any gum?", "Sam, have you got any money?", "Give me the remote.", "Take two."),
        *("I had three.", "Ask Dad for help.", "She has two kings.", "Number nine.", "Big ones."),
        *("Two, three, four.", "Five more minutes.", "Do you have any plans, Sam?", "I ate."),
        *("What a nice hat.", "How many eggs are left?", "Whose shoe is it?", "Sit down."),
        *(
            "Don't ask for nines.",
            "Never ask Sam for twos.",
            "Who asked for fours?",
            "Four, two, nine.",
        ),
        *("Have you got any rings?", "Do you have any knives?", "Any pens?", "Got any snacks?"),
    ),
)
REPORTED = Cast(
    name="reported",
    seed=3,
    phrase_voices={
        "en": ("af_aoede", "am_echo", "bf_emma", "af_jessica", "am_liam", "bm_fable", "af_nova"),
        "es": ("ef_dora", "em_alex"),
        "fr": ("ff_siwis",),
    },
    unusual_names=tuple(
        "Saoirse Ximena Chidi Tadhg Yevgenia Ishaan Marisol Dashiell Keziah Tuan".split()  # noqa: SIM905
    ),
    voices=(
        *("af_aoede", "am_echo", "bf_emma", "af_jessica", "am_liam", "bm_fable", "af_nova"),
        *("am_puck", "af_sarah", "bm_lewis"),
    ),
    quick_voices=(),
    own_words=(
        *("tractor", "fire engine", "scooter", "canoe", "rocket", "digger", "tram"),
        *("submarine", "van", "glider", "yacht", "crane", "taxi"),
    ),
    alike_words=tuple("cat cap bat hat mat map rug bug mug ring wing sock rock".split()),  # noqa: SIM905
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
    card: str | None = None
    suit: str | None = None
    target: str | None = None
    players: tuple[str, ...] = ("Ada", "Sam")
    deck: tuple[str, ...] = RANKS
    question: str | None = None  # "answer", "check", "name" or "table", if one was just asked
    language: str = "en"


def plural(word):
    return {"six": "sixes", "fish": "fish"}.get(word, f"{word}s")


def asks(cast, voices, deck, count, suits=False, unusual=False):
    """The deck's cards in turn, at tables of two to five."""
    rng = random.Random(f"{cast.seed} {voices[0]} {deck[0]} {suits}")
    for voice, word in islice(zip(cycle(voices), cycle(deck)), count):
        names = cast.unusual_names if unusual else cast.names
        players = tuple(rng.sample(names, 4 if unusual else rng.randint(2, 5)))
        name, suit = rng.choice(players[1:]), None
        one, many = f"{'an' if word[0] in 'aeo' else 'a'} {word}", plural(word)
        wording = rng.choice(cast.wordings)
        if suits:
            suit = rng.choice(SUITS)
            wording, many = rng.choice(_USUAL).replace("any ", ""), f"the {word} of {suit}"
        words = wording.format(name=name, one=one, many=many)
        yield Case(words, voice, "ask", word, suit, name, players, deck)


def lone_words(voices, deck, count):
    """One round of the deck in the plural, the next in the singular, and so on."""
    for number, (voice, word) in enumerate(islice(zip(cycle(voices), cycle(deck)), count)):
        said = word if number // len(deck) % 2 else plural(word)
        yield Case(
            f"{said.capitalize()}{'.?'[number % 2]}", voice, "ask", word, None, "Sam", deck=deck
        )


def lone_names(cast, voices, rounds=1):
    """As when a player says whom they are asking, and stops to think."""
    for voice, name in zip(cycle(voices), (*cast.names[:8], *["Sam"] * 4) * rounds):
        yield Case(f"{name}...", voice, "ask", target=name, players=("Ada", name))


def commands(voices, rounds=1):
    said = [(intent, words) for intent, wordings in COMMANDS.items() for words in wordings]
    for voice, (intent, words) in zip(cycle(voices), said * rounds):
        yield Case(words, voice, intent)


def lone_commands(voices):
    words = ("stop", "help", "repeat", "hint", "pause", "undo", "louder", "slower", "rules")
    return [Case(f"{word.capitalize()}.", voice, word) for word in words for voice in voices]


def answers(voices, rounds):
    said = [(intent, words) for intent, wordings in ANSWERS.items() for words in wordings]
    for voice, (intent, words) in zip(cycle(voices[:5]), said * rounds):
        yield Case(words, voice, intent, question="answer")


def introductions(cast, voices):
    for voice, name, wording in zip(cycle(voices), cast.names, cycle(("{}.", "My name is {}."))):
        yield Case(wording.format(name), voice, "name", target=name, players=(), question="name")


def near_misses(cast, voices, rounds=1):
    return (Case(words, voice) for voice, words in zip(cycle(voices), cast.near_misses * rounds))


def nearly_asks(voices):
    wordings = (
        "Do you have any {}?",
        "Sam, have you got any {}?",
        "Any {}?",
        "Give me your {}.",
        "I need {}.",
    )
    said = zip(cycle(voices), cycle(wordings), NEARLY_CARDS * 3)
    return (Case(wording.format(word), voice) for voice, wording, word in said)


def unaddressed(cast, voices):
    """Asks that name nobody at a table of three: to play one would be to make up a name."""
    rng = random.Random(f"{cast.seed} unaddressed")
    wordings = ("Do you have any {}?", "Um, do you have any {}?", "So, got any {}?")
    for voice, wording, rank in zip(cycle(voices), cycle(wordings), RANKS):
        players = tuple(rng.sample(cast.names, 3))
        yield Case(wording.format(plural(rank)), voice, "ask", rank, players=players)


def corrections(cast, voices):
    rng = random.Random(f"{cast.seed} corrections")
    wordings = ("Sam, do you have any {}? No wait, {}.", "Sam, any {}, I mean {}?")
    for voice, wording in zip(cycle(voices), wordings * 6):
        slip, rank = rng.sample(RANKS, 2)
        yield Case(wording.format(plural(slip), plural(rank)), voice, "ask", rank, target="Sam")
