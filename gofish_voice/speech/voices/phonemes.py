# ruff: noqa: RUF001
"""eSpeak's phonemes, respelt in the symbols that Kokoro was trained on.

Kokoro has one symbol for each diphthong and affricate, as its makers' library misaki writes them.
Given eSpeak's two symbols, it says two sounds.
"""

import re

_AFFRICATES = {"tʃ": "ʧ", "dʒ": "ʤ"}
_JOINED = _AFFRICATES | {"aɪ": "I", "aʊ": "W", "eɪ": "A", "ɔɪ": "Y", "oʊ": "O", "əʊ": "Q"}
_ENGLISH = _JOINED | {"e": "A", "o": "ɔ", "ɐ": "ə", "ɚ": "əɹ", "r": "ɹ", "x": "k", "ɬ": "l"}
_ENGLISH |= {"ɾ": "T", "ʔ": "t", "ʲ": "", "n̩": "ᵊn", "l̩": "ᵊl"}
#: By eSpeak's name for the accent.
_SPELLINGS = {
    "en-us": _ENGLISH | {"ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ɪə": "iə", "ː": ""},
    "en": _ENGLISH | {"eə": "ɛː", "iə": "ɪə"},
    "es-419": _JOINED | {"ts": "ʦ"},
    "fr": _AFFRICATES | {"-": ""},
}


def respelled(phonemes: str, accent: str) -> str:
    spellings = _SPELLINGS[accent]
    longest_first = "|".join(sorted(spellings, key=len, reverse=True))
    return re.sub(longest_first, lambda found: spellings[found[0]], phonemes)
