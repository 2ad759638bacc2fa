"""How people talk in each language: phrases/CODE.toml holds [table] "meaning" = [phrases]."""

import tomllib
from pathlib import Path

import pytest

from gofish_voice import Rules, parse_players
from gofish_voice.dialogue import (
    AskFor,
    Attendance,
    Context,
    Expecting,
    Lineup,
    RuleChange,
    SettingChange,
    Several,
    decide,
    understand,
)
from gofish_voice.language import load_language

PHRASES = {
    path.stem: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in Path(__file__).with_name("phrases").glob("*.toml")
}
TWO = {"players": parse_players("Ana,Sam:easy")}
KIDS = TWO | {"rules": Rules(animals=True), "kids": True}
TABLES = {
    "standard": TWO,
    "exact": TWO | {"rules": Rules(exact=True)},
    "family": {"players": parse_players("Ana,Hugo,Inés,Sam:easy"), "absent": ("Zoé",)},
    "kids": KIDS,
    "answer": KIDS | {"expecting": Expecting.ANSWER},
    "yes-no": TWO | {"expecting": Expecting.YES_NO},
    "names": {"expecting": Expecting.NAMES},
    "opponents": {"expecting": Expecting.OPPONENTS},
}


def meaning(text, code, table, spoken=False):
    context = Context(language=load_language(code), **TABLES[table])
    intent = understand(text, context, spoken)
    if decide(intent, context) == "ignore":
        return "talk"
    parts = intent.intents if isinstance(intent, Several) else [intent]
    return " + ".join(" ".join(filter(None, words_for(part, context))) for part in parts)


def words_for(intent, context):
    match intent:
        case AskFor(rank=rank, suit=suit, target=target):
            yield "ask" if intent.sure else "check"
            yield rank and context.deck.card(rank).word
            yield suit and context.deck.suit(suit)
            yield target is not None and context.players[2:] and context.players[target].name
        case RuleChange() | SettingChange():
            yield from (f"{name}={value}".lower() for name, value in intent.changes)
        case Attendance():
            yield from (intent.verb, intent.name)
        case Lineup():
            yield ",".join("+".join(team) for team in intent.teams) or ",".join(
                name or "me" for name in intent.people
            )
            yield ",".join(str(age) for _, age in intent.ages)
            if intent.computers is not None:
                yield "against"
                yield ",".join(f"{name or ''}:{level or ''}" for name, level in intent.computers)
        case _:
            yield intent.verb


@pytest.mark.slow
@pytest.mark.parametrize(("code", "table"), [(c, t) for c in sorted(PHRASES) for t in PHRASES[c]])
def test_phrases_mean_what_they_are_labelled(code, table):
    labels = {phrase: meant for meant, said in PHRASES[code][table].items() for phrase in said}
    assert {phrase: meaning(phrase, code, table) for phrase in labels} == labels


@pytest.mark.parametrize("code", sorted(PHRASES))
def test_talk_makes_no_move_when_it_is_spoken(code):
    talk = [(p, table) for table, rows in PHRASES[code].items() for p in rows.get("talk", ())]
    assert [p for p, table in talk if meaning(p, code, table, spoken=True) != "talk"] == []
