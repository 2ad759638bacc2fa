"""English with every word in Cyrillic letters, so that any Latin letter has come from Python."""

import re
import shutil
import string
import tomllib

import tomli_w

from gofish_voice.language import Language, load_language

_LETTERS = "абцдефгхийклмнопярстужвьыз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())


def pseudo_language(folder):
    """Its grammar stays English, so that tests can still talk to it."""
    shutil.copytree(load_language().folder, folder)
    for path in folder.rglob("*.toml"):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        if path.stem == "language":
            data = _disguised(data) | {
                "code": "ru",
                "switch": {},
                "locale": "ru",
                "numbers": "spellout-numbering",
                "numbers_before_nouns": ["spellout-numbering"],
            }
        elif path.stem != "grammar":
            data = _disguised(data)
        path.write_text(tomli_w.dumps(data), encoding="utf-8")
    return Language(folder)


def english_in(text):
    return re.findall("[A-Za-z]+", text)


def _disguised(entry):
    if isinstance(entry, dict):
        return {key: _disguised(value) for key, value in entry.items()}
    if isinstance(entry, list):
        return list(map(_disguised, entry))
    if not isinstance(entry, str):
        return entry
    return re.sub(
        r"{[\w.]+(?::g})?|([^{]+)", lambda m: m[1].translate(_CYRILLIC) if m[1] else m[0], entry
    )
