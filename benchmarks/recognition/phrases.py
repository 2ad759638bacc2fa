"""The fresh phrases in phrases/: model-written and model-labelled, with no sight of the grammar."""

import csv
from itertools import cycle
from pathlib import Path

from gofish_voice.engine import RANKS as ENGINE_RANKS
from gofish_voice.language import load_deck, load_language

from .script import ANIMALS, RANKS, Case

LANGUAGES = {"en": "English", "es": "Spanish", "fr": "French"}
_QUESTIONS = {"reply": "check", "setup": "name"}


def phrases(language, cast, *kinds):
    """Each is said by Ada, who plays against Sam."""
    path = Path(__file__).with_name("phrases") / f"{language}-{cast.name}.tsv"
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    voiced = zip(rows, cycle(cast.phrase_voices[language]))
    return [_case(row, voice, language) for row, voice in voiced if row["kind"] in kinds]


def _case(row, voice, language):
    kind, meaning, deck = row["kind"], row["meaning"], ANIMALS if row["game"] == "kids" else RANKS
    said = {"deck": deck, "question": _QUESTIONS.get(kind), "language": language}
    if kind in ("ask", "correction"):
        english = meaning.replace(">", " ").split()[-1]
        card = card_word(language, english)
        return Case(row["phrase"], voice, kind, card, None, "Sam", **said)
    if kind == "setup":
        return Case(row["phrase"], voice, "name", target=meaning, players=(), **said)
    return Case(row["phrase"], voice, meaning or None, **said)


def card_word(language, english):
    """The word in that language for a rank or an animal."""
    named = load_deck(load_language(language), "animals" if english in ANIMALS else "playing")
    return named.card(ENGINE_RANKS[(RANKS if english in RANKS else ANIMALS).index(english)]).word
