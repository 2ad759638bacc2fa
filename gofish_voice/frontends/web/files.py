"""The page's files, read once into a table, so that no request ever names a path on disk."""

import html
import json
import re
from dataclasses import asdict
from functools import cache
from importlib import resources
from string import Template

from ...dialogue import KIDS_RULES, MAX_INPUT_LENGTH
from ...engine import LEVELS, MAX_SEATS, STANDARD, rules
from ...language import Language, language_codes, load_language
from ...settings import LIMITS
from ...storage.decks.entries import MAX_CARDS, MAX_LETTERS, MAX_LIST_BYTES, MAX_PHOTO_BYTES
from .guards import LINES_KEPT, MAX_SOUND, SOUND_BACKLOG_SECONDS
from .outbound import Json

# Not left to mimetypes: a Windows registry may call JavaScript plain text, and modules then fail.
MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml; charset=utf-8",
    "woff2": "font/woff2",
}


@cache
def page_files(language: Language, listens: bool) -> dict[str, bytes]:
    """Each file by its URL path."""
    static = resources.files(__package__) / "static"
    bodies = {
        f"/{folder}/{file.name}": file.read_bytes()
        for folder in ("art", "fonts", "scripts", "styles")
        for file in (static / folder).iterdir()
        if file.name.rpartition(".")[2] in MEDIA_TYPES
    }
    data = _rules_and_limits() | {
        "words": page_words(language),
        "drawings": _drawings(bodies),
        "listens": listens,
        "languages": {code: load_language(code).text("language.name") for code in language_codes()},
    }
    bodies["/scripts/data.js"] = "".join(
        f"export const {name} = {json.dumps(value)};\n" for name, value in data.items()
    ).encode()
    labels = {key: html.escape(text) for key, text in _section(language, "labels").items()}
    for name in ("index.html", "warning.html"):
        page = Template((static / name).read_text(encoding="utf-8"))
        bodies[f"/{name}"] = page.substitute(labels, language=language.code).encode()
    return bodies


def page_words(language: Language) -> Json:
    return {
        "language": language.code,
        "labels": _section(language, "labels") | {"credit": language.text("cards.credit")},
        "options": _section(language, "options"),
        "levels": {level: language.text(f"page.levels.{level}") for level in LEVELS},
        "computers": [character["name"] for character in language.entry("wording.characters")],
        "digits": [language.spell(digit) for digit in range(1, 10)],
    }


def _section(language: Language, name: str) -> Json:
    """English fills in what a translation in the making lacks."""
    return dict(load_language().entry(f"page.{name}") | language.entry(f"page.{name}"))


def _drawings(bodies: dict[str, bytes]) -> dict[str, str]:
    return {
        name: f"{path}#{name}"
        for path, body in bodies.items()
        if path.endswith(".svg")
        for name in re.findall(r'<symbol id="([^"]+)"', body.decode())
    }


def _rules_and_limits() -> Json:
    return {
        "standardRules": asdict(STANDARD),
        "kidsRules": asdict(KIDS_RULES),
        "limits": {
            "text": MAX_INPUT_LENGTH,
            "lines": LINES_KEPT,
            "sound": [MAX_SOUND, SOUND_BACKLOG_SECONDS],
            "cards": [rules.MIN_RANKS, MAX_CARDS],
            "letters": MAX_LETTERS,
            "photo": MAX_PHOTO_BYTES,
            "list": MAX_LIST_BYTES,
            "rate": LIMITS["rate"],
            "seats": [rules.MIN_SEATS, MAX_SEATS],
            **{name: [span[0], span[-1]] for name, span in rules.RANGES.items()},
        },
    }
