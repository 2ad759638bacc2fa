"""Set-up fills one form, from sentences in any order."""

import random
from pathlib import Path
from runpy import run_path

import pytest
from support.talk import Talk

from gofish_voice import Match, parse_players
from gofish_voice.dialogue import Command, Context, Expecting, Lineup, Origin, Verb, understand
from gofish_voice.dialogue.understanding import check_names, usual_phrases
from gofish_voice.engine import Player
from gofish_voice.language import as_pronounced, load_language
from gofish_voice.saved import SavedGame
from gofish_voice.storage.setting_values import READERS, as_text

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"
BENCHMARK = run_path(str(BENCHMARKS / "setup.py"))
RAMBLE = "Hi, it's me and my two kids, Rosie who's four and Theo who's seven"


def said(*sentences, spoken=False, **options):
    talk = Talk("", **options)
    for sentence in sentences:
        talk(sentence, spoken=spoken)
    return talk


@pytest.mark.slow
@pytest.mark.parametrize("spoken", [False, True])
@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_families_get_the_table_that_they_meant_in_three_questions(code, spoken):
    def say(conversation, text):
        conversation.hear(text, Origin.ROOM if spoken else Origin.HOST)

    cases = BENCHMARK["read_cases"](BENCHMARKS / "setup-fit.jsonl")
    played = [(c["said"], *BENCHMARK["play"](c, say)) for c in cases if c["language"] == code]
    assert [each for each in played if each[1] != "right" or each[3] > 3] == []


def test_a_whole_table_is_read_back_and_dealt_at_once():
    talk = said("Nadia against three hard computers, first to ten books")
    assert talk.keys[0] == "setup.table_with"
    assert talk.match.players == parse_players("Nadia,Sam:hard,Maya:hard,Leo:hard")
    assert talk.match.rules.match_to == 10


def test_only_what_is_missing_is_asked_for():
    talk = said(RAMBLE)
    assert talk.keys == ["setup.your_name"]
    talk("I'm Mum")
    assert talk.keys == ["setup.table_with", "setup.shall_deal"]
    talk("Rosie is four and Theo is seven")
    talk("yes")
    assert talk.match.players == parse_players("Mum,Rosie,Theo")
    assert talk.scene.plan.kids
    assert talk.match.rules.head_start == "Rosie"


@pytest.mark.parametrize(
    ("sentences", "players"),
    [
        (["Just Rosie tonight", "no, her name is Rosie", "yes"], "Rosie,Sam:medium"),
        (["Ada", "Ben", "no", "open"], "Ada,Ben"),
        (["Ada against Ben", "open"], "Ada,Ben"),
        (["Ada", "Maya on expert"], "Ada,Maya:expert"),
        ([RAMBLE, "Mum", "no, not Theo", "yes"], "Mum,Rosie"),
        ([RAMBLE, "Mum", "no", "add a computer", "deal"], "Mum,Rosie,Theo,Sam:easy"),
        (["Ada against three computers", "make it two"], "Ada,Sam:medium,Maya:medium"),
        (["Ada against two computers", "no, not Maya"], "Ada,Sam:medium"),
        (["Mum against Leo and Ruby", "they're my children", "open"], "Mum,Leo,Ruby"),
        (["Ada against Sam", "no, my name is Ava"], "Ava,Sam:medium"),
        (["me and my kids", "Ann, Bo and Cy", "yes"], "Ann,Bo,Cy"),
        (["Ada and Ben, I mean Ada and Cy", "no", "open"], "Ada,Cy"),
        (["Ada and Ben", "just Ada against the computer"], "Ada,Sam:medium"),
        (["Ada and Ben", "Ada against just one computer", "open"], "Ada,Ben,Sam:medium"),
        (["Hello, Fishy, I'm Bo", "no", "yes"], "Bo,Sam:medium"),
        (["wren", "yes"], "Wren,Sam:medium"),
        (["since my birthday I'm six", "yes"], "Friend,Sam:easy"),
    ],
)
def test_any_part_can_be_corrected(sentences, players):
    assert said(*sentences).match.players == parse_players(players)


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_the_usual_commands_hold_at_every_step_of_set_up(code):
    language = load_language(code)
    in_play = Talk("Ada,Sam", language=language).scene.context
    meanings = {words: understand(words, in_play) for words in usual_phrases(in_play)}
    about_the_table = (Verb.YES, Verb.NO, Verb.GO_FISH, Verb.UNDO)
    about_the_table += (Verb.ADD_COMPUTER, Verb.HARDER, Verb.EASIER)
    commands = [
        words
        for words, meaning in meanings.items()
        if isinstance(meaning, Command) and meaning.verb not in about_the_table and "{" not in words
    ]
    assert len(commands) > 50
    for steps in ([], ["Ada, Ben"], ["Ada, Ben", "no"], ["Ada,Sam:easy"]):
        context = said(*steps, language=language).scene.context
        assert [words for words in commands if isinstance(understand(words, context), Lineup)] == []


def test_the_form_closes_at_the_first_ask():
    talk = said("Ada against three computers", deck="9H")
    talk("Sam, any nines?")
    talk("no, not Maya")
    assert len(talk.match.players) == 4


@pytest.mark.parametrize("words", ["Sam 9", "I'm six", "Grandma", "two", "the sea", "Maya"])
def test_asks_and_talk_leave_a_new_deal_standing(words):
    talk = said("Ada against two computers")
    deals = talk.conversation.state.deals
    talk(words)
    assert (talk.conversation.state.deals, len(talk.match.players)) == (deals, 3)


@pytest.mark.parametrize(
    "words",
    [
        "We have our own braille cards",
        "Dinner is ready soon.",
        "Mummy, can I have some juice?",
        "It's starting to rain.",
        "I love animals.",
        "Bless you!",
        "Careful, that's hot.",
        "The kids are in the garden.",
    ],
)
def test_talk_seats_nobody(words):
    form = said(words, spoken=True).conversation.state.form
    assert form is None


@pytest.mark.parametrize("words", ["Have you got your shoes on?", "You are silly."])
def test_a_you_in_talk_does_not_seat_the_computer(words):
    assert said("Ada", words, spoken=True).conversation.state.form.computers is None


def test_a_doubtful_name_is_asked_about():
    talk = said("Biscuit, Ada and Ben")
    assert talk.keys == ["setup.is_name"]
    talk("no")
    talk("yes")
    assert talk.match.players == parse_players("Ada,Ben")


def test_a_doubtful_hearing_is_read_back_before_the_deal():
    talk = Talk("")
    talk("Ada against two computers", spoken=True, sure=False)
    assert (talk.keys[-1], talk.match) == ("setup.shall_deal", None)


@pytest.mark.parametrize(
    ("before", "question", "key"),
    [
        ([RAMBLE, "Mum"], "what's a head start?", "help.head-start"),
        ([RAMBLE, "Mum"], "what does that mean?", "help.table"),
        (["Ada and Ben", "no"], "what's the difference?", "help.hands"),
        (["Ada"], "what are the levels?", "help.levels"),
    ],
)
def test_every_question_can_be_asked_about(before, question, key):
    talk = said(*before)
    asked = talk.keys[-1]
    talk(question)
    assert talk.keys == [key, asked]


class Shelf:
    def unfinished_games(self):
        return [SavedGame(Match(parse_players(f"{n},Sam:easy"), seed=9), key=n) for n in "XY"]


def test_the_offer_to_resume_takes_a_new_game_or_names():
    assert said("no, a new one", archive=Shelf()).keys == ["setup.who"]
    talk = said("no, it's Ada against a hard computer", archive=Shelf())
    assert talk.match.players == parse_players("Ada,Sam:hard")


def test_the_offer_to_resume_is_refused_aloud():
    assert said("Something new.", archive=Shelf(), spoken=True).keys == ["setup.who"]
    assert said("Neither.", archive=Shelf(), spoken=True).keys == said("no", archive=Shelf()).keys


def test_a_question_about_a_level_changes_nothing():
    assert said("Val against Sam", "is Sam on hard?").keys == ["rules.in_force"]


def test_the_youngest_can_be_let_start_after_the_deal():
    talk = said("Ben is nine and Amy is eight", "no", "open", "Youngest goes first.", spoken=True)
    assert talk.match.first_seat == 1


def test_a_starter_who_cannot_be_told_is_not_guessed():
    talk = said("Ben and Amy, oldest goes first")
    assert talk.keys[-1] == "setup.shall_deal"


def test_names_answer_the_question_about_other_players():
    talk = Talk(deck="9H")
    for words in ("nines", "change players", "yes, Ben and Mia", "no", "open"):
        talk(words)
    assert talk.match.players == parse_players("Ben,Mia")


def test_a_name_is_spelt_and_its_sound_is_kept():
    talk = said("Shivon", "it's spelt S, I, O, B, H, A, N", "say it like shivawn", spoken=True)
    talk("yes")
    assert talk.match.players[0].name == "Siobhan"
    settings = talk.scene.settings
    assert as_pronounced("Siobhan wins", talk.scene.deck, settings.name_sounds) == "shivawn wins"
    for name in ("nicknames", "name_sounds"):
        assert READERS[name](as_text(settings)[name]) == getattr(settings, name) != ()


@pytest.mark.parametrize(
    ("code", "name", "words"),
    [
        ("en", "Mum", ["Mummy, any nines?"]),
        ("en", "Mum", ["Mama, any nines?"]),
        ("en", "Grandpa", ["Grandad, any nines?"]),
        ("es", "Mamá", ["Mami, ¿tienes nueves?"]),
        ("fr", "Papi", ["Pépé, tu as des neuf ?"]),
        ("en", "Rosie", ["call me Ro", "Ro, any nines?"]),
        ("es", "José", ["a José le decimos Pepe", "Pepe, ¿tienes nueves?"]),
        ("fr", "Lucie", ["appelle-moi Lulu", "Lulu, tu as des neuf ?"]),
    ],
)
def test_titles_and_nicknames_reach_a_player(code, name, words):
    talk = Talk(f"Ada,Sam:easy,{name}", deck="9H", hands="open", settings={"language": code})
    for each in words:
        talk(each)
    assert talk.asks[0].target == 2


@pytest.mark.parametrize("words", ["They call him Buster.", "Say it like you mean it."])
def test_talk_gives_no_nickname_or_sound(words):
    assert Talk()(words, spoken=True) == ""


def test_a_nickname_cannot_be_a_command_or_another_player():
    talk = Talk()
    for words in ("call me Sam", "call me undo", "call me later"):
        talk(words)
    assert talk.scene.settings.nicknames == ()


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_any_jumble_of_set_up_words_still_leads_to_a_deal(code):
    cases = BENCHMARK["read_cases"](BENCHMARKS / "setup-fit.jsonl")
    sentences = [
        each.split() for case in cases if case["language"] == code for each in case["said"]
    ]
    rng = random.Random(0)

    def piece():
        words = rng.choice(sentences)
        start = rng.randrange(len(words))
        return " ".join(words[start : start + rng.randint(1, 5)])

    for _ in range(15):
        talk = Talk("", settings={"language": code})
        for _ in range(4):
            talk(" ".join(piece() for _ in range(rng.randint(1, 3))), spoken=rng.random() < 0.3)
        talk.conversation.act(Lineup(("Ada",), ((None, None),)))
        talk.conversation.act(Command(Verb.YES))
        assert talk.match or talk.conversation.is_closed


@pytest.mark.parametrize(
    ("code", "sentences", "players"),
    [
        ("en", ["Dad and Hugo as a team against Mum and Vera", "open"], "Dad+Hugo,Mum+Vera"),
        ("en", ["Mum and Dad against the twins, Max and Ruby", "open"], "Mum+Dad,Max+Ruby"),
        (
            "en",
            ["Tom and Kate against Raj and Ann", "swap Kate and Raj", "open"],
            "Tom+Raj,Kate+Ann",
        ),
        ("en", ["Ann, Bob and I'm Cal", "Ann is on my team", "no", "open"], "Bob,Cal+Ann"),
        ("en", ["We're the Johnsons: Mike and Beth", "no", "open"], "Mike,Beth"),
        ("en", ["Ann, Bob and Cal", "Cal is actually called Zed", "no", "open"], "Ann,Bob,Zed"),
        ("en", ["Shivon", "It's spelt S, I, O, B, H, A, N", "yes"], "Siobhan,Sam:medium"),
        ("en", ["Ada against two hard computers", "Maya on expert"], "Ada,Sam:hard,Maya:expert"),
        ("en", ["Ada against two hard computers", "make Sam easy"], "Ada,Sam:easy,Maya:hard"),
        ("en", ["Ada against two computers", "no, just one, and make it easy"], "Ada,Sam:easy"),
        ("en", ["Ada against two computers", "make Sam a master"], "Ada,Sam:master,Maya:medium"),
        ("es", ["Mamá y Leo", "Leo va en mi equipo", "sí"], "Mamá+Leo,Sam:medium"),
        ("es", ["Ana y Beto", "Beto no juega, pero Diana sí", "no", "a la vista"], "Ana,Diana"),
        ("fr", ["Papa et Hugo en équipe contre maman", "mains visibles"], "Papa+Hugo,Maman"),
        ("fr", ["Maelle", "ça s'écrit M, A, E, L, Y, S", "oui"], "Maelys,Sam:medium"),
    ],
)
def test_teams_names_and_levels_go_to_those_who_were_meant(code, sentences, players):
    talk = said(*sentences, language=load_language(code))
    assert talk.match.players == parse_players(players)


@pytest.mark.parametrize(
    ("code", "sentences", "ages"),
    [
        ("en", ["I'm Hannah and I'm playing with my daughter, she's five", "Poppy"], {"Poppy": 5}),
        ("en", ["Mum and the kids, they're four and nine", "Amy and Jo"], {"Amy": 4, "Jo": 9}),
        ("en", ["I'm Bex, I've got my niece with me, she's six", "Tilly"], {"Tilly": 6}),
        ("en", ["Jess and Kim, Kim is my six-year-old"], {"Kim": 6}),
        ("es", ["Soy Elena y juego con mi nieto, tiene seis años", "Nico"], {"Nico": 6}),
        ("fr", ["Je suis Hélène et je joue avec mon fils, il a six ans", "Nino"], {"Nino": 6}),
    ],
)
def test_an_age_may_come_before_the_name(code, sentences, ages):
    assert dict(said(*sentences, language=load_language(code)).conversation.state.form.ages) == ages


def test_a_no_that_corrects_a_name_does_not_refuse_the_computer():
    assert said("Just Rosie tonight", "no, her name is Rosie").keys == ["setup.against_one"]


@pytest.mark.parametrize("words", ["this is easy", "Sam is easy", "and the food"])
def test_talk_of_a_level_or_a_deck_leaves_a_new_deal_standing(words):
    talk = said("Ada against two hard computers")
    match = talk.match
    assert (talk(words, spoken=True), talk.match) == ("", match)


def test_the_deck_can_be_changed_until_the_first_ask():
    talk = said("Ada against two hard computers", "with dinosaurs", spoken=True)
    assert talk.scene.deck.name == "dinosaurs"


@pytest.mark.parametrize(
    ("sentences", "people"),
    [
        (["It's Winter.", "No, it's Kwame."], ["Kwame"]),
        (["Dad and Marlow.", "No, it's Ngozi."], ["Dad", "Ngozi"]),
        (["Marlow against one computer.", "No, it's Rekha."], ["Rekha"]),
        (["Raker against one computer.", "It's spelt R, E, K, H, A."], ["Rekha"]),
        (["Ada.", "No, Ben."], ["Ada", "Ben"]),
    ],
)
def test_a_misheard_name_is_replaced_before_the_deal_or_after_it(sentences, people):
    assert list(said(*sentences, spoken=True).conversation.state.form.people) == people


def test_a_list_said_again_with_one_name_mended_keeps_that_child_s_age():
    talk = said("Dad, Noor and Iris, she's six.", "No, it's Dad, Noor and Idris.", spoken=True)
    assert talk.conversation.state.form.ages == (("Idris", 6),)


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_no_common_first_name_is_doubted_or_refused(code):
    language = load_language(code)
    for name in language.text("hearing.speech.first_names").split():
        form = understand(f"{name}.", Context(expecting=Expecting.NAMES, language=language), True)
        assert (form.people, form.doubtful) == ((name,), ())
        check_names([Player(name)], language)


@pytest.mark.parametrize(
    ("code", "sentences", "computers"),
    [
        ("en", ["Ada and Ben", "we don't need the robot"], []),
        ("es", ["Ada y Beto", "no hace falta el robot"], []),
        ("fr", ["Ada et Léo", "pas besoin du robot"], []),
        ("en", ["Ada against two really strong opponents"], ["hard", "hard"]),
        ("fr", ["Ada contre deux adversaires pas trop forts"], ["easy", "easy"]),
        ("en", ["Ada against a hard computer", "and an extra easy computer"], ["hard", "easy"]),
        ("en", ["Ada against two hard computers", "take one away"], ["hard"]),
        ("es", ["Ada contra dos máquinas", "una fácil y otra difícil"], ["easy", "hard"]),
    ],
)
def test_computers_are_refused_counted_and_given_levels(code, sentences, computers):
    form = said(*sentences, language=load_language(code)).conversation.state.form
    assert [level for _, level in form.computers] == computers


@pytest.mark.parametrize(
    ("code", "sentences", "doubtful"),
    [
        ("en", ["Tom is at football so it's Gemma and Ollie"], ("Tom",)),
        ("en", ["Rhys and Carys", "Carys has changed her mind"], ("Carys",)),
        ("en", ["Bonjour, it's Ravi and Mina"], ("Bonjour",)),
        ("es", ["Pablo y Gina", "Gina se ha quedado dormida"], ("Gina",)),
        ("es", ["Pablo y Gina", "Gina no quiere robots"], ()),
    ],
)
def test_a_remark_that_is_not_understood_puts_a_player_in_doubt(code, sentences, doubtful):
    form = said(*sentences, language=load_language(code)).conversation.state.form
    assert (form.doubtful, len(form.people) > 1) == (doubtful, True)


@pytest.mark.parametrize(
    ("code", "question"),
    [
        ("en", "who's Sam?"),
        ("en", "what's a computer player?"),
        ("en", "do we need one?"),
        ("es", "¿quién es Sam?"),
        ("fr", "c'est qui Sam ?"),
    ],
)
def test_a_question_about_the_computer_does_not_seat_it(code, question):
    talk = said("Ada, Hugo", question, language=load_language(code))
    assert talk.keys[-1] == "setup.against_many"
    assert talk.conversation.state.form.computers is None


def test_the_french_word_for_a_is_not_an_age():
    talk = said("Léa et un ami", "Hugo", language=load_language("fr"))
    assert talk.conversation.state.form.ages == ()
