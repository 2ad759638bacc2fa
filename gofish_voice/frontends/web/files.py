"""The page's files, read once into a table, so that no request ever names a path on disk."""

import html
import json
from dataclasses import asdict
from importlib import resources
from string import Template
from typing import Any

from ...dialogue import KIDS_RULES, MAX_INPUT_LENGTH
from ...engine import LEVELS, MAX_SEATS, STANDARD, rules
from ...language import load_language
from .limits import LINES_KEPT

# Not left to mimetypes: a Windows registry may call JavaScript plain text, and modules then fail.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def page_files(listens: bool) -> dict[str, tuple[str, str]]:
    """Each URL path's text and media type."""
    static = resources.files(__package__) / "static"
    texts = {
        f"/{folder}/{file.name}": file.read_text(encoding="utf-8")
        for folder in ("art", "scripts", "styles")
        for file in (static / folder).iterdir()
        if file.name.rpartition(".")[2] in _TYPES
    }
    data = _page_data() | {"listens": listens}
    texts["/scripts/data.js"] = "".join(
        f"export const {name} = {json.dumps(value)};\n" for name, value in data.items()
    )
    files = {path: (text, _TYPES[path.rpartition(".")[2]]) for path, text in texts.items()}
    labels = {
        key: html.escape(text) for key, text in load_language().entry("page")["labels"].items()
    }
    page = Template((static / "index.html").read_text(encoding="utf-8")).substitute(labels)
    return files | {"/": (page, _TYPES["html"])}


def _page_data() -> dict[str, Any]:
    page = load_language().entry("page")
    return {
        "labels": page["labels"],
        "faces": page["faces"],
        "replyPictures": page["reply_pictures"],
        "shortcuts": page["shortcuts"],
        "options": page["options"],
        "levels": {level: page["levels"][level] for level in LEVELS},
        "computerNames": [
            character["name"] for character in load_language().entry("wording")["characters"]
        ],
        "standardRules": asdict(STANDARD),
        "kidsRules": asdict(KIDS_RULES),
        "limits": {
            "text": MAX_INPUT_LENGTH,
            "lines": LINES_KEPT,
            "seats": [rules.MIN_SEATS, MAX_SEATS],
            "ranks": [rules.MIN_RANKS, rules.MAX_RANKS],
            "hand_size": [1, rules.MAX_HAND_SIZE],
            "match_to": [1, rules.MAX_MATCH_TO],
        },
    }
