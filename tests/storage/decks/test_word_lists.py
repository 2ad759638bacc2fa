import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from gofish_voice.decks import Decks
from gofish_voice.engine import SetupError
from gofish_voice.language import load_language, sound_alikes
from gofish_voice.storage.decks.entries import AmbiguousError
from gofish_voice.storage.decks.word_lists import read_list

ENGLISH = load_language()
WORDS = ["cat", "fire engine", "Grandma", "café", "mouse"]
LINES = "\n".join(WORDS)
WORKSHEETS = Path(__file__).with_name("lists")
EXPECTED = (WORKSHEETS / "expected.tsv").read_text("utf-8").splitlines()


@pytest.fixture
def read(tmp_path):
    def read(content, name="list.txt", code="en", answer=None):
        data = content if isinstance(content, bytes) else content.encode()
        (tmp_path / name).write_bytes(data)
        return Decks().read(
            str(tmp_path / name), load_language(code), answer and (lambda _: answer)
        )

    return read


def words(reading):
    return [card.word for card in reading.kept.deck.cards]


def each(form):
    return "\n".join(form.format(n=number, w=word) for number, word in enumerate(WORDS, 1))


@pytest.mark.parametrize(
    "row", [*csv.DictReader(EXPECTED, delimiter="\t")], ids=lambda r: r["file"]
)
def test_worksheets_give_the_cards_meant(row):
    """Model-written and model-labelled. Only those marked as ambiguous may ask."""
    ask = (lambda question: "all") if row["ambiguous"] else None
    reading = Decks().read(str(WORKSHEETS / row["file"]), load_language(row["language"]), ask)
    assert words(reading) == row["cards"].split(",")


@pytest.mark.parametrize(
    "saved",
    [
        *(mark.join(WORDS) for mark in ("\r\n", "\r", "\n\n", ",", ", ", ";", "\t", " | ", ",,\n")),
        *(LINES.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        LINES.upper(),
        f"```text\n{LINES}\n```",
        LINES.title(),
        LINES.replace("é", "e\u0301").replace(" ", "\u00a0"),
        LINES.replace("\n", "\n\n", 1),
        LINES.replace("fire", '"fire'),
        "cat, fire engine, Grandma, café and mouse.",
        "cat, fire engine, Grandma,\ncafé, and mouse",
        "1. cat 2. fire engine 3. Grandma 4. café 5. mouse",
        *map(each, ("{n}. {w}", "{n},{w}", "{n})\t{w}", "({n}) {w}", "{n} {w}", "{n} - {w}")),
        *map(each, ("{n}.{w}", '"{n}","{w}"', "- {w}", "\u25cf {w}", "\u2b50 {w}", "\u2610 {w}")),
        *map(
            each, ("1{n} {w}", "0{n} {w}", "{n}.\n{w}", "\u2460 {w}", "{n}\uff09{w}", "<b>{w}</b>")
        ),
        "i. cat\nii. fire engine\niii. Grandma\niv. café\nv. mouse",
        *map(each, ('"{w}"', "{w} ______", "{w};", "o\t{w}", "{w}\tcard {n} of this deck")),
    ],
)
def test_a_list_gives_one_deck_however_it_was_saved(read, saved):
    reading = read(saved)
    assert words(reading) == WORDS
    assert reading.kept.deck == read(LINES).kept.deck


@pytest.mark.parametrize(
    ("saved", "left_out"),
    [
        *(
            (f"{title}\n{LINES}", [title.strip()])
            for title in ("Week 3", "Animals", "For Mia:", "Mrs Hill\n", "WORD", "Farm\n", "3/1/26")
        ),
        ("Set 1\n" + LINES.replace("café", "Set 2\ncafé"), ["Set 1", "Set 2"]),
        (f"w/c 12 Jan\n{LINES}", ["w/c 12 Jan"]),
        ("Monday\n" + each("\u2022 {w}"), ["Monday"]),
        (f"{LINES}\n\nPlease practise these every day.", ["Please practise these every day."]),
        (f"{LINES}\n\n(practise every night!)", ["(practise every night!)"]),
        (f"Week 3: {', '.join(WORDS)}", ["Week 3"]),
        ("# From Mia\n#separator:tab\n" + each("{w}\tx"), ["# From Mia", "x, x, x\u2026"]),
        (f"{LINES} (pet)\nCAT", ["CAT", "(pet)"]),
        (
            "sep=;\nOur class;;\n;;\nNotes; Word ;Plural\n" + each('a, b;"{w}";'),
            ["a, b, a, b, a, b\u2026", "Our class", "Notes; Word ;Plural"],
        ),
    ],
)
def test_whatever_is_no_card_is_named(read, saved, left_out):
    reading = read(saved)
    assert words(reading) == WORDS
    assert sorted(each.text for each in reading.left_out) == sorted(left_out)


@pytest.mark.parametrize(
    "first",
    ["card", "family", "week", "list", "word", "words", "zoo", "I", "1/2", "he/she", "T-shirt"],
)
def test_no_word_is_a_heading_by_being_that_word(read, first):
    assert words(read(f"{first}\n{LINES}", "zoo.txt")) == [first, *WORDS]
    assert words(read(", ".join([first, *WORDS]), "zoo.txt")) == [first, *WORDS]


def test_and_parts_words_only_in_a_sentence(read):
    assert words(read(f"{LINES}\nfish and chips"))[-1] == "fish and chips"
    assert words(read("the, and, was, to and he")) == ["the", "and", "was", "to", "he"]


PAIRS = "cat{0}cap\nbat{0}bag\npin{0}bin\nmap{0}mat"


@pytest.mark.parametrize("mark", ["\t", ",", ", ", ";", " - ", "/", ": ", " = ", "   ", " vs "])
def test_columns_that_could_be_either_are_asked_about(read, mark):
    with pytest.raises(AmbiguousError, match=r"line 1 of list.txt \(cat, cap\)"):
        read(PAIRS.format(mark))
    first = read(PAIRS.format(mark), answer="0")
    assert words(first) == ["cat", "bat", "pin", "map"]
    assert [(each.column, each.text[:8]) for each in first.left_out] == [(2, "cap, bag")]
    assert words(read(PAIRS.format(mark), answer="1")) == ["cap", "bag", "bin", "mat"]
    assert len(words(read(PAIRS.format(mark), answer="all"))) == 8


@pytest.mark.parametrize(
    ("header", "count"), [("word,word", 8), ("word,notes", 4), ("Front,Back", 4)]
)
def test_a_header_settles_the_columns(read, header, count):
    assert len(words(read(f"{header}\n{PAIRS.format(',')}"))) == count


ANKI = "#separator:tab\n#html:false\n#deck column:1\n"
ANKI_NOTES = each("Words::Week 3\t{w}\tback {n}")


@pytest.mark.parametrize(
    "added", ["Our report\t\t\n\t\t", "Values\t\t", "# Exported: 2026-01-12\n# Source: Mia"]
)
def test_lines_added_to_an_anki_export_are_no_cards(read, added):
    assert words(read(f"{ANKI}{added}\n{ANKI_NOTES}")) == WORDS
    plain = each("{w}\tback {n}")
    assert words(read(f"#separator:tab\n{added}\n{plain}")) == WORDS


def test_an_anki_export_whose_columns_were_moved_is_asked_about(read):
    moved = ANKI + each("{w}\tWords::Week 3\tback {n}")
    with pytest.raises(AmbiguousError, match="cannot tell which are the cards"):
        read(moved)
    assert words(read(moved, answer="0")) == WORDS


def test_plurals_with_capitals_are_cards_where_all_are_so(read):
    assert words(read("Socks\nShoes\nHats\nGloves")) == ["socks", "shoes", "hats", "gloves"]


def test_pairs_on_one_line_are_columns_too(read):
    pairs = PAIRS.format(",").replace("\n", ";")
    assert words(read(pairs, answer="0")) == ["cat", "bat", "pin", "map"]


def test_sentences_and_numbers_may_be_the_cards(read):
    sentences = ["The cat is big", "The dog can run", "I like my hat", "We go to school"]
    for cards, end in (
        (sentences, "."),
        (["1", "2", "3", "4"], ""),
        (["1.5", "2", "1/2", "9"], ""),
    ):
        deck = read("".join(f"{card}{end}\n" for card in cards), f"{cards[0][:3]}.txt").kept.deck
        assert [(card.word, card.kind) for card in deck.cards] == [(c, "word") for c in cards]


def test_a_line_that_could_be_a_heading_is_asked_about(read):
    with pytest.raises(AmbiguousError, match='"School", in line 1'):
        read(f"School\n{LINES}")
    assert words(read(f"School\n{LINES}", answer="heading")) == WORDS
    assert words(read(f"School\n{LINES}", answer="card")) == ["School", *WORDS]


def test_the_page_s_box_has_a_card_on_each_line():
    typed = ["Week 3", "salt, pepper", "and/or", "word", "12/01/2026"]
    entries = read_list("\n".join(typed), "", ENGLISH, {}, as_typed=True).entries
    assert [entry.word for entry in entries] == typed


@pytest.mark.parametrize(
    ("code", "word"), [("es", w) for w in ("piña", "limón", "sandía", "árbol")] + [("fr", "école")]
)
@pytest.mark.parametrize("garble", ["mac", "twice", "lost"])
def test_garbled_text_is_refused(read, code, word, garble):
    written = {
        "mac": word.encode("mac_roman"),
        "twice": word.encode().decode("cp1252").encode(),
        "lost": word.encode("latin-1").decode(errors="replace").encode(),
    }
    with pytest.raises(SetupError, match=r"line 4 of list.txt, .* looks garbled"):
        read(b"radio\npiano\ntaxi\n" + written[garble], code=code)


def test_letters_and_numbers_are_alike_by_their_sound(read):
    assert sound_alikes(read("s t p m 4 7").kept.deck, ENGLISH) == [["t", "p"]]


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Class 2"])
    sheet = book.create_sheet()
    for word in ("Word", *WORDS):
        sheet.append([None, word])
    book.save(file := io.BytesIO())
    return file


def test_a_workbook_is_read_past_its_cover(read):
    reading = read(workbook().getvalue(), "list.xlsx")
    assert words(reading) == WORDS
    assert [each.text for each in reading.left_out] == ["Word", "Sheet"]


def test_a_workbook_that_unpacks_large_is_refused_unopened(read, monkeypatch):
    with zipfile.ZipFile(file := workbook(), "a", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/more.xml", "<c/>" * 600_000)
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(SetupError, match="over 2 MB once unpacked"):
        read(file.getvalue(), "list.xlsx")


def test_columns_overrule_what_would_be_guessed(read):
    cactus, biscuit, siobhan, pet, bat = read(
        "Picture,Word,Plural,Other names,Pronunciation,Proper name\n"
        ',cactus,cacti,"prickly, spiky",,\n'
        "dog,Biscuit,,,,yes\n"
        ",Siobhán,,,shiv awn,\n"
        "\U0001f439,pet,,,,\n"
        "none,bat\n"
    ).kept.deck.cards
    assert (cactus.plural, cactus.others) == ("cacti", ("prickly", "spiky"))
    assert (biscuit.one, biscuit.picture) == ("Biscuit", "dog")
    assert siobhan.pronounced == "shiv awn" in siobhan.others
    assert (pet.picture, bat.picture) == ("1F439", None)


@pytest.mark.parametrize(
    ("saved", "told"),
    [
        (f"word,other names\n{LINES},cat", "line 6 of list.txt, cat is already a name for"),
        (f"{LINES}\n{'a' * 41}", "line 6 of list.txt a word is over 40 letters"),
        (f"word,picture\n{LINES},gone.jpg", "line 6 of list.txt I cannot find the picture gone"),
        (f"word,proper\n{LINES},maybe", "line 6 of list.txt I do not understand 'maybe'"),
        ("Our new words are cat, dog, hen and pig", "put a colon before the first"),
        ("cat\ndog\nhen", "needs 4 cards or more, and this has 3"),
        ("Week 3\ncat\ndog\nhen", "this has"),
        ("", "this has 0"),
        ("\n".join(f"cat{number}" for number in range(101)), "at most 100 cards"),
        ("cat\n" * 60_000, "list.txt is over 200 kB"),
        (b"\x89PNG\0\0\x81", "list.txt is not a list"),
        (b"PK\3\4", "list.txt is not a list"),
        ("{\\rtf1 cat}", "list.txt is not a list"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_faulty_list_gets_one_sentence(read, saved, told):
    with pytest.raises(SetupError) as refusal:
        read(saved)
    assert told in str(refusal.value)
    assert ". " not in str(refusal.value)
