"""Seeded games that read like play. GOFISH_REWRITE=1 rewrites the game's side of each."""

import json
import os
from pathlib import Path

import pytest

from gofish_voice import Conversation, Rules

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(path):
    header, *expected = path.read_text(encoding="utf-8").splitlines()
    options = json.loads(header)
    rules = Rules(**options.pop("rules")) if "rules" in options else None
    conversation = Conversation(rules=rules, **options)
    heard = [str(line) for line in conversation.start()]
    for said in (line for line in expected if line.startswith("> ")):
        heard += [said, *map(str, conversation.hear(said[2:]))]
    if os.environ.get("GOFISH_REWRITE"):
        path.write_text("\n".join([header, *heard, ""]), encoding="utf-8")
    assert heard == expected
