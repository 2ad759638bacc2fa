"""French says "tu" to one person, and "vous" only to several."""

import re
import tomllib

import pytest

from gofish_voice.language import load_language

FRENCH = load_language("fr")
VOUS = re.compile(r"\b(?:[Vv](?:ous|otre|os)|(?![Aa]ssez|[Cc]hez|nez)\w+ez|Dites|Faites)\b")
AGREEING = re.compile(r"\{[^{}]*\|[^{}]*\}")  # As in {name:toi|vous}, which suits a team.
TO_SEVERAL = {
    *("wording.setup.hands", "wording.setup.hands_retry", "wording.help.hands"),
    *("wording.setting.headphones", "page.labels.gate"),
}


def sentences(key, entry):
    if isinstance(entry, dict):
        for name, part in entry.items():
            yield from sentences(f"{key}.{name}", part)
    elif isinstance(entry, list):
        for part in entry:
            yield from sentences(key, part)
    elif isinstance(entry, str):
        yield key, entry


def test_no_line_or_notice_says_vous_to_one_person():
    found = set()
    for path in FRENCH.folder.glob("*.toml"):
        if path.stem not in ("grammar", "language"):  # These hold what players may say.
            for key, text in sentences(path.stem, tomllib.loads(path.read_text(encoding="utf-8"))):
                if VOUS.search(AGREEING.sub("", text)) and not key.endswith(".not_things"):
                    found.add(key)
    assert found == TO_SEVERAL


@pytest.mark.parametrize(
    ("spoken", "typed"),
    [
        ("Dis oui.", "Tape oui."),
        ("Dites : équipe.", "Tapez : équipe."),
        ("Elles ne seront jamais dites.", "Elles ne seront jamais dites."),
    ],
)
def test_an_instruction_to_type_keeps_its_person(spoken, typed):
    assert FRENCH.template(spoken, ["typing"]).split() == typed.split()
