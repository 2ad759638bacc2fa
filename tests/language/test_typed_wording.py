"""Where nothing listens, no line tells anyone to say something."""

import re

import pytest

from gofish_voice.language import load_language

# Any form of the verb that could be an instruction, less those that speak of someone else.
SAYING = {
    "en": r"(?<![|'])(?<!\bI )(?<!\bI'll )(?<!n't )(?<!not )(?<!would )(?<!to )\b[Ss]ay\b",
    "es": r"\b(?:[Dd]i|[Dd]ilo|(?<!se )[Dd]igan|[Pp]uede[sn] decir)\b",
    "fr": r"(?<![Jj]e )\b(?:[Dd]is|Dites|peux (?:aussi )?dire)\b(?!-moi)",
}


def templates(entry):
    if isinstance(entry, str):
        yield entry
    elif isinstance(entry, dict | list):
        for part in entry.values() if isinstance(entry, dict) else entry:
            yield from templates(part)


@pytest.mark.parametrize("code", SAYING)
def test_every_instruction_to_say_becomes_one_to_type(code):
    language = load_language(code)
    spoken = [re.sub(r"\{.*?\}+", "it", each) for each in templates(language.entry("wording"))]
    spoken = [each for each in spoken if re.search(SAYING[code], each)]
    typed = [language.template(each, ["typing"]) for each in spoken]
    assert len(spoken) > 40
    assert [each for each in typed if re.search(SAYING[code], each)] == []


def test_a_card_called_say_keeps_its_word():
    template = load_language().template("Say: {example}", ["typing"])
    assert load_language().sentence(template, {"example": "come, say"}) == "Type: come, say"
