"""The Spanish and French rows of the recognition benchmark. Nothing is fitted to either language.

The sentences are model-written, and not read from the game's grammar.
"""

import random
from itertools import cycle, islice
from typing import NamedTuple

import recognition_sound as sound
from recognition_rows import Clip, heard, is_animal
from recognition_script import RANKS, Case

from gofish_voice.language import load_deck, load_language

_ASKS = 39


class Tongue(NamedTuple):
    title: str
    voices: tuple[str, ...]
    names: tuple[str, ...]
    wordings: tuple[str, ...]
    talk: tuple[str, ...]


TONGUES = {
    "es": Tongue(
        "Spanish",
        ("ef_dora", "em_alex", "em_santa"),
        ("Sofía", "Mateo", "Abuela", "Lucía", "Diego", "Carmen", "Pablo"),
        (
            "{name}, ¿tienes {many}?",
            "¿Tienes {one}, {name}?",
            "{name}, dame tus {many}.",
            "Oye, {name}, ¿no tendrás {one}?",
            "Le pido {many} a {name}.",
        ),
        (
            *("La cena es a las siete.", "Tengo cinco años.", "¿Tienes hambre?", "Ven aquí."),
            *("¿Tienes algún lápiz?", "Apaga la tele.", "Dame la mano.", "Son las diez y media."),
            *("Compra dos kilos de arroz.", "¿Dónde están mis zapatos?", "Mañana vamos al parque."),
            *("Qué frío hace.", "El perro quiere salir.", "Nieve.", "Mamá.", "Cuarto."),
            *("Faltan tres días para Reyes.", "Lávate los dientes.", "Llueve.", "Siéntate."),
        ),
    ),
    "fr": Tongue(
        "French",
        ("ff_siwis",),
        ("Camille", "Lucas", "Papi", "Inès", "Thomas", "Juliette", "Nathan"),
        (
            "{name}, est-ce que tu as des {many} ?",
            "Aurais-tu {one}, {name} ?",
            "{name}, passe-moi tes {many}, s'il te plaît.",
            "Alors, {name}, tu as {one} ?",
            "{name}, je voudrais des {many}.",
        ),
        (
            *("On mange à sept heures.", "J'ai cinq ans.", "Tu as faim ?", "Viens ici."),
            *("Tu as des crayons ?", "Éteins la télé.", "Donne-moi la main.", "Il est dix heures."),
            *("Achète deux baguettes.", "Où sont mes chaussures ?", "Demain on va au parc."),
            *("Il fait froid.", "Le chien veut sortir.", "Maman.", "Quoi de neuf ?", "Droit."),
            *("Encore trois minutes.", "Brosse-toi les dents.", "Il pleut.", "Assieds-toi."),
        ),
    ),
}


def rows(part):
    for code, tongue in TONGUES.items():
        words, asks = list(_real_words(part, code)), list(_asks(code, tongue))
        talk = [
            Case(said, voice, language=code)
            for voice, said in zip(cycle(tongue.voices), tongue.talk)
        ]
        yield f"{tongue.title}: real words, close", words
        yield f"{tongue.title}: real words, in rooms", heard(words, sound.in_room)
        yield f"{tongue.title}: whole asks, close", heard(asks)
        yield f"{tongue.title}: whole asks, in rooms", heard(asks, sound.in_room)
        yield f"{tongue.title}: talk", heard(talk)


def _real_words(part, code):
    """The ranks that were recorded, and the animals in decks of one's own."""
    ranks = [card.word for card in load_deck(load_language(code), "playing").cards]
    by_file = dict(zip([*map(str, range(2, 11)), *RANKS[9:]], ranks, strict=True))
    animals = {}
    for path, words, speaker in part.recordings("other-words"):
        language, name = path.stem.split("_")
        if language == code and name in by_file:
            yield Clip(Case(words, speaker, "ask", by_file[name], None, "Sam", language=code), path)
        elif language == code and is_animal(path):
            animals[words.removeprefix("un ").removeprefix("une ")] = path
    for start in range(3):
        deck = tuple(animals)[start::3]
        for word in deck:
            case = Case(word, code, "ask", word, None, "Sam", deck=deck, language=code)
            yield Clip(case, animals[word])


def _asks(code, tongue):
    rng, cards = random.Random(code), load_deck(load_language(code), "playing").cards
    for voice, card in islice(zip(cycle(tongue.voices), cycle(cards)), _ASKS):
        players = tuple(rng.sample(tongue.names, rng.randint(2, 4)))
        name = rng.choice(players[1:])
        words = rng.choice(tongue.wordings).format(name=name, one=card.one, many=card.plural)
        yield Case(words, voice, "ask", card.word, None, name, players, language=code)
